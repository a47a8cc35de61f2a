package report

import (
	"fmt"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
)

// MissedList is the methods, or the classes, that ran and that the profile misses.
type MissedList struct {
	Title, Summary string
	Noun           string // what a row is
	Rows           []string
}

// MissedLists spells out the methods and then the classes, the heaviest first.
func MissedLists(r *check.Recorded) []MissedList {
	of := func(missed, all int) string {
		return fmt.Sprintf("%s of the %s", cmdline.Count(missed), cmdline.Count(all))
	}
	methods := MissedList{Title: "Missed methods", Summary: of(r.Missed.TotalMethods, r.Methods) + " that ran", Noun: "method"}
	classes := MissedList{Title: "Missed classes", Summary: of(r.Missed.TotalClasses, r.Classes) + " that were loaded.", Noun: "line"}
	row := func(percent float64, name string) string {
		if r.MissedPercent == nil {
			return name
		}
		return fmt.Sprintf("%5.1f%%  %s", percent, name)
	}
	if r.MissedPercent != nil {
		methods.Summary += fmt.Sprintf(", with %.1f%% of the app's %s", *r.MissedPercent, r.Missed.Measure)
	}
	methods.Summary += "."
	for _, m := range r.Missed.Methods {
		methods.Rows = append(methods.Rows, row(m.Percent, m.Method))
	}
	for _, c := range r.Missed.Classes {
		classes.Rows = append(classes.Rows, row(c.Percent, c.Class))
	}
	return []MissedList{methods, classes}
}

// recordedData marks what ran, by position in the columns of [data]. Few methods
// run, so it holds only those.
type recordedData struct {
	Ran []int `json:"ran"`
	// Missed gives each missed method's share of the app's work, in percent.
	Missed        map[int]float64 `json:"missed"`
	MissedClasses []int           `json:"missedClasses"`
}

func newRecordedData(c *coverage.Coverage, r *check.Recorded) *recordedData {
	if r == nil {
		return nil
	}
	missedClasses := map[string]bool{}
	for _, class := range r.Missed.Classes {
		missedClasses[class.Class] = true
	}
	d := &recordedData{Ran: []int{}, Missed: map[int]float64{}, MissedClasses: []int{}}
	var nextClass, nextMethod int
	for _, p := range c.Packages {
		for _, class := range p.Classes {
			if missedClasses[class.Descriptor] {
				d.MissedClasses = append(d.MissedClasses, nextClass)
			}
			nextClass++
			for _, m := range class.Methods {
				file, index := m.Position()
				if ran, ok := r.Ran[check.Position{Dex: file, Index: index}]; ok {
					if d.Ran = append(d.Ran, nextMethod); ran.Missed {
						d.Missed[nextMethod] = ran.Percent
					}
				}
				nextMethod++
			}
		}
	}
	return d
}

package check

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
)

// Recorded is what ran in some recordings, held against the profile that takes
// effect on the release of [Result.API] or, if none does, the one that is shipped.
type Recorded struct {
	Files []recording.File `json:"files"`
	// Methods counts the app's methods that ran and that a profile could have
	// compiled, and Classes its classes that were loaded.
	Methods int `json:"methods"`
	Classes int `json:"classes"`
	// MissedPercent is the share of the app's work that the missed methods did. It is
	// nil if the recordings weigh nothing.
	MissedPercent *float64         `json:"missed_percent"`
	Missed        recording.Missed `json:"missed"`
	Warnings      []string         `json:"warnings"`
	CannotShow    []string         `json:"cannot_show"`

	// Ran has each of the app's methods that ran.
	Ran map[Position]RanMethod `json:"-"`
}

// Position is where an app defines a method.
type Position struct {
	Dex   int // the file's position in the app
	Index dex.MethodIndex
}

// RanMethod is what a check has to say of a method that ran.
type RanMethod struct {
	Missed  bool
	Percent float64 // of the app's work, for a missed method
}

// recorded ranks what the recordings show and the profile misses.
func (c *checker) recorded() error {
	if len(c.o.Recordings) == 0 {
		return nil
	}
	run, warnings, err := recording.Match(c.build, c.o.Take, c.o.Recordings...)
	if err != nil {
		return err
	}
	if err := run.Reliable(); err != nil {
		return err
	}
	entries := c.Entries
	if !slices.ContainsFunc(entries, func(e *profile.Entry) bool { return e != nil }) {
		// Recorded builds are often debuggable, and so never compiled. A finding says
		// that, and what the profile lacks is another question.
		entries = c.shippedEntries()
	}
	shipped, err := recording.ProfileOfEntries(c.App, entries, c.build)
	if err != nil {
		return err
	}
	comparison := run.Against(shipped, android.Compiler{API: c.API})
	seen := comparison.Coverage()
	if seen.Methods.Total+seen.Classes.Total == 0 {
		// To say that nothing is missed would be a promise without evidence.
		return &recording.EmptyError{Recording: c.o.Recordings[0].Name, Build: c.App}
	}
	r := &Recorded{
		Files: run.Files(), Methods: seen.Methods.Total, Classes: seen.Classes.Total, Missed: comparison.Missed(recording.WholeRun),
		Warnings: append(run.Gaps(), warnings...), CannotShow: run.Blind(), Ran: map[Position]RanMethod{},
	}
	for _, m := range run.Methods() {
		if d, index, defined := m.Position(); defined {
			r.Ran[Position{d, index}] = RanMethod{}
		}
	}
	var missed float64
	for _, m := range r.Missed.Methods {
		d, index, _ := m.Ran.Position()
		r.Ran[Position{d, index}], missed = RanMethod{true, m.Percent}, missed+m.Percent
	}
	if r.Missed.Measure != recording.Methods {
		r.MissedPercent = new(min(missed, 100))
	}
	if c.Recording = r; cmp.Or(r.Missed.TotalMethods, r.Missed.TotalClasses) > 0 {
		c.note(MissedCode, fix{"Add rules for them, or record the profile again with this journey.", Import},
			"On %s the profile misses %d of the %d methods that ran, and %d of the %d classes that were loaded.",
			android.Release{API: c.API}, r.Missed.TotalMethods, r.Methods, r.Missed.TotalClasses, r.Classes)
	}
	return nil
}

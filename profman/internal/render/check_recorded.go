package render

import (
	"fmt"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/profman/internal/report"
)

// missedSections ranks the methods and the classes that ran and that the profile misses.
func missedSections(r *check.Recorded) []*section {
	if r == nil {
		return nil
	}
	var sections []*section
	for _, list := range report.MissedLists(r) {
		s := &section{head: []line{linef("%s: %s", cmdline.Heading(list.Title), list.Summary)}, noun: list.Noun}
		for _, row := range list.Rows {
			s.items = append(s.items, []line{linef("  %s", row)})
		}
		sections = append(sections, s)
	}
	limits := new(section)
	for _, sentence := range r.CannotShow {
		limits.head = append(limits.head, linef("%s", sentence))
	}
	return append(sections, limits)
}

func (m *checkComment) missed(r *check.Recorded) {
	for _, list := range report.MissedLists(r) {
		m.Paragraph("**%s:** %s", list.Title, list.Summary)
		m.Folded(fmt.Sprint(list.Title, ", ranked"), list.Rows)
	}
	for _, warning := range r.Warnings {
		m.Paragraph("Warning: %s", m.local.Replace(warning))
	}
	for _, sentence := range r.CannotShow {
		m.Paragraph("%s", sentence)
	}
}

// Package report prints the result of a simulation, for people or as JSON.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// Report is also the shape of --json, which docs/jitsim.md describes.
type Report struct {
	*simulate.Report
	Outputs []Output `json:"outputs"`
	Notes   []string `json:"notes"`
}

// Output is a file that was written.
type Output struct {
	Path    string `json:"path"`
	Content string `json:"content"`

	notes     []string
	isProfile bool
}

// New adds to r the files that were written, and what a reader should know of it.
// The notes that are given come first.
func New(r *simulate.Report, outputs []Output, notes []string) *Report {
	page := &Report{r, outputs, slices.Clone(notes)}
	page.explainLaunches()
	page.explainCoverage()
	for _, o := range outputs {
		page.note(o.notes...)
	}
	if r.Model.Fast > 0 {
		page.note("ART 17's fast tier is behind a flag, which the model takes to be on; --fast-threshold 0 turns it off. It never applies under a profile.")
	}
	if r.Model.ART == int(jit.ART16) {
		page.note("The model was checked against Android 16's ART on a Linux host, and not against a device.")
	} else {
		page.note("The model follows this release's source, and has not been checked against a run of it.")
	}
	return page
}

func (r *Report) note(texts ...string) {
	for _, text := range texts {
		if !slices.Contains(r.Notes, text) {
			r.Notes = append(r.Notes, text)
		}
	}
}

func has(r *simulate.Report, kind simulate.Kind) bool {
	return slices.ContainsFunc(r.Launches, func(l simulate.Launch) bool { return l.Kind == kind })
}

// explainLaunches notes what the traces cannot tell.
func (r *Report) explainLaunches() {
	for _, l := range r.Launches {
		if l.Trace == nil || l.Trace.Records == 0 {
			continue
		}
		if l.Kind == simulate.Sampled {
			r.note("A sampled trace has no call counts and misses short calls, so more methods ran than it lists.")
		} else {
			r.note("Tracing slows every call, so times overstate small methods.")
		}
		r.note("A trace is taken to begin at launch. It has no loop counts, so what the JIT does is an estimate. " +
			"One that is too uncertain to mean anything is left out of the text, and --json has its range.")
		if !r.Code.FromApp {
			r.note("Without --apk, app code is told from Android's by package name, the app's native methods count as bytecode, and any method may be a loop.")
		}
		if l.Trace.Clock == trace.ThreadCPU {
			r.note("With only a CPU clock, start-up is timed by each thread's own CPU time.")
		}
		if l.Trace.VM == "dalvik" {
			r.note("This trace comes from Dalvik; the figures are what ART would do with the same calls.")
		}
	}
	if has(r.Report, simulate.Sampled) && has(r.Report, simulate.Instrumented) {
		r.note("Sampled and instrumented traces are mixed, so only their times are compared.")
	}
}

func (r *Report) explainCoverage() {
	if r.Profile != "" && r.Code.Mapped && !r.Code.FromApp {
		r.note("Without --apk, rules reach only the methods that R8 renamed, not those that it merged or generated, so coverage is understated.")
	}
	if r.Underflagged > 0 {
		r.note(fmt.Sprintf("The profile lists %s that ran, but without the %s flag that this model needs to compile a method.",
			cmdline.Plural(r.Underflagged, "more method"), strings.Join(strings.Split(r.Model.CompiledFlags, ""), " or ")))
	}
}

// Exported describes a file that package export wrote.
func Exported(path, content string, r *simulate.Report) Output {
	o := Output{Path: path, Content: content}
	if !has(r, simulate.Executed) {
		o.notes = []string{"The JFR, timeline and pprof files count only what the trace shows, which gives the least JIT compilation."}
	}
	return o
}

// Rules describes a file of rules.
func Rules(path string, n profile.Counts) Output {
	return Output{Path: path, Content: "rules for " + cmdline.Plural(n.Methods, "method") + " and " + cmdline.Plural(n.Classes, "class", "classes")}
}

// Saved describes a binary profile.
func Saved(path string, saved *simulate.Saved, r *simulate.Report) Output {
	n := saved.Profile.Counts()
	o := Output{Path: path, isProfile: true, Content: fmt.Sprintf("format %s for %s, %s (%d hot), %s",
		saved.Format, saved.Profile.Entries()[0].Key, cmdline.Plural(n.Methods, "method"), n.Hot, cmdline.Plural(n.Classes, "class", "classes"))}
	if n.Caches > 0 {
		o.Content += ", " + cmdline.Plural(n.Caches, "inline cache")
	}
	if saved.Before != (profile.Counts{}) {
		o.Content += fmt.Sprintf(", merged with the %s it had", cmdline.Plural(saved.Before.Methods, "method"))
	}
	if !has(r, simulate.Executed) {
		o.notes = append(o.notes, "Which methods are hot is an estimate from the trace and the bytecode, and a trace gives no inline caches.")
	}
	if r.Profile != "" {
		o.notes = append(o.notes, "AOT code counts nothing, so ART does not record the methods that --profile had compiled. Leave --profile out to record the whole run.")
	}
	if n.Hot < n.Methods && r.Model.ART != int(jit.ART11) {
		o.notes = append(o.notes, fmt.Sprintf("ART %d records most methods without the H flag, which older devices need to compile one. For a baseline profile, use --rules-out.", r.Model.ART))
	}
	if saved.Format == codec.V015 {
		o.notes = append(o.notes, "Format 015 is for Android 12 and later. Android 11 and its profman need --profile-format 010 or --art 11.")
	}
	for _, loss := range saved.Losses {
		o.notes = append(o.notes, fmt.Sprintf("Left out of %s: %s (%s).", path, loss.Kind, cmp.Or(loss.Name, number(loss.Count))))
	}
	return o
}

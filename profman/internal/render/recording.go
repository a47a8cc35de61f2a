package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/recording"
)

// Recording is what show says of a recording. docs/recordings.md has its JSON.
type Recording struct {
	recording.File
	Package    string                     `json:"package,omitempty"`
	API        int                        `json:"api,omitempty"`
	Seconds    float64                    `json:"seconds"`
	Measure    recording.Measure          `json:"measure"`
	Processes  []recording.ProcessSummary `json:"processes"`
	Warnings   []string                   `json:"warnings"`
	CannotShow []string                   `json:"cannot_show"`
}

// NewRecording describes a recording, with some of its processes.
func NewRecording(r *recording.Recording, processes []*recording.Process, warnings []string) *Recording {
	return &Recording{
		r.File(), r.Package, r.API, r.Duration.Seconds(), r.Measure,
		r.Summarize(processes), append([]string{}, warnings...), append([]string{}, r.Blind...),
	}
}

// Print writes the summary for a person.
func (r *Recording) Print(out *cmdline.Printer) error {
	const mostProcesses = 8
	facts := r.Format
	if r.Seconds > 0 {
		facts += ", over " + roundDuration(r.Seconds)
	}
	if r.API > 0 {
		facts += fmt.Sprint(", from API level ", r.API)
	}
	out.Printf("%s\n  %s\n", cmdline.Heading(r.Name), facts)
	if r.CutShort != "" {
		out.Printf("  %s %s\n", cmdline.Caution("Cut short:"), r.CutShort)
	}
	if len(r.Processes) == 0 {
		out.Printf("  It shows no Java code.\n")
	}
	for _, p := range r.Processes[:min(mostProcesses, len(r.Processes))] {
		r.printProcess(out, &p)
	}
	if more := len(r.Processes) - mostProcesses; more > 0 {
		out.Printf("\nThere are %s with less code; --json lists all, and --apk picks one app's.\n", cmdline.Plural(more, "more process", "more processes"))
	}
	CannotShow(out, r.CannotShow)
	return out.Flush()
}

func roundDuration(seconds float64) string {
	d, unit := time.Duration(seconds*float64(time.Second)), time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit).String()
}

func (r *Recording) printProcess(out *cmdline.Printer, p *recording.ProcessSummary) {
	title := cmp.Or(p.Name, r.Package, "The app")
	if p.PID != 0 {
		title += fmt.Sprintf(" (process %d)", p.PID)
	}
	code := cmdline.Plural(p.Methods, "method")
	if p.Classes > 0 {
		code += " and " + cmdline.Plural(p.Classes, "loaded class", "loaded classes")
	}
	if p.AppPercent != nil {
		code += fmt.Sprintf(", with %.1f%% of the %s", *p.AppPercent, r.Measure)
	}
	out.Printf("\n%s\n", cmdline.Heading(title))
	out.Table("  ", [][]any{{"App code", code}, {"Other Java code", cmdline.Plural(p.PlatformMethods, "method")}, {"Launch", launch(p)}})
	if p.Java == nil {
		return
	}
	rows := [][]any{{"Share of " + r.Measure.String(), "AOT", "JIT", "Interpreter", "JIT or interpreter"}}
	for i, shares := range []*recording.TierShares{p.App, p.Java} {
		if shares != nil {
			rows = append(rows, []any{[...]string{"in the app's code", "in all Java code"}[i]})
			for _, share := range [...]float64{shares.AOT, shares.JIT, shares.Interpreter, shares.Unknown} {
				rows[len(rows)-1] = append(rows[len(rows)-1], fmt.Sprintf("%.1f%%", share))
			}
		}
	}
	for i := range rows {
		if p.Java.Unknown == 0 {
			rows[i] = rows[i][:4]
		}
	}
	out.Printf("\n")
	out.Table("  ", rows)
}

func launch(p *recording.ProcessSummary) string {
	if p.SpeedProfile == nil {
		return "the recording does not say whether it used speed-profile"
	}
	var states []string
	for _, file := range p.Compiled {
		state := "filter " + file.Filter
		if file.Reason != "" {
			state += ", reason " + file.Reason
		}
		if name := file.Location[strings.LastIndexByte(file.Location, '/')+1:]; name != "" {
			state = name + ": " + state
		}
		states = append(states, state)
	}
	verdict := "did not use speed-profile"
	if *p.SpeedProfile {
		verdict = "used speed-profile"
	}
	return verdict + " (" + strings.Join(states, "; ") + ")"
}

// CannotShow prints what some recordings cannot show.
func CannotShow(out *cmdline.Printer, sentences []string) {
	if len(sentences) > 0 {
		out.Printf("\n")
	}
	for _, sentence := range sentences {
		out.Printf("%s\n", sentence)
	}
}

// Imported is what import says.
type Imported struct {
	Output     string           `json:"output"`
	Recordings []recording.File `json:"recordings"`
	Methods    int              `json:"methods"`
	Classes    int              `json:"classes"`
	// Omitted has the rules that Gradle would reject or misread.
	Omitted    []string `json:"omitted"`
	Warnings   []string `json:"warnings"`
	CannotShow []string `json:"cannot_show"`
}

// Print writes the result for a person.
func (r *Imported) Print(out *cmdline.Printer) error {
	for _, file := range r.Recordings {
		out.Printf("Read %s: %s\n", file.Name, file.Format)
	}
	out.Printf("Wrote %s: rules for %s and %s\n", r.Output, cmdline.Plural(r.Methods, "method"), cmdline.Plural(r.Classes, "class", "classes"))
	CannotShow(out, r.CannotShow)
	return out.Flush()
}

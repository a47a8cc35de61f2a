package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/libprofile/recording"
)

const lineWidth = 100

// page is text being built.
type page struct {
	strings.Builder
	*Report
}

func (p *page) line(format string, args ...any) {
	p.WriteString(term.Safe(strings.TrimRight(fmt.Sprintf(format, args...), " ")) + "\n")
}

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer) error {
	p := &page{Report: r}
	p.heading()
	if r.Code.AppMethods > 0 {
		p.coverage()
		p.missed()
		p.tiers()
		p.jit()
	}
	if len(r.Outputs) > 0 {
		p.line("")
	}
	for _, o := range r.Outputs {
		p.line("Wrote %s: %s", o.Path, o.Content)
	}
	if len(r.Notes) > 0 {
		p.line("")
		p.line("Notes")
	}
	for _, note := range r.Notes {
		p.bullet(note)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) bullet(text string) {
	line := "  -"
	for _, word := range strings.Fields(text) {
		if len(line)+1+len(word) > lineWidth {
			p.line("%s", line)
			line = "   "
		}
		line += " " + word
	}
	p.line("%s", line)
}

// percent spells a share. Only exactly none or all is 0% or 100%.
func percent(v float64) string {
	switch {
	case v == 0 || v == 100:
		return fmt.Sprintf("%.0f%%", v)
	case v < 0.05:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", math.Min(v, 99.9))
}

func span[T int | int64 | float64](r simulate.Range[T], spell func(T) string) string {
	low, high := spell(r.Low), spell(r.High)
	if low == high {
		return low
	}
	return low + " to " + high
}

func number(n int) string { return cmdline.Count(n).String() }

func outOf(part, whole int) string { return number(part) + " of " + number(whole) }

func size(bytes int64) string {
	switch {
	case bytes < 1<<10:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1<<20:
		return fmt.Sprintf("%.0f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

func seconds(s float64) string {
	d := time.Duration(math.Round(s * float64(time.Second)))
	if d >= time.Second {
		return d.Round(10 * time.Millisecond).String()
	}
	if d >= time.Millisecond {
		d = d.Round(100 * time.Microsecond)
	}
	return d.String()
}

func (p *page) heading() {
	for _, r := range p.Launches {
		if t := r.Trace; t == nil {
			p.line("Run       %s", r.Name)
		} else if t.Records == 0 {
			p.line("Trace     %s: no records", r.Name)
		} else {
			partial := ""
			if t.Truncated || t.Overflowed {
				partial = ", incomplete"
			}
			p.line("Trace     %s: %s, %s on %s over %s%s", r.Name, r.Kind, cmdline.Plural(int(t.Records), "record"), cmdline.Plural(t.Threads, "thread"), seconds(t.Seconds), partial)
		}
	}
	p.line("Model     ART %d, start-up is the first %s", p.Model.ART, seconds(p.Model.StartupSeconds))
	if p.Profile != "" {
		p.line("Profile   %s", p.Profile)
	}
	switch c := p.Code; {
	case c.AppMethods+c.PlatformMethods == 0:
	case c.AppMethods == 0:
		p.line("App code  none ran; the %s that did are platform or native code", cmdline.Plural(c.PlatformMethods, "method"))
	default:
		p.line("App code  %s with %s of the %s; the rest is platform or native code", cmdline.Plural(c.AppMethods, "method"), percent(c.AppPercent), c.Measure)
	}
}

func (p *page) coverage() {
	if p.Profile == "" {
		return
	}
	c := p.Coverage
	p.line("")
	p.line("Coverage, leaving out what is never compiled, such as class initializers")
	p.line("  %6s  of the %s", percent(c.Percent), c.Measure)
	p.line("  %6s  of the methods (%s)", percent(c.Methods.Percent), outOf(c.Methods.Covered, c.Methods.Total))
	if s := c.StartupMethods; s.Total > 0 {
		p.line("  %6s  of the start-up methods (%s)", percent(s.Percent), outOf(s.Covered, s.Total))
	}
	p.line("  %6s  of the classes (%s)", percent(c.Classes.Percent), outOf(c.Classes.Covered, c.Classes.Total))
}

func (p *page) missed() {
	m := p.Missed
	if m.TotalMethods == 0 {
		return
	}
	what := "that the profile misses"
	if p.Profile == "" {
		what = "that a profile should cover"
	}
	p.line("")
	p.line("Start-up methods %s (%s), by share of the app's %s", what, outOf(len(m.Methods), m.TotalMethods), m.Measure)
	for _, method := range m.Methods {
		calls := ""
		if method.Calls != nil {
			calls = fmt.Sprintf("%9s×  ", cmdline.Count(*method.Calls))
		}
		p.line("  %6s  %s%s", percent(method.Percent), calls, method.Method)
		if method.InlinedIn != "" {
			p.line("  %6s  %s  probably inlined into %s", "", strings.Repeat(" ", utf8.RuneCountInString(calls)), method.InlinedIn)
		}
	}
	if m.TotalInlined > 0 {
		p.line("  Of all %s, %s probably compiled all the same, inside a caller that the profile covers.", number(m.TotalMethods), cmdline.Plural(m.TotalInlined, "is", "are"))
	}
	p.line("")
	p.line("Their packages (%s)", outOf(len(m.Packages), m.TotalPackages))
	for _, pkg := range m.Packages {
		name := pkg.Package
		if name == "" {
			name = "(no package)"
		}
		p.line("  %6s  %s (%s)", percent(pkg.Percent), name, cmdline.Plural(pkg.Methods, "method"))
	}
}

// narrowShare reports whether a range of percentages is narrow enough to mean something.
func narrowShare(r simulate.Range[float64]) bool { return r.High-r.Low <= 10 }

// narrow is narrowShare for counts and sizes.
func narrow[T int | int64](ranges ...simulate.Range[T]) bool {
	return !slices.ContainsFunc(ranges, func(r simulate.Range[T]) bool { return 2*r.Low < r.High })
}

func (p *page) tiers() {
	// Without a profile, the split between JIT and interpreter is all that a row says.
	splits := slices.DeleteFunc(slices.Clone(p.Tiers), func(s simulate.Split) bool { return !s.WithProfile && !narrowShare(s.JIT) })
	if len(splits) == 0 {
		return
	}
	const row = "%-26s%-16s %-16s %s"
	p.line("")
	p.line(row, "Where the app's code runs", "AOT", "JIT", "Interpreter")
	var measure recording.Measure
	for _, s := range splits {
		label := "  by " + s.Measure.String()
		if p.Profile != "" {
			if s.Measure != measure {
				p.line("%s", label)
			}
			if label = "    without it"; s.WithProfile {
				label = "    with the profile"
			}
		}
		if measure = s.Measure; narrowShare(s.JIT) {
			p.line(row, label, span(s.AOT, percent), span(s.JIT, percent), span(s.Interpreter, percent))
		} else {
			rest := simulate.Range[float64]{Low: 100 - s.AOT.High, High: 100 - s.AOT.Low}
			p.line(row, label, span(s.AOT, percent), span(rest, percent)+" in one or the other", "")
		}
	}
}

func (p *page) jit() {
	j, s := p.JIT, p.Saver
	p.line("")
	if p.Profile != "" {
		p.line("With the profile")
	}
	if narrow(j.Fast, j.Baseline, j.Optimized, j.OSR) {
		compiled := span(j.Optimized, number) + " optimized, " + span(j.OSR, number) + " OSR"
		if p.Model.ART != int(jit.ART11) {
			compiled = span(j.Baseline, number) + " baseline, " + compiled
		}
		if p.Model.ART >= int(jit.ART17) {
			compiled = span(j.Fast, number) + " fast, " + compiled
		}
		if j.Deoptimizations > 0 {
			compiled += "; " + cmdline.Plural(j.Deoptimizations, "deoptimization")
		}
		p.line("Compilations  %s", compiled)
	}
	// An upper bound still tells whether the cache is large enough.
	p.line("Code cache    %s used of %s (%s, at most %s)", bound(j.UsedBytes, size), bound(j.CapacityBytes, size), p.Model.CodeCache, size(p.Model.ReservedBytes))
	if j.Collections.High > 0 {
		p.line("              collections: %s; methods evicted: %s", bound(j.Collections, number), bound(j.Evictions, number))
	}
	if j.CacheFull.High > 0 {
		p.line("              compilations dropped because it was full: %s", bound(j.CacheFull, number))
	}
	if !has(p.Report.Report, simulate.Executed) && slices.ContainsFunc(p.Outputs, func(o Output) bool { return o.isProfile }) {
		return // its line has a better estimate
	}
	records := cmdline.Plural(s.Methods, "method")
	if narrow(s.HotMethods) {
		records += " (" + span(s.HotMethods, number) + " hot)"
	}
	if records += ", " + cmdline.Plural(s.Classes, "class", "classes"); s.InlineCaches > 0 {
		records += ", " + cmdline.Plural(s.InlineCaches, "inline cache")
	}
	if p.Coverage.Methods.Covered > 0 {
		records += "; it never records AOT code"
	}
	p.line("ART records   %s", records)
}

// bound spells a range or, if that is wide, its upper end.
func bound[T int | int64](r simulate.Range[T], spell func(T) string) string {
	if narrow(r) {
		return span(r, spell)
	}
	return "up to " + spell(r.High)
}

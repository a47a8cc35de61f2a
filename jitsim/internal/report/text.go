package report

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/term"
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
		p.tiers()
		p.coverage()
		p.missed()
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

func (m Measure) String() string {
	return map[Measure]string{Calls: "calls", BackEdges: "back edges", Time: "traced time", CallsAndBackEdges: "calls and back edges"}[m]
}

// Percent spells a share. Only exactly none or all is 0% or 100%.
func Percent(v float64) string {
	switch {
	case v == 0 || v == 100:
		return fmt.Sprintf("%.0f%%", v)
	case v < 0.05:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", math.Min(v, 99.9))
}

func span[T int | int64 | float64](r Range[T], spell func(T) string) string {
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
	for _, r := range p.Runs {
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
		p.line("App code  %s with %s of the %s; the rest is platform or native code", cmdline.Plural(c.AppMethods, "method"), Percent(c.AppPercent), c.Measure)
	}
}

func (p *page) tiers() {
	const row = "%-26s%-9s%-17s%s"
	p.line("")
	p.line(row, "Where the app's code runs", "AOT", "JIT", "Interpreter")
	var measure Measure
	for _, s := range p.Tiers {
		label := "  by " + s.Measure.String()
		if p.Profile != "" {
			if s.Measure != measure {
				p.line("%s", label)
			}
			if label = "    without it"; s.WithProfile {
				label = "    with the profile"
			}
		}
		measure = s.Measure
		p.line(row, label, span(s.AOT, Percent), span(s.JIT, Percent), span(s.Interpreter, Percent))
	}
}

func (p *page) coverage() {
	if p.Profile == "" {
		return
	}
	c := p.Cover
	p.line("")
	p.line("Coverage, leaving out what is never compiled, such as class initializers")
	p.line("  %6s  of the %s", Percent(c.Percent), c.Measure)
	p.line("  %6s  of the methods (%s)", Percent(c.Methods.Percent), outOf(c.Methods.Covered, c.Methods.Total))
	if s := c.StartupMethods; s.Total > 0 {
		p.line("  %6s  of the start-up methods (%s)", Percent(s.Percent), outOf(s.Covered, s.Total))
	}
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
		p.line("  %6s  %s%s", Percent(method.Percent), calls, method.Method)
	}
	p.line("")
	p.line("Their packages (%s)", outOf(len(m.Packages), m.TotalPackages))
	for _, pkg := range m.Packages {
		name := pkg.Package
		if name == "" {
			name = "(no package)"
		}
		p.line("  %6s  %s (%s)", Percent(pkg.Percent), name, cmdline.Plural(pkg.Methods, "method"))
	}
}

func (p *page) jit() {
	j, s := p.JIT, p.Saver
	compiled := span(j.Optimized, number) + " optimized, " + span(j.OSR, number) + " OSR"
	if p.Model.ART != 11 {
		compiled = span(j.Baseline, number) + " baseline, " + compiled
	}
	if j.Deoptimizations > 0 {
		compiled += "; " + cmdline.Plural(j.Deoptimizations, "deoptimization")
	}
	p.line("")
	if p.Profile != "" {
		p.line("With the profile")
	}
	p.line("Compilations  %s", compiled)
	p.line("Code cache    %s used of %s (%s, at most %s)", span(j.UsedBytes, size), span(j.CapacityBytes, size), p.Model.CodeCache, size(p.Model.ReservedBytes))
	if j.Collections.High > 0 {
		p.line("              collections: %s; methods evicted: %s", span(j.Collections, number), span(j.Evictions, number))
	}
	if j.CacheFull.High > 0 {
		p.line("              compilations dropped because it was full: %s", span(j.CacheFull, number))
	}
	caches := ""
	if s.InlineCaches > 0 {
		caches = ", " + cmdline.Plural(s.InlineCaches, "inline cache")
	}
	if p.Cover.Methods.Covered > 0 {
		caches += "; it never records AOT code"
	}
	p.line("ART records   %s (%s hot), %s%s", cmdline.Plural(s.Methods, "method"), span(s.HotMethods, number), cmdline.Plural(s.Classes, "class", "classes"), caches)
}

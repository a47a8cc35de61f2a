package recording

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Comparison is a run held against a profile, on one kind of device.
type Comparison struct {
	run      *Run
	profile  *Profile
	compiler android.Compiler
	flags    map[*RanMethod]profile.Flags // of the methods that can be compiled

	inlinedIn map[*RanMethod]*RanMethod // nil until needed
}

// Against compares the run with a profile, which may be nil.
func (r *Run) Against(p *Profile, compiler android.Compiler) *Comparison {
	c := &Comparison{run: r, profile: p, compiler: compiler, flags: map[*RanMethod]profile.Flags{}}
	for _, m := range r.methods {
		if !m.Platform && compiler.Obstacle(m.shape) == android.NoObstacle {
			c.flags[m] = p.Flags(m.Residual)
		}
	}
	return c
}

// Compilable reports whether any profile could have m compiled.
func (c *Comparison) Compilable(m *RanMethod) bool {
	_, ok := c.flags[m]
	return ok
}

// Compiled reports whether the profile has m compiled.
func (c *Comparison) Compiled(m *RanMethod) bool { return c.flags[m]&c.compiler.Flags() != 0 }

// Underflagged counts the methods that ran and that the profile lists, but without
// a flag that has them compiled.
func (c *Comparison) Underflagged() (n int) {
	for m, flags := range c.flags {
		if flags != 0 && !c.Compiled(m) {
			n++
		}
	}
	return n
}

// Coverage is how much of the code that a profile could have compiled this one has.
type Coverage struct {
	Measure        Measure `json:"measure"`
	Percent        float64 `json:"percent"`
	Methods        Ratio   `json:"methods"`
	StartupMethods Ratio   `json:"startup_methods"`
	Classes        Ratio   `json:"classes"`
}

// Ratio is a count of covered methods or classes.
type Ratio struct {
	Covered int     `json:"covered"`
	Total   int     `json:"total"`
	Percent float64 `json:"percent"`
}

func (r *Ratio) add(covered bool) {
	if r.Total++; covered {
		r.Covered++
	}
	r.Percent = Percent(float64(r.Covered), float64(r.Total))
}

// classes leaves out arrays, for which Gradle takes no rule.
func (c *Comparison) classes() []*RanClass {
	return slices.DeleteFunc(slices.Clone(c.run.Classes()), func(class *RanClass) bool { return strings.HasPrefix(class.Residual, "[") })
}

// Coverage leaves out what is never compiled, so rules made from a run cover all of it.
func (c *Comparison) Coverage() Coverage {
	result := Coverage{Measure: c.run.Measure()}
	var covered, all Work
	for m := range c.flags {
		compiled := c.Compiled(m)
		if result.Methods.add(compiled); m.Flags&profile.Startup != 0 {
			result.StartupMethods.add(compiled)
		}
		if all.Add(m.Total); compiled {
			covered.Add(m.Total)
		}
	}
	// If the methods were only glimpsed, with no weight, their number is all there is.
	if result.Percent = result.Methods.Percent; result.Measure.Of(all) > 0 {
		result.Percent = Percent(result.Measure.Of(covered), result.Measure.Of(all))
	}
	for _, class := range c.classes() {
		result.Classes.add(c.profile.HasClass(class.Residual))
	}
	return result
}

// Scope is a part of a run.
type Scope uint8

// The scopes.
const (
	WholeRun Scope = iota
	// StartupOnly is empty for a source that cannot tell when start-up ended.
	StartupOnly
)

// Missed ranks what ran and is not in the profile, the heaviest first. Percentages
// are of the app's work in the scope.
type Missed struct {
	Measure       Measure         `json:"measure"`
	TotalMethods  int             `json:"total_methods"`
	TotalPackages int             `json:"total_packages"`
	TotalClasses  int             `json:"total_classes"`
	TotalInlined  int             `json:"total_inlined"` // of the methods
	Methods       []MissedMethod  `json:"methods"`
	Packages      []MissedPackage `json:"packages"`
	Classes       []MissedClass   `json:"classes"`
}

// MissedMethod is a method that ran and is not compiled ahead of time.
type MissedMethod struct {
	Method  string  `json:"method"`
	Percent float64 `json:"percent"`
	Calls   *uint64 `json:"calls,omitempty"` // nil unless every call was recorded
	// InlinedIn is the name of [Comparison.InlinedIn], or "". Calls from there probably
	// run compiled code all the same.
	InlinedIn string `json:"inlined_in,omitempty"`

	Ran *RanMethod `json:"-"`
}

// MissedPackage adds up a package's missed methods.
type MissedPackage struct {
	Package string  `json:"package"`
	Percent float64 `json:"percent"`
	Methods int     `json:"methods"`
}

// MissedClass is a class that was loaded and that the profile lacks. It is weighed
// by its methods over the whole run, as no source says when start-up loaded it.
type MissedClass struct {
	Class   string  `json:"class"`
	Percent float64 `json:"percent"`
}

// Missed ranks what the profile misses in a part of the run.
func (c *Comparison) Missed(scope Scope) Missed {
	result := Missed{Measure: c.run.Ranking(), Methods: []MissedMethod{}, Classes: []MissedClass{}}
	work := func(m *RanMethod) Work {
		if scope == StartupOnly {
			return m.Startup
		}
		return m.Total
	}
	inScope, all := Work{}, c.run.unnamed
	if scope == WholeRun {
		inScope = all
	}
	for _, m := range c.run.methods {
		if !m.Platform {
			inScope.Add(work(m))
			all.Add(m.Total)
		}
	}
	byPackage, countsCalls := map[string]MissedPackage{}, c.run.CountsCalls()
	for _, m := range c.run.Methods() {
		if !c.Compilable(m) || c.Compiled(m) || scope == StartupOnly && m.Flags&profile.Startup == 0 {
			continue
		}
		row := MissedMethod{Method: m.Shown, Percent: Percent(result.Measure.Of(work(m)), result.Measure.Of(inScope)), Ran: m}
		if countsCalls {
			row.Calls = new(work(m).Calls)
		}
		if caller := c.InlinedIn(m); caller != nil {
			row.InlinedIn = caller.Shown
			result.TotalInlined++
		}
		result.Methods = append(result.Methods, row)
		name := dex.ToUTF8(dex.Package(m.Original.Class))
		byPackage[name] = MissedPackage{name, min(100, byPackage[name].Percent+row.Percent), byPackage[name].Methods + 1}
	}
	for _, class := range c.classes() {
		if !c.profile.HasClass(class.Residual) {
			result.Classes = append(result.Classes, MissedClass{class.Shown, min(100, Percent(result.Measure.Of(class.Work), result.Measure.Of(all)))})
		}
	}
	slices.SortStableFunc(result.Methods, func(a, b MissedMethod) int { return cmp.Compare(b.Percent, a.Percent) })
	slices.SortStableFunc(result.Classes, func(a, b MissedClass) int { return cmp.Compare(b.Percent, a.Percent) })
	result.Packages = slices.AppendSeq([]MissedPackage{}, maps.Values(byPackage))
	slices.SortFunc(result.Packages, func(a, b MissedPackage) int {
		return cmp.Or(cmp.Compare(b.Percent, a.Percent), cmp.Compare(b.Methods, a.Methods), cmp.Compare(a.Package, b.Package))
	})
	result.TotalMethods, result.TotalPackages, result.TotalClasses = len(result.Methods), len(result.Packages), len(result.Classes)
	return result
}

// Top returns m with each list cut to its first n, or whole if n is 0.
func (m Missed) Top(n int) Missed {
	if n > 0 {
		m.Methods, m.Packages, m.Classes = m.Methods[:min(n, len(m.Methods))], m.Packages[:min(n, len(m.Packages))], m.Classes[:min(n, len(m.Classes))]
	}
	return m
}

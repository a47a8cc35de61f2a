package session

import (
	"cmp"
	"maps"
	"slices"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/jitsim/internal/report"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// measures are the ways of weighing work that all the runs support.
type measures struct {
	tiers    []report.Measure
	coverage report.Measure
	ranking  report.Measure
	hasCalls bool
}

func (s *Session) measures() measures {
	has := func(kind report.Kind) bool {
		return slices.ContainsFunc(s.runs, func(r report.Run) bool { return r.Kind == kind })
	}
	switch {
	case has(report.Executed):
		return measures{[]report.Measure{report.Calls, report.BackEdges}, report.CallsAndBackEdges, report.CallsAndBackEdges, true}
	case has(report.Sampled):
		if has(report.Instrumented) {
			s.note("Sampled and instrumented traces are mixed, so only their times are compared.")
		}
		return measures{[]report.Measure{report.Time}, report.Time, report.Time, false}
	}
	return measures{[]report.Measure{report.Calls, report.Time}, report.Calls, report.Time, true}
}

func weigh(w jit.Work, m report.Measure) float64 {
	switch m {
	case report.Calls:
		return float64(w.Calls)
	case report.BackEdges:
		return float64(w.BackEdges)
	case report.Time:
		return float64(w.Time)
	default:
		return float64(w.Calls + w.BackEdges)
	}
}

func percent(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return 100 * part / whole
}

// bounds returns a figure's range over the assumptions about what a trace hides.
func bounds[T int | int64 | float64](s *Session, withProfile bool, figure func(*tally) T) report.Range[T] {
	a, b := figure(s.tally(scenario{withProfile, replay.Least})), figure(s.tally(scenario{withProfile, replay.Most}))
	return report.Range[T]{Low: min(a, b), High: max(a, b)}
}

func appWork(u *jit.Usage, m report.Measure) float64 {
	var sum jit.Work
	for _, w := range u[:jit.Platform] {
		sum.Add(w)
	}
	return weigh(sum, m)
}

func (s *Session) report() *report.Report {
	c, by, withProfile := s.config, s.measures(), s.precompiled != nil
	primary := s.tally(scenario{withProfile, replay.Least})
	count := func(figure func(*tally) int) report.Range[int] { return bounds(s, withProfile, figure) }
	r := &report.Report{
		Model: report.Model{
			ART: int(c.Version), Warmup: c.Warmup, Optimize: c.Optimize, OSR: c.OSR, StartupSeconds: c.Startup.Seconds(),
			LowRAM: c.LowRAM, CodeCache: s.options.cache, ReservedBytes: c.Cache.Configuration().ReservedSize,
		},
		Runs:    s.runs,
		Profile: s.options.profile,
		Code: report.Code{
			Measure:    by.coverage,
			AppPercent: percent(appWork(&primary.usage, by.coverage), weigh(primary.usage.Total(), by.coverage)),
		},
		Tiers: s.tiers(by),
		JIT: report.JIT{
			Baseline:        count(func(t *tally) int { return t.compilations[jit.Baseline] }),
			Optimized:       count(func(t *tally) int { return t.compilations[jit.Optimized] }),
			OSR:             count(func(t *tally) int { return t.compilations[jit.OSR] }),
			Deoptimizations: primary.deoptimizations,
			CacheFull:       count(func(t *tally) int { return t.cacheFull }),
			Collections:     count(func(t *tally) int { return t.collections }),
			Evictions:       count(func(t *tally) int { return t.evictions }),
			UsedBytes:       bounds(s, withProfile, func(t *tally) int64 { return t.used }),
			CapacityBytes:   bounds(s, withProfile, func(t *tally) int64 { return t.capacity }),
		},
		Saver: report.Saver{
			Methods:      len(primary.methods),
			HotMethods:   count(func(t *tally) int { return len(t.hot) }),
			Classes:      len(primary.classes),
			InlineCaches: len(primary.sites),
		},
	}
	ran := s.ranMethods()
	r.Methods = make([]report.Method, len(ran))
	for i, m := range ran {
		r.Methods[i] = report.Method{Method: m.shown, Platform: m.platform, Startup: m.phases&profile.Startup != 0, AOT: m.precompiled}
		if by.hasCalls {
			r.Methods[i].Calls = &m.total.Calls
		}
		if m.platform {
			r.Code.PlatformMethods++
		} else {
			r.Code.AppMethods++
		}
	}
	r.Cover, r.Missed = coverage(ran, by), s.missed(ran, by)
	if inlinable := percent(float64(primary.inlinableCalls), appWork(&primary.usage, report.Calls)); by.hasCalls && inlinable >= 0.1 {
		s.note("The AOT share may be higher: another %s of the calls go from AOT code to methods that are small enough to have been inlined.",
			report.Percent(inlinable))
	}
	s.explainMisses(ran, r.Cover.Methods)
	return r
}

func (s *Session) tiers(by measures) []report.Split {
	splits := []report.Split{}
	for _, measure := range by.tiers {
		for _, sc := range s.scenarios(replay.Least) {
			if appWork(&s.tally(sc).usage, measure) == 0 {
				continue
			}
			share := func(part func(*tally) float64) report.Range[float64] {
				return bounds(s, sc.withProfile, func(t *tally) float64 { return percent(part(t), appWork(&t.usage, measure)) })
			}
			splits = append(splits, report.Split{
				Measure: measure, WithProfile: sc.withProfile,
				AOT:         share(func(t *tally) float64 { return weigh(t.usage[jit.AOT], measure) }),
				JIT:         share(func(t *tally) float64 { return weigh(t.usage.JIT(), measure) - weigh(t.delayed, measure) }),
				Interpreter: share(func(t *tally) float64 { return weigh(t.usage[jit.Interpreted], measure) + weigh(t.delayed, measure) }),
			})
		}
	}
	return splits
}

// namedMethod is a method that ran, with its names.
type namedMethod struct {
	*ranMethod
	residual, original r8map.Method
	shown              string
}

// ranMethods returns the methods that ran, sorted by the names shown.
func (s *Session) ranMethods() []namedMethod {
	ran := make([]namedMethod, 0, len(s.methods))
	for name, m := range s.methods {
		original := s.mapping.OriginalMethod(name)
		if s.index != nil {
			if found, ok := s.Code.Find(name.Class, name.Name, name.Proto); ok {
				original = s.index.MethodName(found.Dex, found.Index)
			}
		}
		ran = append(ran, namedMethod{m, name, original, dex.ToUTF8(original.String())})
	}
	slices.SortFunc(ran, func(a, b namedMethod) int {
		if a.shown != b.shown {
			return cmp.Compare(a.shown, b.shown)
		}
		return cmp.Compare(a.residual.String(), b.residual.String())
	})
	return ran
}

func coverage(ran []namedMethod, by measures) report.Coverage {
	c := report.Coverage{Measure: by.coverage}
	var covered, all jit.Work
	for _, m := range ran {
		if !m.compilable {
			continue
		}
		ratios := []*report.Ratio{&c.Methods}
		if m.phases&profile.Startup != 0 {
			ratios = append(ratios, &c.StartupMethods)
		}
		for _, r := range ratios {
			if r.Total++; m.precompiled {
				r.Covered++
			}
			r.Percent = percent(float64(r.Covered), float64(r.Total))
		}
		if all.Add(m.total); m.precompiled {
			covered.Add(m.total)
		}
	}
	// If the methods were only glimpsed, with no weight, their number is all there is.
	if c.Percent = c.Methods.Percent; weigh(all, by.coverage) > 0 {
		c.Percent = percent(weigh(covered, by.coverage), weigh(all, by.coverage))
	}
	return c
}

func (s *Session) missed(ran []namedMethod, by measures) report.Missed {
	var startup jit.Work
	for _, m := range ran {
		if !m.platform {
			startup.Add(m.startup)
		}
	}
	methods := []report.MissedMethod{}
	byPackage := map[string]report.MissedPackage{}
	for _, m := range ran {
		if !m.compilable || m.precompiled || m.phases&profile.Startup == 0 {
			continue
		}
		row := report.MissedMethod{Method: m.shown, Percent: percent(weigh(m.startup, by.ranking), weigh(startup, by.ranking))}
		if by.hasCalls {
			row.Calls = &m.startup.Calls
		}
		methods = append(methods, row)
		name := dex.ToUTF8(dex.Package(m.original.Class))
		byPackage[name] = report.MissedPackage{Package: name, Percent: min(100, byPackage[name].Percent+row.Percent), Methods: byPackage[name].Methods + 1}
	}
	slices.SortStableFunc(methods, func(a, b report.MissedMethod) int { return cmp.Compare(b.Percent, a.Percent) })
	packages := slices.AppendSeq([]report.MissedPackage{}, maps.Values(byPackage))
	slices.SortFunc(packages, func(a, b report.MissedPackage) int {
		return cmp.Or(cmp.Compare(b.Percent, a.Percent), cmp.Compare(a.Package, b.Package))
	})
	top := cmp.Or(s.options.top, len(methods))
	return report.Missed{
		Measure: by.ranking, TotalMethods: len(methods), TotalPackages: len(packages),
		Methods: methods[:min(top, len(methods))], Packages: packages[:min(top, len(packages))],
	}
}

// explainMisses points out methods that are in the profile and still missed, and a
// profile that seems to have nothing to do with the run.
func (s *Session) explainMisses(ran []namedMethod, methods report.Ratio) {
	if s.precompiled == nil {
		return
	}
	n := 0
	for _, m := range ran {
		if m.compilable && !m.precompiled && s.precompiled(m.residual) != 0 {
			n++
		}
	}
	needs := "H"
	if s.config.Compiler().Flags()&profile.Startup != 0 {
		needs = "H or S"
	}
	if n == 0 && methods.Covered == 0 && methods.Total > 0 && s.Code == nil && s.mapping == nil {
		s.warn("%s covers none of the methods that ran; if the traced build is obfuscated, add --mapping", s.options.profile)
	}
	if n > 0 {
		s.note("The profile lists %s that ran, but without the %s flag that this model needs to compile a method.", cmdline.Plural(n, "more method"), needs)
	}
}

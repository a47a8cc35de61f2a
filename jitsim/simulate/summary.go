package simulate

import (
	"cmp"

	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
)

// Report sums up the launches so far.
func (s *Simulation) Report() *Report {
	c, withProfile := s.config, s.options.Profile != nil
	primary := s.tally(scenario{withProfile, replay.Least})
	count := func(figure func(*tally) int) Range[int] { return bounds(s, withProfile, figure) }
	compared, measure := s.run.Against(s.options.Profile, c.Compiler()), s.run.Measure()
	r := &Report{
		Model: Parameters{
			ART: int(c.Version), Fast: c.Fast, Warmup: c.Warmup, Optimize: c.Optimize, OSR: c.OSR, StartupSeconds: c.Startup.Seconds(),
			LowRAM: c.LowRAM, CodeCache: cmp.Or(s.options.Model.Cache, ARTCache), ReservedBytes: c.Cache.Configuration().ReservedSize,
			CompiledFlags: c.Compiler().Flags().String(),
		},
		Launches: append([]Launch{}, s.launches...),
		Code: Code{
			Measure: measure, FromApp: s.code != nil, Mapped: s.mapping != nil,
			AppPercent: recording.Percent(appWork(&primary.usage, measure), weigh(primary.usage.Total(), measure)),
		},
		Tiers:        s.tiers(),
		Coverage:     compared.Coverage(),
		Missed:       compared.Missed(recording.StartupOnly),
		Underflagged: compared.Underflagged(),
		JIT: JIT{
			Fast:            count(func(t *tally) int { return t.compilations[jit.Fast] }),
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
		Saver: Saver{
			Methods:      len(primary.methods),
			HotMethods:   count(func(t *tally) int { return len(t.hot) }),
			Classes:      len(primary.classes),
			InlineCaches: len(primary.sites),
		},
		Methods:    make([]Method, len(s.run.Methods())),
		unreliable: s.run.Reliable(),
	}
	if withProfile {
		r.Profile = s.options.Profile.Name
	}
	countsCalls := s.run.CountsCalls()
	for i, m := range s.run.Methods() {
		r.Methods[i] = Method{Method: m.Shown, Platform: m.Platform, Startup: m.Flags&profile.Startup != 0, AOT: compared.Compiled(m)}
		if countsCalls {
			r.Methods[i].Calls = new(m.Total.Calls)
		}
		if m.Platform {
			r.Code.PlatformMethods++
		} else {
			r.Code.AppMethods++
		}
	}
	return r
}

func weigh(w jit.Work, m recording.Measure) float64 { return m.Of(workOf(w)) }

func appWork(u *jit.Usage, m recording.Measure) float64 {
	var sum jit.Work
	for _, w := range u[:jit.Platform] {
		sum.Add(w)
	}
	return weigh(sum, m)
}

// bounds returns a figure's range over the assumptions about what a trace hides.
func bounds[T int | int64 | float64](s *Simulation, withProfile bool, figure func(*tally) T) Range[T] {
	a, b := figure(s.tally(scenario{withProfile, replay.Least})), figure(s.tally(scenario{withProfile, replay.Most}))
	return Range[T]{Low: min(a, b), High: max(a, b)}
}

// tierMeasures are the ways of weighing work that all the launches support.
func (s *Simulation) tierMeasures() (measures []recording.Measure) {
	if s.run.CountsCalls() {
		measures = append(measures, recording.Calls)
	}
	switch s.run.Ranking() {
	case recording.CallsAndBackEdges:
		return append(measures, recording.BackEdges)
	case recording.Time:
		return append(measures, recording.Time)
	}
	return measures
}

func (s *Simulation) tiers() []Split {
	splits := []Split{}
	for _, measure := range s.tierMeasures() {
		for _, sc := range s.scenarios(replay.Least) {
			if appWork(&s.tally(sc).usage, measure) == 0 {
				continue
			}
			share := func(part func(*tally) float64) Range[float64] {
				return bounds(s, sc.withProfile, func(t *tally) float64 { return recording.Percent(part(t), appWork(&t.usage, measure)) })
			}
			splits = append(splits, Split{
				Measure: measure, WithProfile: sc.withProfile,
				AOT:         share(func(t *tally) float64 { return weigh(t.usage[jit.AOT], measure) }),
				JIT:         share(func(t *tally) float64 { return weigh(t.usage.JIT(), measure) - weigh(t.delayed, measure) }),
				Interpreter: share(func(t *tally) float64 { return weigh(t.usage[jit.Interpreted], measure) + weigh(t.delayed, measure) }),
			})
		}
	}
	return splits
}

// Package simulate runs the JIT model over method traces or a program, and gives
// the result as values: a [Report], rules, the profile that ART would save, and
// the history for package export.
//
// Each trace or execution is one launch, in a process of its own, and the launches
// are added up. With a profile, each is also simulated without it.
package simulate

import (
	"errors"
	"fmt"
	"time"

	"github.com/artprof/artprof/jitsim/appcode"
	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/export"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/inline"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/recording"
)

// CachePolicy is the design of the code cache.
type CachePolicy string

// The policies: that of the modelled ART, and HotSpot's two.
const (
	ARTCache         CachePolicy = "art"
	SegmentedCache   CachePolicy = "segmented"
	UnsegmentedCache CachePolicy = "unsegmented"
)

// Model is the runtime to simulate. The zero Model is ART 16 with its defaults.
type Model struct {
	// Config is a [jit.Preset], perhaps changed. Each launch gets a cache, a profile
	// and a log of its own, so those fields are ignored.
	Config jit.Config
	Cache  CachePolicy
	// ReservedBytes is the cache's greatest size, or 0 for the policy's own.
	ReservedBytes int64
}

// CacheSizeError is a [Model.ReservedBytes] that the policy does not allow.
type CacheSizeError struct{ error }

// Check returns the error that [New] would give for m.
func (m Model) Check() error {
	_, err := m.config()
	return err
}

// config returns the parameters in effect, with a fresh cache.
func (m Model) config() (c jit.Config, err error) {
	c = m.configOrDefault()
	switch c.Profile, c.Log = nil, nil; m.Cache {
	case ARTCache, "":
		c.Cache, err = c.Version.NewCache(m.ReservedBytes)
	case SegmentedCache:
		c.Cache, err = codecache.NewHotSpot(codecache.HotSpotOptions{Segmentation: codecache.Segmented, Reserved: m.ReservedBytes})
	case UnsegmentedCache:
		c.Cache, err = codecache.NewHotSpot(codecache.HotSpotOptions{Segmentation: codecache.Unsegmented, Reserved: m.ReservedBytes})
	default:
		return c, fmt.Errorf("no code cache policy is called %q", m.Cache)
	}
	if err != nil {
		return c, CacheSizeError{err}
	}
	return c.Effective()
}

// SetCompileTime has a typical method take d to compile, in every tier.
func (m *Model) SetCompileTime(d time.Duration) {
	m.Config = m.configOrDefault()
	setCompileTime(&m.Config, d)
}

func (m Model) configOrDefault() jit.Config {
	if m.Config.Version == 0 {
		m.Config, _ = jit.Preset(jit.ART16) // it has one
	}
	return m.Config
}

func setCompileTime(c *jit.Config, d time.Duration) {
	c.Costs.Baseline, c.Costs.Optimized, c.Costs.OSR = d, d, d
}

// Options say what to simulate. The zero Options are valid.
type Options struct {
	Model Model
	// Build is the app, its mapping, or both. Without the app's DEX files, its code
	// is told from Android's by package name.
	Build *build.Build
	// Profile is what was compiled ahead of time, or nil.
	Profile *recording.Profile
	// Partial lets a trace that is cut short give rules, a profile and a verdict.
	Partial bool
	// History keeps what [export.JFR] and [export.Timeline] need.
	History bool
	// Estimate plays each trace once more, under [replay.Likely], for [Simulation.Save].
	// Without it, that counts only the calls in a trace, and finds too few hot methods.
	Estimate bool
}

// Simulation gathers launches. It is not safe for concurrent use, and is of no
// further use after a launch has failed.
type Simulation struct {
	options  Options
	config   jit.Config      // the parameters, for reading
	code     *appcode.Code   // nil without the app
	bytecode *inline.Program // as is this
	mapping  *r8map.Mapping

	run      *recording.Run
	launches []Launch
	primary  []export.Run   // under the profile, if any, and the least assumptions
	saved    []*jit.Runtime // the best estimate of each launch
	tallies  map[scenario]*tally
}

// scenario is one set of conditions under which each launch is simulated.
type scenario struct {
	withProfile bool
	bound       replay.Bound
}

// ErrNeedsApp is returned for a job that cannot be done without the DEX files.
var ErrNeedsApp = errors.New("a binary profile numbers methods as the app's DEX files do")

// New returns a simulation in which nothing has run. It loads the build, so that a
// wrong mapping is found before any long work.
func New(o Options) (s *Simulation, err error) {
	if o.Build == nil {
		o.Build = build.New(nil)
	}
	s = &Simulation{options: o, tallies: map[scenario]*tally{}}
	if s.config, err = o.Model.config(); err != nil {
		return nil, err
	}
	if s.run, err = recording.NewRun(o.Build, recording.Options{Partial: o.Partial}); err != nil {
		return nil, err
	}
	if s.mapping, err = o.Build.Mapping(); err != nil {
		return nil, err
	}
	if o.Build.App != nil {
		if s.code, err = appcode.Load(o.Build.App); err != nil {
			return nil, err
		}
		s.bytecode = inline.NewProgram(s.code.Files, nil)
	}
	return s, nil
}

// Run returns what has run so far, from which [recording.Run.Rules] makes rules.
func (s *Simulation) Run() *recording.Run { return s.run }

// Exports returns the launches for package export: under the profile, if there is
// one, and counting only what a trace shows.
func (s *Simulation) Exports() []export.Run { return s.primary }

// scenarios lists what to simulate. The first is the primary one.
func (s *Simulation) scenarios(bounds ...replay.Bound) []scenario {
	var list []scenario
	for _, withProfile := range []bool{true, false} {
		for _, bound := range bounds {
			if !withProfile || s.options.Profile != nil {
				list = append(list, scenario{withProfile, bound})
			}
		}
	}
	return list
}

func (s *Simulation) newRuntime(sc scenario, primary bool) (*jit.Runtime, error) {
	config, err := s.options.Model.config()
	if err != nil {
		return nil, err
	}
	if sc.withProfile {
		config.Profile = func(class string, m *instrumentation.Method) profile.Flags {
			return s.options.Profile.Flags(r8map.Method{Class: class, Name: m.Name, Proto: m.Signature})
		}
	}
	if sc.bound == replay.Most {
		setCompileTime(&config, 0)
	}
	if s.code != nil {
		config.ReferencesType = s.code.ReferencesType
	}
	if primary && s.options.History {
		config.Log = &jit.Log{}
	}
	return jit.New(config)
}

// addLaunch fills rec's only process from the primary simulation of a launch, which
// has counted every call already, and adds it to the run.
func (s *Simulation) addLaunch(launch Launch, rec *recording.Recording, rt *jit.Runtime) (warnings []string, err error) {
	program, process := rt.Program(), rec.Processes[0]
	for i, info := range program.Methods {
		id, class := instrumentation.MethodID(i), program.Classes[info.Class]
		phases := rt.Phases(id)
		if phases == 0 {
			continue
		}
		m, usage := process.Method(recording.MethodRef{Class: class.Descriptor, Name: info.Name, Proto: info.Signature}), rt.Usage(id)
		m.Work[recording.UnknownTier].Add(workOf(usage.Total()))
		m.Startup.Add(workOf(rt.StartupWork(id)))
		m.Flags |= phases
		// In a trace, a class that the app lacks may show that it is of another build.
		m.Platform = class.Platform && (launch.Kind == Executed || class.Descriptor == replay.UnnamedClass)
	}
	if warnings, err = s.run.Add(rec); err != nil {
		return nil, err
	}
	launch.Warnings = append([]string{}, warnings...) // never null in JSON
	s.launches = append(s.launches, launch)
	s.primary = append(s.primary, export.Run{
		Name: launch.Name, Runtime: rt, Mapping: s.mapping,
		HasCalls: launch.Kind != Sampled, HasBackEdges: launch.Kind == Executed, HasTime: launch.Kind != Executed,
	})
	return warnings, nil
}

func workOf(w jit.Work) recording.Work {
	return recording.Work{Calls: w.Calls, BackEdges: w.BackEdges, Time: w.Time}
}

// Package session is what jitsim's commands share: their flags, the runs of the
// model with and without a profile, the files that they write and the report.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/jitsim/appcode"
	"github.com/artprof/artprof/jitsim/export"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/report"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Session gathers runs of the model and then reports on them together.
type Session struct {
	// App and Code are the app's file and its DEX files, or nil if there is none.
	App  *input.File
	Code *appcode.Code

	options *Options
	config  jit.Config // the parameters, for reading
	files   []*input.File
	mapping *r8map.Mapping
	index   *baseline.Index // nil without both the code and a need for its names
	// precompiled gives the flags in --profile, and is nil without that.
	precompiled func(r8map.Method) profile.Flags

	runs    []report.Run
	primary []export.Run // under --profile, if given, and the least assumptions
	tallies map[scenario]*tally
	methods map[r8map.Method]*ranMethod
	notes   []string
}

// scenario is one set of conditions under which each run is simulated.
type scenario struct {
	withProfile bool
	bound       replay.Bound
}

// Open checks the options and loads the files that they name, so that a mistake
// is found before any long work. Apps hold the code: an APK and its splits, a JAR
// or a DEX file. The session must be closed.
func Open(o *Options, apps []string) (*Session, error) {
	config, err := o.config()
	if err = cmp.Or(o.check(), err); err != nil {
		return nil, cmdline.Usagef("%w", err)
	}
	s := &Session{options: o, config: config, tallies: map[scenario]*tally{}, methods: map[r8map.Method]*ranMethod{}}
	err = s.load(apps)
	if err == nil {
		err = s.checkSavedProfile()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Mapping returns the app's R8 mapping. Nil is a valid one that changes no name.
func (s *Session) Mapping() *r8map.Mapping { return s.mapping }

// Close releases the input files.
func (s *Session) Close() error {
	var err error
	for _, a := range s.files {
		err = errors.Join(err, a.Close())
	}
	return err
}

func (s *Session) warn(format string, args ...any) {
	cmdline.Warnf(s.options.cmd, format, args...)
}

func (s *Session) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// scenarios lists what to simulate. The first is the primary one, which the
// output files describe.
func (s *Session) scenarios(bounds ...replay.Bound) []scenario {
	var list []scenario
	for _, withProfile := range []bool{true, false} {
		for _, bound := range bounds {
			if !withProfile || s.precompiled != nil {
				list = append(list, scenario{withProfile, bound})
			}
		}
	}
	return list
}

func (s *Session) newRuntime(sc scenario, primary bool) (*jit.Runtime, error) {
	config, err := s.options.config()
	if err != nil {
		return nil, err
	}
	if sc.withProfile {
		config.Profile = func(class string, m *instrumentation.Method) profile.Flags {
			return s.precompiled(r8map.Method{Class: class, Name: m.Name, Proto: m.Signature})
		}
	}
	if sc.bound == replay.Most {
		setCompileTime(&config, 0)
	}
	if s.Code != nil {
		config.ReferencesType = s.Code.ReferencesType
	}
	if primary && (s.options.jfr != "" || s.options.timeline != "") {
		config.Log = &jit.Log{}
	}
	return jit.New(config)
}

// Simulate adds a run whose events are exact. It calls execute with a fresh
// runtime, which it finishes afterwards. Under --profile it calls execute a second
// time, with primary false, to see the same run without the profile.
func (s *Session) Simulate(name string, execute func(rt *jit.Runtime, primary bool) error) error {
	for i, sc := range s.scenarios(replay.Least) {
		rt, err := s.newRuntime(sc, i == 0)
		if err == nil {
			err = execute(rt, i == 0)
		}
		if err != nil {
			return err
		}
		rt.Finish()
		// Nothing is hidden, so one run gives both ends of every range.
		s.tally(sc).add(rt)
		s.tally(scenario{sc.withProfile, replay.Most}).add(rt)
		if i == 0 {
			s.addRun(report.Run{Name: name, Kind: report.Executed}, rt)
		}
	}
	return nil
}

// Finish writes the output files and then the report. If the coverage is too low
// it does both and returns [cmdline.ErrFinding].
func (s *Session) Finish(w io.Writer) error {
	r := s.report()
	var err error
	if r.Outputs, err = s.writeOutputs(); err != nil {
		return err
	}
	r.Notes = append(s.notes, "The model follows ART's source and has not been checked against a device.")
	if s.options.json {
		err = cmdline.WriteJSON(w, r)
	} else {
		err = r.WriteText(w)
	}
	if err != nil || !s.options.gated() {
		return err
	}
	return s.gate(r.Cover)
}

func (s *Session) gate(c report.Coverage) error {
	got, of, methods := c.Percent, c.Measure.String(), c.Methods.Total
	switch s.options.coverageOf {
	case ofMethods:
		got, of = c.Methods.Percent, "methods"
	case ofStartup:
		got, of, methods = c.StartupMethods.Percent, "start-up methods", c.StartupMethods.Total
	}
	want := float64(s.options.minCoverage)
	switch {
	case methods == 0:
		return fmt.Errorf("--min-coverage has nothing to measure: the run has no %s that a profile could cover", of)
	case got >= want:
		return nil
	}
	// Rounding down keeps a near miss from reading as equal.
	out := cmdline.NewPrinter(s.options.cmd.ErrOrStderr())
	out.Printf("%s the profile covers %v%% of the %s, which is below --min-coverage %v\n", cmdline.Bad("failed:"), math.Floor(got*100)/100, of, want)
	return cmp.Or(out.Flush(), cmdline.ErrFinding)
}

package simulate_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/methodtrace"
	"github.com/artprof/artprof/libprofile/rules"
)

const goldens = "../../conformance/real-art/"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func glob(t *testing.T, pattern string) []string {
	paths := must(filepath.Glob(pattern))
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}

func openApp(t *testing.T, dir string) *build.Build {
	b := must(build.Open(glob(t, filepath.Join(dir, "app.*")), ""))
	t.Cleanup(func() { b.Close() })
	return b
}

// recordedModel is the conditions under which real ART ran the program in dir.
func recordedModel(dir string) simulate.Model {
	m := simulate.Model{Config: must(jit.Preset(jit.ART16))}
	m.Config.Startup = 1000 * time.Second
	if flags, err := os.ReadFile(filepath.Join(dir, "flags")); err == nil {
		m.Config.Startup = must(time.ParseDuration(strings.TrimSpace(strings.TrimPrefix(string(flags), "--startup"))))
	}
	m.SetCompileTime(time.Nanosecond)
	return m
}

func replayed(o simulate.Options, t *trace.Trace) *simulate.Simulation {
	s := must(simulate.New(o))
	must(s.Replay("trace", t, nil))
	return s
}

func savedRules(s *simulate.Simulation, b *build.Build) string {
	saved := must(s.Save(nil, simulate.SaveOptions{}))
	return strings.Join(must(must(listing.Of(saved.Profile, b)).Rules(false)), "\n")
}

// subjects returns what the rules in text are for, of those that keep accepts.
func subjects(text string, keep func(rules.Rule) bool) map[string]bool {
	found := map[string]bool{}
	for _, r := range rules.Parse("", text, rules.Standard).Rules {
		if keep(r) {
			found[r.Subject()] = true
		}
	}
	return found
}

func isClass(r rules.Rule) bool  { return r.Kind == rules.ClassRule }
func isMethod(r rules.Rule) bool { return r.Kind == rules.MethodRule }
func isHot(r rules.Rule) bool    { return r.Flags&profile.Hot != 0 }

type score struct{ right, wanted, given int }

func (s *score) add(want, got string, keep func(rules.Rule) bool) {
	wanted, given := subjects(want, keep), subjects(got, keep)
	for subject := range given {
		if wanted[subject] {
			s.right++
		}
	}
	s.wanted, s.given = s.wanted+len(wanted), s.given+len(given)
}

func (s score) errors() int { return s.wanted + s.given - 2*s.right }

func (s score) reaches(recall, precision int) bool {
	return 100*s.right >= recall*s.wanted && 100*s.right >= precision*s.given && s.wanted > 0
}

func (s score) String() string {
	return fmt.Sprintf("%d of ART's %d, and %d more", s.right, s.wanted, s.given-s.right)
}

// ART left no traces of these programs, so the interpreter makes them. Their calls
// are exact, but their times are the interpreter's.
func TestTracesGiveWhatRealARTSaved(t *testing.T) {
	var ruleClasses, classes, methods, hot, hotByCalls score
	var file bytes.Buffer
	for _, path := range glob(t, goldens+"jit/*/expected.txt") {
		dir, want := filepath.Dir(path), string(must(os.ReadFile(path)))
		o := simulate.Options{Model: recordedModel(dir), Build: openApp(t, dir)}
		file.Reset()
		must(must(simulate.New(o)).Execute(simulate.Program{Main: filepath.Base(dir), TraceOut: &file}))
		recorded := must(trace.Read(&file))

		hotByCalls.add(want, savedRules(replayed(o, recorded), o.Build), isHot)
		o.Estimate = true
		s := replayed(o, recorded)
		recorded.Close()
		saved := savedRules(s, o.Build)
		classes.add(want, saved, isClass)
		methods.add(want, saved, isMethod)
		hot.add(want, saved, isHot)
		set, _, err := s.Run().Rules()
		if err != nil {
			t.Fatal(err)
		}
		ruleClasses.add(want, string(set.Text()), isClass)
	}
	t.Logf("hot methods by calls alone: %v", hotByCalls)
	for _, c := range []struct {
		what              string
		score             score
		recall, precision int
	}{{"classes in rules", ruleClasses, 90, 95}, {"saved classes", classes, 95, 95}, {"saved methods", methods, 99, 99}, {"saved hot methods", hot, 95, 98}} {
		if t.Logf("%s: %v", c.what, c.score); !c.score.reaches(c.recall, c.precision) {
			t.Errorf("%s: want %d%% of ART's, with a precision of %d%%", c.what, c.recall, c.precision)
		}
	}
	if hot.errors() >= hotByCalls.errors() {
		t.Error("the estimate is no closer than counting calls")
	}
}

// ART saved no profile with its real traces, so an execution stands in for that.
func TestRealTracesGiveWhatAnExecutionSaves(t *testing.T) {
	for _, name := range []string{"Abacus", "Kiln", "Treadmill", "Unwinder"} { // the others need threads
		dir := goldens + "traces/" + name
		o := simulate.Options{Model: recordedModel(dir), Build: openApp(t, dir), Estimate: true}
		executed := must(simulate.New(o))
		must(executed.Execute(simulate.Program{Main: name}))
		want := savedRules(executed, o.Build)
		for _, path := range glob(t, dir+"/*.trace.gz") {
			recorded := must(trace.Read(bytes.NewReader(must(os.ReadFile(path)))))
			got := savedRules(replayed(o, recorded), o.Build)
			recorded.Close()
			for _, keep := range []func(rules.Rule) bool{isClass, isHot} {
				if diff := cmp.Diff(subjects(want, keep), subjects(got, keep)); diff != "" {
					t.Errorf("%s (-executed +replayed):\n%s", path, diff)
				}
			}
		}
	}
}

func TestReplayCountsAsTheTraceSourceDoes(t *testing.T) {
	for _, path := range glob(t, goldens+"traces/*/*.trace.gz") {
		b, recorded := openApp(t, filepath.Dir(path)), must(trace.Read(bytes.NewReader(must(os.ReadFile(path)))))
		model := simulate.Model{Config: must(jit.Preset(jit.ART16))}
		model.Config.Startup = recorded.Duration / 2
		report := replayed(simulate.Options{Model: model, Build: b}, recorded).Report()
		run, _, err := recording.Match(b, recording.Options{}, must(methodtrace.FromTrace(path, recorded, model.Config.Startup)))
		if recorded.Close(); err != nil {
			t.Fatal(err)
		}
		want := run.Against(nil, android.Compiler{})
		diff := cmp.Diff(want.Coverage(), report.Coverage) +
			cmp.Diff(want.Missed(recording.StartupOnly), report.Missed, cmpopts.IgnoreFields(recording.MissedMethod{}, "Ran"))
		if diff != "" {
			t.Errorf("%s (-source +replay):\n%s", path, diff)
		}
	}
}

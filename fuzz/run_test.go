package fuzz

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"testing"

	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/rules"
)

// FuzzReplayWithCode replays a real trace against any DEX file. If that passes for the
// traced build, the rules must be ones that Gradle takes, and must cover the whole run.
func FuzzReplayWithCode(f *testing.F) {
	const dir = "../conformance/real-art/traces/Unwinder/"
	check := func(t testing.TB, err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	seed, err := os.ReadFile(dir + "app.dex")
	check(f, err)
	zipped, err := os.ReadFile(dir + "v3.trace.gz")
	check(f, err)
	unzip, err := gzip.NewReader(bytes.NewReader(zipped))
	check(f, err)
	recorded, err := io.ReadAll(unzip)
	check(f, err)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		app, err := input.FromBytes("app.dex", data)
		if err != nil || !app.HasDex() {
			return
		}
		tr, err := trace.Read(bytes.NewReader(recorded))
		check(t, err)
		defer tr.Close()
		options := simulate.Options{Build: build.New(nil, app), Estimate: true}
		replay := func() (*simulate.Simulation, error) {
			s, err := simulate.New(options)
			if err == nil {
				_, err = s.Replay("trace", tr, nil)
			}
			return s, err
		}
		s, err := replay()
		if err != nil {
			return
		}
		set, _, err := s.Run().Rules()
		if err != nil {
			return
		}
		if file := rules.Parse("rules", string(set.Text()), rules.Standard); len(file.Errors)+len(file.GradleFaults()) > 0 {
			t.Fatalf("Gradle would not take:\n%s", set.Text())
		}
		text, err := input.FromBytes("rules", set.Text())
		check(t, err)
		if options.Profile, err = recording.ReadProfile(text, options.Build); err != nil {
			return // a class that never ran is corrupt
		}
		s, err = replay()
		check(t, err)
		if missed := s.Report().Missed.Methods; len(missed) > 0 {
			t.Fatalf("the run's own rules miss %s", missed[0].Method)
		}
	})
}

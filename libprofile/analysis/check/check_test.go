package check

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
)

func run(t *testing.T, path, mapping string, o Options) *Result {
	t.Helper()
	b, err := build.Open([]string{path}, mapping)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	result, err := RunBuild(b, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// TestAgainstDex2oat holds what counts as compiled against what Android 16 compiled.
func TestAgainstDex2oat(t *testing.T) {
	const folder = "../../../conformance/real-art/aot/"
	text, err := os.ReadFile(folder + "compiled.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := append(strings.Fields(string(text)),
		// These fail verification, or their class or its superclass does.
		"Lkite/Locks;->unbalanced(Ljava/lang/Object;)V",
		"Lkite/Rejected;-><init>()V", "Lkite/Rejected;->broken(I)Ljava/lang/Object;", "Lkite/Rejected;->sound(I)I",
		"Lkite/RejectedChild;-><init>()V", "Lkite/RejectedChild;->sound(I)I",
		// The compiler gives up on this one.
		"Lkite/Loops;->handlerInOwnTry(Ljava/lang/Throwable;)V",
	)
	var got []string
	for _, p := range run(t, folder+"app.apk", "", Options{API: 36}).Coverage.Packages {
		for _, class := range p.Classes {
			for _, m := range class.Methods {
				if m.State == coverage.Compiled {
					got = append(got, class.Descriptor+"->"+m.Name+m.Proto)
				}
			}
		}
	}
	slices.Sort(want)
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHasRoom(t *testing.T) {
	for _, test := range []struct {
		startupBytes, ids int
		want              bool
	}{{100, 30_000, true}, {50, 65_000, true}, {95, 65_000, false}} {
		if got := hasRoom(DexLayout{Bytes: 100, StartupBytes: test.startupBytes}, test.ids); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

// TestPublicApps expects no finding in the real builds under $ARTPROF_APPS, which
// docs/mappings.md describes: by themselves, with each .dm, and with the rules
// that they were built from.
func TestPublicApps(t *testing.T) {
	root := os.Getenv("ARTPROF_APPS")
	if root == "" {
		t.Skip("ARTPROF_APPS is not set")
	}
	glob := func(folder string, patterns ...string) (paths []string) {
		for _, pattern := range patterns {
			found, _ := filepath.Glob(filepath.Join(folder, pattern))
			paths = append(paths, found...)
		}
		return paths
	}
	apps := glob(root, "*/*.apk", "*/*.aab", "*/classes.dex")
	if len(apps) == 0 {
		t.Fatal("there are no apps under", root)
	}
	for _, path := range apps {
		folder, mapping := filepath.Dir(path), ""
		for _, mapping = range glob(folder, "mapping.*") {
		}
		var trials []Options
		if filepath.Ext(path) == ".dex" {
			path = packed(t, folder)
		}
		for _, name := range glob(folder, "baseline-prof.merged.txt", "baseline-prof.final.txt") {
			file, err := rules.ReadFile(name, rules.Standard)
			if err != nil {
				t.Fatal(err)
			}
			trials = append(trials, Options{Rules: []*rules.File{file}})
		}
		for _, name := range glob(folder, "baselineProfiles/*/*.dm") {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			dm, err := input.FromBytes(strings.TrimSuffix(path, filepath.Ext(path))+".dm", data)
			if err != nil {
				t.Fatal(err)
			}
			trials = append(trials, Options{DM: dm})
		}
		for i, o := range append(trials, Options{}) {
			result := run(t, path, mapping, o)
			if !result.OK {
				t.Errorf("%s, trial %d: %d findings, first %+v", folder, i, len(result.Findings), result.Findings[0])
			}
			if result.Rules != nil {
				t.Logf("%s: %s", o.Rules[0].Name, result.Rules.Summary())
			}
		}
	}
}

// packed makes an APK of a build that kept only its dex file and its profile.
func packed(t *testing.T, folder string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range []string{"classes.dex", input.APKProfileEntry, input.APKProfileEntry + "m"} {
		data, readErr := os.ReadFile(filepath.Join(folder, filepath.Base(entry)))
		w, err := archive.CreateHeader(&zip.FileHeader{Name: entry})
		if err = errors.Join(readErr, err); err == nil {
			_, err = w.Write(data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "app.apk")
	if err := errors.Join(archive.Close(), os.WriteFile(path, out.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

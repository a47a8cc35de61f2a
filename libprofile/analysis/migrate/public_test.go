package migrate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// A publicApp is a folder under $ARTPROF_APPS; docs/mappings.md describes it.
type publicApp struct {
	name   string
	build  *build.Build
	graph  *graph
	source string           // the rules that R8 was given
	truth  *profile.Profile // what it made of them
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// shippedProfile returns Gradle's baseline.prof, or else what R8's rules select.
func shippedProfile(t *testing.T, dir string, b *build.Build) *profile.Profile {
	if data, err := os.ReadFile(filepath.Join(dir, "baseline.prof")); err == nil {
		p, _, err := codec.Decode(data)
		return must(p, err)(t)
	}
	final := must(rules.ReadFile(filepath.Join(dir, "baseline-prof.final.txt"), rules.Standard))(t)
	return must(b.Unmapped().Select([]*rules.File{final}))(t).Profile
}

func publicApps(t *testing.T) (apps []*publicApp) {
	root := os.Getenv("ARTPROF_APPS")
	if root == "" {
		t.Skip("ARTPROF_APPS is not set")
	}
	for _, source := range must(filepath.Glob(filepath.Join(root, "*", "baseline-prof.merged.txt")))(t) {
		dir := filepath.Dir(source)
		code, mapping := []string{filepath.Join(dir, "app-release.aab")}, ""
		if _, err := os.Stat(code[0]); err != nil {
			code, mapping = must(filepath.Glob(filepath.Join(dir, "*.dex")))(t), filepath.Join(dir, "mapping.prt")
		}
		if len(code) != 1 {
			t.Logf("%s is left out, as it has neither a bundle nor a single dex file", dir)
			continue
		}
		a := &publicApp{name: filepath.Base(dir), build: must(build.Open(code, mapping))(t)}
		t.Cleanup(func() { a.build.Close() })
		a.source, a.truth, a.graph = string(must(os.ReadFile(source))(t)), shippedProfile(t, dir, a.build), must(newGraph(a.build, false))(t)
		apps = append(apps, a)
	}
	if len(apps) < 2 {
		t.Fatalf("%s has fewer than two apps", root)
	}
	return apps
}

// sourceMethods returns the source methods that survived as methods, in any class.
func (a *publicApp) sourceMethods() map[string]bool {
	names := map[string]bool{}
	for n := range a.graph.nodes {
		if n.kind == method {
			for origin := range a.graph.index.Definition(n.class.dex, n.def.Index).Origins {
				names[dex.ToUTF8(origin.String())] = true
			}
		}
	}
	return names
}

// flags returns a method's flags in p, or Hot for a class that p lists.
func (a *publicApp) flags(p *profile.Profile, n *node) profile.Flags {
	id, _ := a.graph.dexes[n.class.dex].ShippedID()
	switch e := p.Find(id.Key); {
	case e != nil && n.kind == method:
		return e.Flags(n.def.Index)
	case e != nil && n.kind == class && e.Classes.Has(dex.TypeIndex(n.index)):
		return profile.Hot
	}
	return 0
}

// A score compares our profile with R8's.
type score struct{ both, ours, theirs float64 }

func (s *score) add(ours, theirs profile.Flags) {
	s.ours += float64(min(ours, 1))
	s.theirs += float64(min(theirs, 1))
	s.both += float64(min(ours, theirs, 1))
}

func (s score) reaches(percent float64) bool { return 100*s.both >= percent*max(s.ours, s.theirs) }

func (s score) String() string {
	return fmt.Sprintf("%.1f / %.1f of %.0f", 100*s.both/s.ours, 100*s.both/s.theirs, s.theirs)
}

// TestPublicAppsWithMappings carries R8's profile between every two builds that
// were given the same rules, and compares it with R8's profile for the other.
func TestPublicAppsWithMappings(t *testing.T) {
	apps, judged := publicApps(t), 0
	for _, from := range apps {
		for _, to := range apps {
			if from == to || from.source != to.source {
				continue
			}
			judged++
			r := must(Between(from.truth, from.build, to.build))(t)
			var methods, classes score
			for n := range to.graph.nodes {
				s := &methods
				if n.kind == class {
					s = &classes
				}
				s.add(to.flags(r.Profile, n), to.flags(to.truth, n))
			}
			t.Logf("%s to %s: methods %v, classes %v; %d reported as lost", from.name, to.name, methods, classes, len(r.Lost))
			if !methods.reaches(99.3) || !classes.reaches(98.5) {
				t.Errorf("%s to %s: want a precision and a recall of 99.3 for methods, and 98.5 for classes", from.name, to.name)
			}
			defined := to.sourceMethods()
			for _, loss := range r.Lost {
				if loss.Kind == LostMethod && defined[strings.TrimLeft(loss.Name, "HSP")] {
					t.Errorf("%s to %s: %s is lost as %q, but the new build has it", from.name, to.name, loss.Name, loss.Reason)
				}
			}
		}
	}
	if judged == 0 {
		t.Skip("no two builds have the same rules")
	}
}

// TestPublicAppsWithoutMappings pairs the methods of every two apps by their code,
// and lets the mappings judge. The apps share libraries, in various versions, and
// each is obfuscated in its own way.
func TestPublicAppsWithoutMappings(t *testing.T) {
	apps := publicApps(t)
	paired, wrong := 0, 0
	for i, from := range apps {
		for _, to := range apps[i+1:] {
			old, next := must(newGraph(from.build.Unmapped(), false))(t), must(newGraph(to.build.Unmapped(), true))(t)
			if err := match(old, next, must(judgeNames(old, next))(t)); err != nil {
				t.Fatal(err)
			}
			for n := range old.nodes {
				if n.kind != method || !n.pairedByCode() {
					continue
				}
				a, b := from.graph.index.Definition(n.class.dex, n.def.Index), to.graph.index.Definition(n.partner.class.dex, n.partner.def.Index)
				// R8 names its own methods after any one of their users.
				if a.Synthesized() || b.Synthesized() {
					continue
				}
				source := func(m r8map.Method) string { return r8map.Unnumbered(m.Class + m.Name) }
				if paired++; source(a.Original()) != source(b.Original()) {
					wrong++
					t.Logf("%s to %s: %s was paired with %s", from.name, to.name, a.Original(), b.Original())
				}
			}
		}
	}
	t.Logf("%d apps; %d source methods paired by their code, %d of them with another name", len(apps), paired, wrong)
	// The mappings also call it wrong if a library renamed a class between versions.
	if 200*wrong > paired {
		t.Error("want at most one wrong pair in 200")
	}
}

package baseline

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// A publicApp is a folder under $ARTPROF_APPS; docs/mappings.md describes it.
type publicApp string

func publicApps(t testing.TB) []publicApp {
	root := os.Getenv("ARTPROF_APPS")
	if root == "" {
		t.Skip("ARTPROF_APPS is not set")
	}
	finals, err := filepath.Glob(filepath.Join(root, "*", "baseline-prof.final.txt"))
	if err != nil || len(finals) == 0 {
		t.Fatalf("no app in %s has a baseline-prof.final.txt", root)
	}
	var apps []publicApp
	for _, final := range finals {
		apps = append(apps, publicApp(filepath.Dir(final)))
	}
	return apps
}

func (a publicApp) name() string { return filepath.Base(string(a)) }

func (a publicApp) rules(t testing.TB, stage string) []*rules.File {
	file := must(rules.ReadFile(filepath.Join(string(a), "baseline-prof."+stage+".txt"), rules.Standard))(t)
	return []*rules.File{file}
}

func (a publicApp) has(name string) bool {
	_, err := os.Stat(filepath.Join(string(a), name))
	return err == nil
}

// open returns the app's DEX files, and a function that reads its mapping.
func (a publicApp) open(t testing.TB) ([]*app.Dex, func() (*r8map.Mapping, error)) {
	if a.has("mapping.prt") {
		return a.dexFiles(t), func() (*r8map.Mapping, error) {
			archive := must(zip.OpenReader(filepath.Join(string(a), "mapping.prt")))(t)
			defer archive.Close()
			return r8map.ReadPartitioned("mapping.prt", &archive.Reader)
		}
	}
	bundle := must(zip.OpenReader(filepath.Join(string(a), "app-release.aab")))(t)
	t.Cleanup(func() { bundle.Close() })
	return dexFilesIn(t, bundle, "base/dex/*.dex"), func() (*r8map.Mapping, error) {
		entry := must(bundle.Open("BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map"))(t)
		defer entry.Close()
		return r8map.Read("proguard.map", entry, must(entry.Stat())(t).Size())
	}
}

func (a publicApp) dexFiles(t testing.TB) []*app.Dex {
	return dexFilesIn(t, os.DirFS(string(a)), "*.dex")
}

func dexFilesIn(t testing.TB, folder fs.FS, pattern string) (dexes []*app.Dex) {
	for _, name := range must(fs.Glob(folder, pattern))(t) {
		d := must(app.FromBytes(name, must(fs.ReadFile(folder, name))(t), ""))(t).Dex[0]
		d.Name = filepath.Base(name)
		dexes = append(dexes, d)
	}
	return dexes
}

// A score compares our selection with R8's.
type score struct{ both, ours, theirs int }

func (s *score) add(ours, theirs bool) {
	if ours {
		s.ours++
	}
	if theirs {
		s.theirs++
	}
	if ours && theirs {
		s.both++
	}
}

func (s score) precision() float64 { return 100 * float64(s.both) / float64(s.ours) }
func (s score) recall() float64    { return 100 * float64(s.both) / float64(s.theirs) }

// compare scores methods, classes, and the flags of the methods that both have.
func compare(x *Index, ours, theirs *profile.Profile) (methods, classes, flags score) {
	entry := func(p *profile.Profile, d *dexCode) *profile.Entry {
		if e := p.Find(profile.Key(d.Name)); e != nil {
			return e
		}
		return new(profile.Entry)
	}
	for _, m := range x.methods {
		a, b := entry(ours, m.owner.in).Flags(m.Index), entry(theirs, m.owner.in).Flags(m.Index)
		methods.add(a != 0, b != 0)
		flags.add(a != 0 && b != 0, a != 0 && a == b)
	}
	for _, c := range x.classes {
		classes.add(entry(ours, c.in).Classes.Has(c.Type), entry(theirs, c.in).Classes.Has(c.Type))
	}
	return methods, classes, flags
}

func TestPublicApps(t *testing.T) {
	for _, a := range publicApps(t) {
		t.Run(a.name(), func(t *testing.T) {
			if !a.has("baseline-prof.merged.txt") {
				t.Skip("no source rules")
			}
			dexes, readMapping := a.open(t)
			x := must(NewIndex(dexes, must(readMapping())(t)))(t)
			theirs := must(x.Select(a.rules(t, "final")))(t)
			if o := theirs.Outcomes; theirs.UsedMapping || o.Count(Matched) != o.Total() {
				t.Errorf("R8's own rules: %d of %d matched; mapping used: %v", o.Count(Matched), o.Total(), theirs.UsedMapping)
			}

			ours := must(x.Select(a.rules(t, "merged")))(t)
			methods, classes, flags := compare(x, ours.Profile, theirs.Profile)
			t.Logf("R8 %s: %d methods %.1f / %.1f, %d classes %.1f / %.1f, same flags %.1f",
				x.mapping.Header().CompilerVersion, methods.theirs, methods.precision(), methods.recall(),
				classes.theirs, classes.precision(), classes.recall(), flags.precision())
			if !(methods.precision() >= 99.3 && methods.recall() >= 99.5 && classes.precision() >= 98.5 && classes.recall() >= 98.5) {
				t.Error("want precision / recall of 99.3 / 99.5 for methods and 98.5 / 98.5 for classes")
			}
			checkRoundTrip(t, x, theirs.Profile)
			checkHandlesRepeat(t, x)
			live := a.rules(t, "merged")
			for i, outcome := range slices.Backward(ours.Outcomes[0]) {
				if outcome == Unmatched {
					live[0].Rules = slices.Delete(live[0].Rules, i, i+1)
				}
			}
			if pruned := must(x.Select(live))(t); ruleText(t, x, pruned.Profile) != ruleText(t, x, ours.Profile) {
				t.Error("rules that count as dead select something")
			}
			if bare := must(Compile(dexes, a.rules(t, "merged"), nil))(t); bare.Err() == nil {
				t.Errorf("without the mapping %d of %d rules match, and nothing says why", bare.Outcomes.Count(Matched), bare.Outcomes.Total())
			}
		})
	}
}

// BenchmarkPublicApps goes from a bundle and its source rules to a profile. The
// tenfold rules are the app's own and nine copies for other classes.
func BenchmarkPublicApps(b *testing.B) {
	for _, a := range publicApps(b) {
		for _, copies := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/rules=x%d", a.name(), copies), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					files := a.rules(b, "merged")
					for n := 1; n < copies; n++ {
						variant := a.rules(b, "merged")[0]
						for i := range variant.Rules {
							r := &variant.Rules[i]
							r.Class = fmt.Sprint(r.Class[:len(r.Class)-1], n, r.Class[len(r.Class)-1:])
						}
						files = append(files, variant)
					}
					dexes, readMapping := a.open(b)
					must(Compile(dexes, files, readMapping))(b)
				}
			})
		}
	}
}

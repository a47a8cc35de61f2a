package fuzz

import (
	"archive/zip"
	"io/fs"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/migrate"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// FuzzMigrate carries every method id between a sound DEX file and any other, in
// both directions. The result must be valid, and account for each of them.
func FuzzMigrate(f *testing.F) {
	archive, err := zip.OpenReader("../conformance/testdata/migrate/pot-v1.apk")
	if err != nil {
		f.Fatal(err)
	}
	defer archive.Close()
	seed, err := fs.ReadFile(archive, "classes.dex")
	if err != nil {
		f.Fatal(err)
	}
	sound, err := app.FromBytes("sound.dex", seed, "sound.dex")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		other, err := app.FromBytes("other.dex", data, "other.dex")
		if err != nil || len(other.Dex) == 0 {
			return
		}
		for _, apps := range [][2]*app.App{{sound, other}, {other, sound}} {
			p := new(profile.Profile)
			e, _ := p.AddEntry(apps[0].Dex[0].DexID)
			for m := range min(e.NumMethods, 200) {
				e.AddCaches(profile.Cache{Method: dex.MethodIndex(m)})
			}
			r, err := migrate.Migrate(p, migrate.Build{App: apps[0]}, migrate.Build{App: apps[1]})
			if err != nil {
				continue
			}
			lost := 0
			for _, loss := range r.Lost {
				if loss.Kind == migrate.LostMethod {
					lost++
				}
			}
			if err := r.Profile.Validate(); err != nil || r.Methods.Kept+lost != p.Counts().Methods {
				t.Fatalf("kept %d and lost %d of %d methods; validity: %v", r.Methods.Kept, lost, p.Counts().Methods, err)
			}
		}
	})
}

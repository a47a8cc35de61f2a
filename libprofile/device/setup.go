package device

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/ship"
)

// Setup is a way to compile an app. The zero Setup is without any profile.
type Setup struct {
	// Name says where the profile came from.
	Name    string
	profile *profile.Profile
}

// SetupFor returns the setup with the profile in f, which is rules, a binary
// profile, a .dm or an app. A nil f stands for the profile that a itself ships.
func (a *App) SetupFor(f *input.File) (Setup, error) {
	own := f == nil
	if own {
		f = a.Build.File
	}
	p, err := a.Build.ProfileFor(f)
	if own && errors.Is(err, input.ErrNoProfile) {
		return Setup{}, fail(NoProfile, "%s ships no profile", a.Build.Name)
	} else if err != nil {
		return Setup{}, err
	}
	// Using the part that fits would time a profile that nobody ships.
	for _, pair := range a.Build.App.Pair(p) {
		if pair.Fit != app.Exact && pair.Entry.HasData() {
			return Setup{}, fmt.Errorf("%s is not for this build of the app: %s", f.Name, pair.Misfit())
		}
	}
	if !p.HasData() {
		return Setup{}, fmt.Errorf("%s gives an empty profile", f.Name)
	}
	return Setup{f.Name, p}, nil
}

// kit is a setup made ready for one device.
type kit struct {
	Setup
	// dms has the .dm to install with each of the app's APKs, or nil.
	dms [][]byte
}

func (a *App) kitFor(s Setup, api int) (kit, error) {
	k := kit{s, make([][]byte, len(a.apks))}
	for i, part := range a.apks {
		var err error
		if covers(s.profile, part) {
			var f *ship.File
			if f, err = ship.Encode(s.profile, ship.Target{API: api, DM: true, App: part.App, InstalledAs: part.installedName()}); err == nil {
				k.dms[i] = f.Data
			}
		} else if embedded, _ := part.Archive.Find(input.ARTProfileEntry); embedded != nil && api >= android.FirstEmbeddedAPI {
			k.dms[i], err = dmAgainstEmbedded()
		}
		if err != nil {
			return kit{}, fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return k, nil
}

// covers reports whether p, which may be nil, names any of an APK's code.
func covers(p *profile.Profile, part apk) bool {
	return p != nil && slices.ContainsFunc(part.Pair(p), func(pair app.Pair) bool {
		return pair.Fit == app.Exact && pair.Entry.HasData()
	})
}

// dmAgainstEmbedded returns a .dm that keeps ART from using the profile in an
// APK's assets/art-profile.
func dmAgainstEmbedded() ([]byte, error) {
	var dm bytes.Buffer
	archive := zip.NewWriter(&dm)
	config, err := archive.Create(manifest.DMConfigEntry)
	if err != nil {
		return nil, err
	}
	_, err = config.Write(manifest.DMConfig{EmbeddedProfile: false}.Encode())
	err = errors.Join(err, archive.Close())
	return dm.Bytes(), err
}

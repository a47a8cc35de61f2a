package aosp

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// version returns this release's format for app or boot profiles.
func (o *options) version(boot bool) codec.Version {
	switch {
	case o.android11 && boot:
		return codec.V012
	case o.android11:
		return codec.V010
	case boot:
		return codec.V016
	}
	return codec.V015
}

// readProfile reads a profile in one of this release's two formats, or an empty
// file, as every mode but the dumps requires.
func (o *options) readProfile(f opened, reader *app.ProfileReader, into *profile.Profile) (app.ProfileFile, error) {
	read, err := reader.Read(f.File, into)
	switch v := read.Version; {
	case err != nil || v == codec.NoVersion:
		return read, err
	case v != o.version(v.IsBoot()):
		advice := "convert it with 'profman convert'"
		if v.HasSections() {
			advice = "leave out --compat=android11"
		} else if v == codec.V010 || v == codec.V012 {
			advice = "add --compat=android11, or " + advice
		}
		return read, fmt.Errorf("%s is in format %s, but this mode takes %s or %s; %s", f.Name(), v, o.version(false), o.version(true), advice)
	case read.Size > int64(v.SizeLimit()):
		return read, fmt.Errorf("%s: %w", f.Name(), &codec.SizeError{Size: read.Size, Limit: int64(v.SizeLimit())})
	}
	return read, nil
}

// openAPKs returns the DEX files of all APKs, known by their headers alone.
func (c *command) openAPKs() ([]*app.Dex, error) {
	var dexes []*app.Dex
	for i := range c.apks {
		a, err := c.openAPK(i)
		if err != nil {
			return nil, err
		}
		c.apps = append(c.apps, a)
		if len(a.Dex) == 0 && c.android11 {
			return nil, fmt.Errorf("%s holds no classes.dex", a.Name)
		} else if len(a.Dex) == 0 {
			c.warnf("%s holds no classes.dex", a.Name)
		}
		for _, name := range a.Unreachable {
			c.warnf("%s: %s is ignored, as Android ignores it: dex files must be numbered without a gap", a.Name, name)
		}
		for _, d := range a.Dex {
			if c.android17 {
				d.DexID = d.MemberID()
			}
			dexes = append(dexes, d)
		}
	}
	return dexes, nil
}

func (c *command) openAPK(i int) (*app.App, error) {
	apk := c.apks[i]
	location := dex.Location(apk.path)
	if len(c.locations) > 0 {
		location = c.locations[i]
	}
	if !apk.isFD {
		return app.OpenCode(apk.path, location)
	}
	f, err := apk.descriptor()
	if err != nil {
		return nil, err
	}
	if len(c.locations) == 0 {
		path, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(apk.fd))
		if err != nil {
			return nil, fmt.Errorf("cannot tell the path of %s, so give --dex-location: %w", apk, err)
		}
		location = dex.Location(path)
	}
	return app.FromFile(f, location)
}

// matchesAny reports whether an entry is for one of dexes.
func matchesAny(e *profile.Entry, dexes []*app.Dex) bool {
	return slices.ContainsFunc(dexes, func(d *app.Dex) bool {
		_, ok := d.Matches(e)
		return ok
	})
}

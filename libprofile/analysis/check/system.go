package check

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/input"
)

// IsSystemJAR reports whether a file is DEX files in a JAR, as a system image has
// them. Its profile is the file of the same name with ".prof" added.
func IsSystemJAR(file *input.File) bool {
	if file.Kind != input.APK || !file.HasDex() || !strings.EqualFold(filepath.Ext(file.Name), ".jar") {
		return false
	}
	_, err := file.App.Manifest()
	return errors.Is(err, app.ErrNoManifest)
}

// systemProfiles checks the profile beside a system JAR, or else the one inside it.
func (c *checker) systemProfiles() error {
	if c.o.DM != nil {
		return fmt.Errorf("%s belongs to a system image, and a .dm goes with an app", c.App)
	}
	if c.o.Beside != nil && c.file.Kind == input.AAB {
		return fmt.Errorf("%s is an app bundle, and a profile lies beside only a JAR or an APK in a system image", c.App)
	}
	if c.o.Beside != nil {
		return c.besideProfile()
	}
	blob, err := c.file.Blob(input.ARTProfileEntry)
	if blob != nil {
		c.checkARTProfile(blob)
		if c.o.API == 0 {
			c.releases = android.Since(android.FirstEmbeddedAPI)
		}
	} else if err == nil && len(c.o.Rules) == 0 {
		c.fail(NoProfile, fix{"Make it from the rules.", Compile}, "%s has no profile: there is no %s.prof beside it.", c.App, filepath.Base(c.App))
	}
	return err
}

// besideProfile checks a profile that dex2oat gets as it is. A system image is
// of one release, so without a level it is judged for those that read the format.
func (c *checker) besideProfile() error {
	file := c.o.Beside
	if file.Kind != input.Profile && file.Kind != input.Empty {
		return isNot(file, input.WantProfile)
	}
	stored, err := file.Profile() // an input that cannot be read is an error, as a cut APK is
	if err != nil {
		return err
	}
	c.beside = &source{via: ViaBeside}
	s := c.decode(c.beside, &stored.Blob)
	if s == nil {
		return nil
	}
	reads := func(r android.Release) bool { return r.Version == s.Version || r.BootVersion() == s.Version }
	if readers := c.releasesWhere(reads); len(readers) > 0 {
		c.releases = readers
	} else {
		c.fail(WrongFormat, fix{"Write it for that version.", Convert}, "%s is in format %s, but %s reads only %s.", s.Name, s.Version, c.releases[0], c.releases[0].Version)
		c.beside.refuse(always, WrongFormat, "format %s is not read", s.Version)
	}
	pairs := c.file.App.Pair(s.Profile)
	c.beside.entries = c.fit(s, pairs, "The compiler cannot use that entry.")
	for _, pair := range pairs {
		if pair.Fit == app.Exact && !namesJAR(pair) {
			c.wrongKey(c.beside, s, pair, fixRebuild)
		}
	}
	c.beside.refuseMisfits(never, pairs)
	if !s.Version.IsBoot() {
		c.size(c.beside, s, c.releasesWhere(reads))
	}
	return nil
}

// namesJAR reports whether an entry has the key that dex2oat looks for.
func namesJAR(pair app.Pair) bool {
	jar, _, _ := pair.Entry.Key.Parts()
	want, _, _ := pair.Dex.Key.Parts()
	return jar == want && !pair.Renamed()
}

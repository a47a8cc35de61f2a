package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
)

// checkDM checks an archive that is installed beside the APK. ART pairs its
// entries with DEX files by content, and converts nothing.
func (c *checker) checkDM() error {
	file := c.o.DM
	var config *input.Blob
	if file.Kind == input.DM || file.Kind == input.Zip {
		var err error
		if config, err = file.Blob(manifest.DMConfigEntry); err != nil {
			return err
		}
	}
	if file.Kind != input.DM && config == nil {
		return isNot(file, WantDM)
	}
	c.dm = &source{via: ViaDM}
	c.dm.refuse(before(android.FirstDMAPI), DMFormat, "no .dm before API %d", android.FirstDMAPI)
	if c.dmName() && config != nil {
		settings, err := manifest.ParseDMConfig(config.Data)
		if err != nil {
			return fmt.Errorf("%s: %w", config.Name, err)
		}
		c.dmBarsARTProfile = !settings.EmbeddedProfile && c.artProfile != nil
	}
	blob, err := file.Blob(app.DMProfileEntry)
	if err != nil {
		return err
	}
	if blob == nil {
		if config == nil || c.artProfile == nil { // else it is there to switch that on or off
			c.fail(NoProfile, fix{"Make it from the app's profile.", MakeDM}, "%s has no profile: it lacks %s.", file.Name, app.DMProfileEntry)
		}
		c.dm.refuse(always, NoProfile, "the .dm has no profile")
	} else if s := c.decode(c.dm, blob); s != nil {
		c.dmFormat(s)
		pairs := c.file.App.Pair(s.Profile)
		c.fitWhole(c.dm, s, pairs)
		c.dmSplits(s, pairs)
	}
	return nil
}

func (c *checker) dmFormat(s *input.Stored) {
	c.dm.refuse(func(r android.Release) bool { return r.Version != s.Version }, DMFormat, "the .dm's format %s is refused", s.Version)
	fixFormat := fix{"Each range of Android versions needs a .dm of its own.", MakeDM}
	readers := slices.DeleteFunc(c.reading(s.Version), before(android.FirstDMAPI))
	switch target := c.releases[0]; {
	case len(readers) > 0:
		c.size(c.dm, s, readers)
	case c.o.API != 0 && c.o.API < android.FirstDMAPI:
		c.fail(DMFormat, fix{"Ship the profile inside the APK.", CompileAndEmbed}, "%s installs no .dm; that starts with %s.", target, android.Release{API: android.FirstDMAPI})
	case c.o.API != 0:
		c.fail(DMFormat, fixFormat, "%s is in format %s, which %s refuses: it reads only %s.", s.Name, s.Version, target, target.Version)
	case s.Version == codec.V010: // Gradle makes one whatever the app's minimum
		c.note(DMFormat, fixFormat, "%s is for %s, on which the app does not run.", s.Name, android.Readers(s.Version))
	default:
		c.fail(DMFormat, fixFormat, "%s is in format %s, which no version of Android reads from a .dm.", s.Name, s.Version)
	}
}

// dmSplits checks that the archive is for one APK, as ART matches it against
// the DEX files of no other.
func (c *checker) dmSplits(s *input.Stored, pairs []app.Pair) {
	pairs = slices.DeleteFunc(pairs, func(pair app.Pair) bool { return pair.Fit != app.Exact })
	for _, pair := range pairs {
		if first := pairs[0]; pair.Dex.Module != first.Dex.Module {
			c.fail(NoSuchDex, fix{"Each split APK takes a .dm of its own. Make it against that split alone.", MakeDM},
				"%s has entries for two APKs, %q and %q. %s", s.Name, first.Entry.Key, pair.Entry.Key, refusesWhole)
			c.dm.refuse(from(android.FirstStrictAPI), NoSuchDex, "the .dm is for several APKs")
			for i, d := range c.file.App.Dex {
				if d.Module != first.Dex.Module {
					c.dm.entries[i] = nil
				}
			}
			return
		}
	}
}

// dmName checks that the installer would pair the archive with an APK. The APKs
// made from a bundle have no names yet, and a pipe has none.
func (c *checker) dmName() (pairs bool) {
	var wanted []string
	for _, path := range c.file.Paths {
		if name, ext := filepath.Base(path), filepath.Ext(path); strings.EqualFold(ext, ".apk") {
			wanted = append(wanted, strings.TrimSuffix(name, ext)+".dm")
		}
	}
	if name := filepath.Base(c.o.DM.Name); len(wanted) > 0 && !slices.Contains(wanted, name) {
		c.fail(DMName, byHand(fmt.Sprintf("Rename it to %q.", wanted[0])),
			"%s does not pair with the APK: Android wants the same name up to the extension.", c.o.DM.Name)
		c.dm.refuse(always, DMName, "the .dm has the wrong name")
		return false
	}
	return true
}

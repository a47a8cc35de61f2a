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
)

// dm checks an archive that is installed beside the APK. ART pairs its entries
// with DEX files by content, and converts nothing.
func (c *checker) dm() error {
	if c.DM.Kind != input.DM {
		return fmt.Errorf(`%s is %s, not a .dm archive; "profman convert --api N -o NAME.dm" makes one`, c.DM.Name, c.DM.Kind.Noun())
	}
	c.dmName()
	blob, err := c.DM.Blob(app.DMProfileEntry)
	if err != nil {
		return err
	}
	if blob == nil {
		c.fail(NoProfile, `Make it with "profman convert --api N -o NAME.dm".`, "%s has no profile: it lacks %s.", c.DM.Name, app.DMProfileEntry)
		return nil
	}
	s := c.decode(blob)
	if s == nil {
		return nil
	}
	const fixFormat = `Each range of Android versions needs a .dm of its own. Make one with "profman convert --api N".`
	readers := slices.DeleteFunc(c.reading(s.Version), func(r android.Release) bool { return r.API < android.FirstDMAPI })
	switch target := c.releases()[0]; {
	case len(readers) > 0:
		c.size(s, readers)
	case c.API != 0 && c.API < android.FirstDMAPI:
		c.fail(DMFormat, `Ship the profile inside the APK, with "profman embed".`, "%s installs no .dm; that starts with %s.", target, android.Release{API: android.FirstDMAPI})
	case c.API != 0:
		c.fail(DMFormat, fixFormat, "%s is in format %s, which %s refuses: it reads only %s.", s.Name, s.Version, target, target.Version)
	case s.Version == codec.V010: // Gradle makes one whatever the app's minimum
		c.note(DMFormat, fixFormat, "%s is for %s, on which the app does not run.", s.Name, android.Readers(s.Version))
	default:
		c.fail(DMFormat, fixFormat, "%s is in format %s, which no version of Android reads from a .dm.", s.Name, s.Version)
	}
	pairs := c.file.App.Pair(s.Profile)
	c.fitWhole(s, pairs)
	c.dmSplits(s, pairs)
	return nil
}

// dmSplits checks that the archive is for one APK, as ART matches it against
// the DEX files of no other.
func (c *checker) dmSplits(s *input.Stored, pairs []app.Pair) {
	pairs = slices.DeleteFunc(pairs, func(pair app.Pair) bool { return pair.Fit != app.Exact })
	for _, pair := range pairs {
		if first := pairs[0]; pair.Dex.Module != first.Dex.Module {
			c.fail(NoSuchDex, `Each split APK takes a .dm of its own. Make one with "profman convert --apk SPLIT".`,
				"%s has entries for two APKs, %q and %q. %s", s.Name, first.Entry.Key, pair.Entry.Key, refusesWhole)
			return
		}
	}
}

// dmName checks that the installer would pair the archive with an APK. The APKs
// made from a bundle have no names yet, and a pipe has none.
func (c *checker) dmName() {
	var wanted []string
	for _, path := range c.file.Paths {
		if name, ext := filepath.Base(path), filepath.Ext(path); strings.EqualFold(ext, ".apk") {
			wanted = append(wanted, strings.TrimSuffix(name, ext)+".dm")
		}
	}
	if name := filepath.Base(c.DM.Name); len(wanted) > 0 && !slices.Contains(wanted, name) {
		c.fail(DMName, fmt.Sprintf("Rename it to %q.", wanted[0]),
			"%s does not pair with the APK: Android wants the same name up to the extension.", c.DM.Name)
	}
}

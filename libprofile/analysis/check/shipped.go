package check

import (
	"archive/zip"
	"bytes"
	"path"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

const fixEmbed = `To repair this file, embed its own profile again: "profman embed APP APP -o OUT".`

// shipped checks the profiles inside the app, and returns whether it has any.
func (c *checker) shipped() (found bool, err error) {
	places, forART := []string{input.APKProfileEntry}, input.ARTProfileEntry
	if c.file.Kind == input.AAB {
		places, forART = []string{input.BundleProfileEntry, input.LegacyBundleProfileEntry, input.BundleAssetProfileEntry}, "base/"+forART
	}
	// bundletool looks for each file of the pair by itself.
	prof, err := c.firstBlob(places, "")
	if err != nil {
		return false, err
	}
	profm, err := c.firstBlob(places, "m")
	if err != nil {
		return false, err
	}
	direct, err := c.file.Blob(forART)
	if err != nil {
		return false, err
	}
	if direct != nil {
		c.artProfile(direct, prof == nil)
	}
	if prof == nil {
		return direct != nil, nil
	}
	c.baseline(prof, profm)
	if c.file.Kind == input.AAB {
		return true, c.bundleCopies(prof)
	}
	if c.DM == nil && direct == nil {
		c.installer()
	}
	return true, nil
}

// noProfile reports an app that has nothing at place, where its profile belongs.
func (c *checker) noProfile(place string) {
	if archive := c.file.App.Archive; archive != nil {
		for _, f := range archive.File {
			if path.Base(f.Name) == path.Base(place) {
				c.fail(NoProfile, `Have the build put it in that place, or extract it and use "profman embed".`,
					"%s has no profile: it lacks %s. Nothing reads the one at %s.", c.file.Name, place, f.Name)
				return
			}
		}
	}
	c.fail(NoProfile, `Put rules in src/main/baseline-prof.txt and build a release variant, or use "profman compile" and "profman embed".`,
		"%s has no profile: it lacks %s.", c.file.Name, place)
}

func (c *checker) firstBlob(places []string, suffix string) (*input.Blob, error) {
	for _, place := range places {
		if blob, err := c.file.Blob(place + suffix); blob != nil || err != nil {
			return blob, err
		}
	}
	return nil, nil
}

// deflated reports whether profileinstaller would fail to open a blob. How a
// bundle holds its files has no bearing on the APKs made from it.
func (c *checker) deflated(blob *input.Blob) bool {
	return c.file.Kind != input.AAB && blob.Entry.Method != zip.Store
}

// baseline checks the pair of files that profileinstaller converts on the device.
func (c *checker) baseline(prof, profm *input.Blob) {
	if c.deflated(prof) {
		c.fail(DeflatedProfile, `Whatever repacked the APK must store it uncompressed. `+fixEmbed,
			"%s is deflated, so profileinstaller cannot open it and installs nothing.", prof.Name)
	}
	s := c.decode(prof)
	if s == nil {
		return
	}
	if s.Version != codec.V010 {
		c.fail(WrongFormat, fixEmbed, "%s is in format %s, but profileinstaller takes only %s, whatever the device.", s.Name, s.Version, codec.V010)
	}
	if n := s.Profile.Counts().Caches; n > 0 {
		c.fail(InlineCaches, fixEmbed, "%s holds inline caches (%d). profileinstaller discards them, and then fails on Android 8.1 to 11.", s.Name, n)
	}
	pairs := c.file.App.Pair(s.Profile)
	c.fit(s, pairs, ignoresEntry)
	c.keys(s, pairs)
	c.profm(s, pairs, profm)
	c.size(s, c.releases())
}

// keys reports the entries that fit a DEX file by content but do not name it.
// profileinstaller puts the installed APK's name before a bare key, and leaves
// any other key as it is.
func (c *checker) keys(s *input.Stored, pairs []app.Pair) {
	for _, pair := range pairs {
		// The build decides how a feature module's files are numbered.
		if pair.Fit != app.Exact || pair.Dex.Module != "" {
			continue
		}
		if key, name := pair.Entry.Key, pair.Dex.Name; key != profile.Key(name) && key != profile.JoinKey(app.BaseAPK, name, "!") {
			c.fail(WrongKey, fixEmbed, "%s lists %s under the key %q, which names no such file on a device. %s", s.Name, name, key, ignoresEntry)
			c.Entries[slices.Index(c.file.App.Dex, pair.Dex)] = nil
		}
	}
}

// artProfile checks the profile that ART reads by itself, in its own format.
func (c *checker) artProfile(blob *input.Blob, alone bool) {
	s := c.decode(blob)
	if s == nil {
		return
	}
	switch readers := c.reading(s.Version); {
	case s.Version != codec.V015:
		c.fail(WrongFormat, `Make it with "profman convert --api 34".`, "%s is in format %s, but ART reads it without converting, and needs %s.", s.Name, s.Version, codec.V015)
	case alone && len(readers) == 0:
		c.fail(WrongFormat, fixEmbed, "%s is the only profile, and %s cannot read its format, %s.", s.Name, c.releases()[0], s.Version)
	default:
		c.size(s, readers)
	}
	c.fitWhole(s, c.file.App.Pair(s.Profile))
}

// bundleCopies compares the profile in a bundle's metadata with the one in its assets.
func (c *checker) bundleCopies(prof *input.Blob) error {
	asset, err := c.file.Blob(input.BundleAssetProfileEntry)
	switch {
	case asset == nil:
	case asset.Entry == prof.Entry:
		c.note(BundleAssetOnly, fixEmbed, "%s is only among the assets, which bundletool deflates unless the bundle's configuration exempts them.", prof.Name)
	case !bytes.Equal(canonical(prof.Data), canonical(asset.Data)):
		c.fail(BundleConflict, `Delete the copy under the module's assets, or replace both with "profman embed".`,
			"%s differs from %s, so which one users get depends on the tool that makes the APKs.", prof.Name, asset.Entry.Name)
	}
	return err
}

// canonical evens out compression and the order of DEX files.
func canonical(data []byte) []byte {
	p, version, err := codec.Decode(data)
	if err != nil {
		return data
	}
	convert.SortByKey(p)
	if encoded, err := convert.Encode(p, version, codec.AppLimitCurrent); err == nil {
		return encoded
	}
	return data
}

// installer notes an APK that has nothing to install its profile with.
func (c *checker) installer() {
	// The library's manifest names these, so R8 keeps their names.
	entryPoints := []string{"Landroidx/profileinstaller/ProfileInstallerInitializer;", "Landroidx/profileinstaller/ProfileInstallReceiver;"}
	for _, d := range c.file.App.Dex {
		file, _ := d.Load() // it is loaded already
		for _, class := range entryPoints {
			if _, ok := file.FindType(class); ok {
				return
			}
		}
	}
	c.note(NoInstaller, "To have it take effect elsewhere, depend on androidx.profileinstaller, or install a .dm with the APK.",
		"The app lacks the profileinstaller library, so its profile takes effect only from a store that extracts it, as Google Play does.")
}

package check

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// findProfiles checks each profile that goes with the app, and fills in c.sources.
func (c *checker) findProfiles() error {
	if c.banned(); c.duplicates() {
		return nil // and which of two entries to read is anyone's guess
	}
	if c.system {
		return c.systemProfiles()
	}
	if err := c.shipped(); err != nil {
		return err
	}
	if c.o.DM != nil {
		if err := c.checkDM(); err != nil {
			return err
		}
	}
	switch places := c.file.Kind.ProfileEntries(); {
	case c.store == nil && c.artProfile != nil:
		c.artProfileAlone()
	case c.store != nil || c.dm != nil:
	case places != nil:
		c.noProfile(places[0])
	case len(c.o.Rules) == 0 && len(c.o.Startup) == 0:
		return fmt.Errorf("%s is %s, which cannot hold a profile, and %w", c.App, c.file.Kind.Noun(), ErrNoRules)
	}
	return nil
}

// shipped checks the profiles inside the app.
func (c *checker) shipped() error {
	places, forART := []string{input.APKProfileEntry}, input.ARTProfileEntry
	if c.file.Kind == input.AAB {
		places, forART = []string{input.BundleProfileEntry, input.LegacyBundleProfileEntry, input.BundleAssetProfileEntry}, "base/"+forART
	}
	// bundletool looks for each file of the pair by itself.
	prof, err := c.firstBlob(places, "")
	if err != nil {
		return err
	}
	profm, err := c.firstBlob(places, "m")
	if err != nil {
		return err
	}
	direct, err := c.file.Blob(forART)
	if err != nil {
		return err
	}
	if direct != nil {
		c.checkARTProfile(direct)
	}
	if prof == nil {
		return nil
	}
	c.baseline(prof, profm)
	if fault := c.installerFault(); fault != nil {
		c.installer.refusals = append(c.installer.refusals, fault.refusal)
	}
	if c.file.Kind == input.AAB {
		return c.bundleCopies(prof)
	}
	return nil
}

// noProfile reports an app that has nothing at place, where its profile belongs.
func (c *checker) noProfile(place string) {
	if archive := c.file.App.Archive; archive != nil {
		for _, f := range archive.File {
			if path.Base(f.Name) == path.Base(place) {
				c.fail(NoProfile, byHand("Have the build put it in that place, or extract it and embed it."),
					"%s has no profile: it lacks %s. Nothing reads the one at %s.", c.file.Name, place, f.Name)
				return
			}
		}
	}
	c.fail(NoProfile, fix{"Put rules in src/main/baseline-prof.txt and build a release variant, or add a profile to this file.", CompileAndEmbed},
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

// baseline checks the pair of files that a store, or profileinstaller on the
// device, converts.
func (c *checker) baseline(prof, profm *input.Blob) {
	if c.deflated(prof) {
		c.fail(DeflatedProfile, fixStore, "%s is deflated, so profileinstaller cannot open it and installs nothing.", prof.Name)
	}
	way := new(source)
	s := c.decode(way, prof)
	var pairs []app.Pair
	if s != nil {
		pairs = c.file.App.Pair(s.Profile)
		c.baselineContent(way, s, pairs)
	}
	c.store, c.installer = way.as(ViaStore), way.as(ViaInstaller)
	c.store.refuse(before(android.FirstDMAPI), DMFormat, "a store cannot deliver it")
	if s == nil {
		return
	}
	c.store.refuseMisfits(from(android.FirstStrictAPI), c.withoutAbsentFeatures(pairs))
	c.installer.refuseMisfits(never, pairs)
	if c.deflated(prof) {
		c.installer.refuse(always, DeflatedProfile, "the profile is deflated")
	}
	if n := s.Profile.Counts().Caches; n > 0 {
		c.fail(InlineCaches, fixEmbed, "%s holds inline caches (%d). profileinstaller discards them, and then fails on Android 8.1 to 11.", s.Name, n)
		c.installer.refuse(func(r android.Release) bool { return !r.InstallerTakesCaches() }, InlineCaches, "the profile has inline caches")
	}
	c.profm(s, pairs, profm)
}

func (c *checker) baselineContent(way *source, s *input.Stored, pairs []app.Pair) {
	if s.Version != codec.V010 {
		c.fail(WrongFormat, fixEmbed, "%s is in format %s, but profileinstaller takes only %s, whatever the device.", s.Name, s.Version, codec.V010)
		way.refuse(always, WrongFormat, "the profile is in format %s", s.Version)
	}
	present := c.withoutAbsentFeatures(pairs)
	if n := len(pairs) - len(present); n > 0 {
		c.note(NoSuchDex, byHand("Such entries are usually for feature modules. To check those too, name the AAB."),
			"%s has entries for dex files that are not here (%d). Android ignores them, and the rest fits.", s.Name, n)
	}
	way.entries = c.fit(s, present, ignoresEntry)
	for _, pair := range pairs {
		// profileinstaller puts the installed APK's name before a bare key, and leaves any other as it is.
		if key := pair.Entry.Key; pair.Fit == app.Exact && pair.Dex.Module == "" &&
			key != profile.Key(pair.Dex.Name) && key != profile.JoinKey(app.BaseAPK, pair.Dex.Name, "!") {
			c.wrongKey(way, s, pair, fixEmbed)
		}
	}
	c.dropFeatures(way)
	c.size(way, s, c.releases)
}

// withoutAbsentFeatures leaves out the entries for DEX files that a base APK
// lacks, if all the others fit. A bundle has every module, so it lacks none.
func (c *checker) withoutAbsentFeatures(pairs []app.Pair) []app.Pair {
	present := slices.DeleteFunc(slices.Clone(pairs), func(pair app.Pair) bool { return pair.Fit == app.Missing })
	if c.file.Kind == input.AAB || len(present) == 0 || slices.ContainsFunc(present, func(pair app.Pair) bool { return pair.Fit == app.Stale }) {
		return pairs
	}
	return present
}

// dropFeatures takes the entries for feature modules out of the base's profile,
// as ART keeps a profile for each APK.
func (c *checker) dropFeatures(way *source) {
	var modules []string
	for i, d := range c.file.App.Dex {
		if d.Module != "" && way.entries[i] != nil {
			way.entries[i], modules = nil, append(modules, d.Module)
		}
	}
	if modules != nil {
		if !way.hasEntries() {
			way.refuse(always, FeatureModuleCode, "the profile has only feature code")
		}
		c.note(FeatureModuleCode, byHand("Keep start-up code in the base module, or install a .dm with each split."),
			"The base's profile has entries for code in %s. Each split needs a profile of its own, so that code is not compiled.", strings.Join(slices.Compact(modules), ", "))
	}
}

// bundleCopies compares the profile in a bundle's metadata with the one in its assets.
func (c *checker) bundleCopies(prof *input.Blob) error {
	asset, err := c.file.Blob(input.BundleAssetProfileEntry)
	switch {
	case asset == nil:
	case asset.Entry == prof.Entry:
		c.note(BundleAssetOnly, fixEmbed, "%s is only among the assets, which bundletool deflates unless the bundle's configuration exempts them.", prof.Name)
	case !bytes.Equal(canonical(prof.Data), canonical(asset.Data)):
		c.fail(BundleConflict, fix{"Delete the copy under the module's assets, or embed the profile again, which replaces both.", Embed},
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

package check

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
)

// installerFault is why profileinstaller does not do its job on some releases.
type installerFault struct {
	refusal
	note     Finding
	absent   bool // the app lacks the library
	harmless bool // ART's own copy of the profile serves all those releases
}

// installerFault returns nil if the library does its job on every release that is judged.
func (c *checker) installerFault() *installerFault {
	// ART's own copy of the profile serves the latest releases without the library.
	when, until := "", 0
	if c.artProfile.worksOn(android.Release{API: android.LatestAPI}) {
		when, until = "before "+android.Release{API: android.FirstEmbeddedAPI}.String()+" ", android.FirstEmbeddedAPI-1
	}
	onlyStore := "so " + when + "its profile takes effect only from a store that extracts it, as Google Play does."
	if !c.hasInstaller() {
		return &installerFault{refusal{NoInstaller, "no profileinstaller", always}, finding(NoInstaller,
			byHand("To have it take effect elsewhere, depend on androidx.profileinstaller, or install a .dm with the APK."),
			"The app lacks the profileinstaller library, %s", onlyStore), true, false}
	}
	if c.hasManifest && !c.manifest.StartsInstaller {
		return &installerFault{refusal: refusal{NoInstaller, "profileinstaller is not started", always}, note: finding(NoInstaller,
			byHand("Keep ProfileInstallerInitializer under androidx.startup's provider, unless the app calls ProfileInstaller.writeProfile itself."),
			"The manifest does not start profileinstaller, %s", onlyStore)}
	}
	version := c.installerVersion()
	last := android.InstallerLastAPI(version)
	if last == 0 || c.releases[len(c.releases)-1].API <= last {
		return nil
	}
	return &installerFault{harmless: last == until, refusal: refusal{InstallerTooOld, "profileinstaller " + version + " is too old", from(last + 1)}, note: finding(InstallerTooOld,
		byHand("Depend on androidx.profileinstaller 1.4.0 or later."),
		"On %s, profileinstaller %s installs nothing, so a sideloaded app is not compiled there.", android.Span(last+1, until), version)}
}

func (c *checker) hasInstaller() bool {
	files, _ := c.build.Dex() // they are loaded already
	return slices.ContainsFunc(files, func(file *dex.File) bool {
		// The library's manifest names these, so R8 keeps their names.
		_, initializer := file.FindType("Landroidx/profileinstaller/ProfileInstallerInitializer;")
		_, receiver := file.FindType("Landroidx/profileinstaller/ProfileInstallReceiver;")
		return initializer || receiver
	})
}

// installerVersion returns "" if the app does not say.
func (c *checker) installerVersion() string {
	const longest = 64
	entry := android.InstallerVersionEntry
	if c.file.Kind == input.AAB {
		entry = "base/root/" + entry
	}
	if blob, _ := c.file.Blob(entry); blob != nil && len(blob.Data) <= longest {
		return strings.TrimSpace(string(blob.Data))
	}
	return ""
}

package cli

import (
	"fmt"
	"testing"

	"github.com/artprof/artprof/internal/testdevice"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/libprofile/manifest"
)

func TestDeviceInstallSplits(t *testing.T) {
	for _, api := range []int{30, 33, 34, 36} {
		t.Run(fmt.Sprint(api), func(t *testing.T) {
			d := newDesk(t, &testdevice.Device{API: api})
			d.preinstall(tideAPK(tideManifest, nil))
			for name, data := range tideSplits(tideManifest, "maps") {
				d.write("splits/"+name, data)
			}
			stdout := d.succeeds("install", d.path("splits"), "--profile", d.write("rules.txt", []byte(mainRule+berthRule+chartRule)))
			d.contains(stdout, "Compiled with the profile from rules.txt: 3 methods, 0 classes (speed-profile)\n")
			d.equal("compiled in the base", d.compiled(""), 2)
			d.equal("compiled in the feature", d.compiled("maps"), 1)
			d.contains(d.succeeds("status", "tide.app"), "with the profile in its .dm")

			d.contains(d.succeeds("install", d.path("splits"), "--no-profile"), "It has no profile, and is not compiled (verify)\n")
			d.equal("compiled without a profile", d.compiled("")+d.compiled("maps"), 0)
			d.unharmed()
		})
	}
}

func TestDeviceInstallShippedProfile(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, LazyInstall: true})
	apk := d.write("app.apk", tideAPK(tideManifest, map[string][]byte{"assets/dexopt/baseline.prof": d.compile(mainRule+dialRule, "shipped.prof")}))
	var result device.Installed
	d.decode(d.succeeds("install", apk, "--json"), &result)
	d.equal("verdict", result.Status.Verdict, device.WithProfile)
	d.equal("methods", result.Methods, 2)
	d.equal("compiled", d.compiled(""), 2)
}

func TestDeviceInstallRefusals(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36})
	apk, rules := d.write("app.apk", tideAPK(tideManifest, nil)), d.write("rules.txt", []byte(mainRule))
	d.compile(mainRule, "app.prof")
	d.refuses("ships no profile; name one with --profile", "install", apk)
	d.refuses("is not for this build", "install", "--profile", d.path("app.prof"),
		d.write("v2.apk", testdevice.APK(tideManifest, testdevice.Entries("../../../conformance/app/app-v2.apk"))))
	d.refuses("which a device cannot install", "install", "../../../conformance/obfuscated/app.aab")
	d.refuses("sets android:useEmbeddedDex", "install", "--profile", rules,
		d.write("embedded.apk", tideAPK(manifest.Manifest{Package: "tide.app", UseEmbeddedDex: true}, nil)))
	d.equal("commands for bad inputs", len(d.phone.Ran("")), 0)

	d.preinstall(tideAPK(manifest.Manifest{Package: "tide.app", VersionCode: 9}, nil))
	d.refuses(`higher version code, so this build cannot replace it; "adb uninstall`, "install", apk, "--profile", rules)
	d.refuses("higher version code", "measure", apk, "--profile", rules)
	d.unharmed()
}

// Both "adb install" and "pm compile" say Success here.
func TestDeviceInstallWantsProof(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, LazyInstall: true, Faults: []testdevice.Fault{{Text: "package compile", Answer: "Success"}}})
	d.refuses(`base.apk should be compiled with rules.txt, but the device reports "run-from-apk"`,
		"install", d.write("app.apk", tideAPK(tideManifest, nil)), "--profile", d.write("rules.txt", []byte(mainRule)))
}

func TestDeviceInstallReportsARefusedProfile(t *testing.T) {
	// The device claims an API level whose format it does not read.
	d := newDesk(t, &testdevice.Device{API: 36, Faults: []testdevice.Fault{{Text: "ro.build.version.sdk", Answer: "30"}}})
	d.refuses("installed the app but refused its profile",
		"install", d.write("app.apk", tideAPK(tideManifest, nil)), "--profile", d.write("rules.txt", []byte(mainRule)))
}

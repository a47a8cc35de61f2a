package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/testdevice"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/profman/internal/render"
)

func (d *desk) recordArgs(flags ...string) []string {
	return append([]string{"record", "tide.app", "-o", d.path("out.txt")}, flags...)
}

// recordsOnce checks the rules of a recording of one round.
func (d *desk) recordsOnce(want string, flags ...string) {
	d.Helper()
	d.succeeds(d.recordArgs(append(flags, "--max-rounds", "1")...)...)
	d.equal("rules", string(d.read("out.txt")), want)
}

// refusesToRecord also checks that the output stays as it was.
func (d *desk) refusesToRecord(want string, flags ...string) {
	d.Helper()
	d.write("out.txt", []byte(dialRule))
	d.refuses(want, d.recordArgs(flags...)...)
	d.equal("the output after a failure", string(d.read("out.txt")), dialRule)
}

func TestDeviceRecord(t *testing.T) {
	for name, c := range map[string]struct {
		phone    *testdevice.Device
		manifest manifest.Manifest
	}{
		"11 with root":                {&testdevice.Device{API: 30, Root: true}, tideManifest},
		"13":                          {&testdevice.Device{API: 33, ART: art13}, installerManifest},
		"14":                          {&testdevice.Device{API: 34, ART: art14}, installerManifest},
		"16 without profileinstaller": {&testdevice.Device{API: 36, ART: art16}, tideManifest},
	} {
		t.Run(name, func(t *testing.T) {
			c.phone.ServiceRuns = "PLtide/core/Units;->toFathoms(I)I"
			c.phone.Runs = func(launch int) string {
				if launch == 1 {
					return chartRule // in the feature, and only at the second launch
				}
				return "Ltide/app/Main;\nSLtide/app/Main;->main([Ljava/lang/String;)V\n" +
					"HPLtide/app/Station;->sample(Ltide/core/BaseGauge;)I+Ltide/core/FloatGauge;"
			}
			d := newDesk(t, c.phone)
			d.phone.Preinstall(tideSplits(c.manifest, "maps"))
			if c.phone.API != 33 {
				d.phone.Gather(berthRule + dialRule)
			}
			d.contains(d.succeeds(d.recordArgs()...), "\nWrote out.txt: 4 methods, 1 class; stable after 4 rounds\n")
			d.equal("rules", string(d.read("out.txt")), "Ltide/app/Main;\nHSLtide/app/Main;->main([Ljava/lang/String;)V\n"+
				"HPLtide/app/Station;->sample(Ltide/core/BaseGauge;)I\nPLtide/core/Units;->toFathoms(I)I\n"+chartRule)
			d.unharmed()
			d.equal("compiled afterwards", d.compiled(""), 0)
			d.equal("restarts of adbd", len(d.phone.Ran("adbd")), 0)
		})
	}
}

func TestDeviceRecordNeedsConsentForRoot(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 30, Behaviour: testdevice.Behaviour{Runs: always(mainRule)}})
	d.preinstall(tideAPK(tideManifest, nil))
	d.refusesToRecord("only root can read an app's profile; use Android 13 or later, or add --root")
	d.equal("restarts of adbd", len(d.phone.Ran("adbd")), 0)
	d.refusesToRecord("the device refuses root", "--root")

	d.phone.Do(func() { d.phone.CanRoot = true })
	d.recordsOnce(mainRule, "--root")
	d.phone.Do(func() { d.equal("root afterwards", d.phone.Root, false) })
}

func TestDeviceRecordNeedsConsentToErase(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 33, ART: art13, Behaviour: testdevice.Behaviour{Runs: always(mainRule)}})
	apk := tideAPK(installerManifest, nil)
	d.preinstall(apk)
	d.phone.Gather(berthRule)
	d.refusesToRecord("only installing it again resets that")
	d.recordsOnce(mainRule+berthRule, "--keep")
	d.succeeds("install", d.write("app.apk", apk), "--no-profile")
	d.recordsOnce(mainRule)
	d.unharmed()

	d.phone.Gather(berthRule)
	d.recordsOnce(mainRule, "--erase-data")
	d.equal("uninstalls", len(d.phone.Ran("pm uninstall")), 1)
}

func TestDeviceRecordKeepsOldProfilesOut(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Behaviour: testdevice.Behaviour{Runs: always(mainRule)}})
	profiles := map[string][]byte{
		"assets/dexopt/baseline.prof":      d.compile(berthRule, "shipped.prof"),
		"assets/art-profile/baseline.prof": d.compile(chartRule, "embedded.prof", "--api", "36"),
	}
	apk := tideAPK(installerManifest, profiles)
	d.preinstall(apk)
	d.refusesToRecord(`was installed with a profile, whose rules outlive a reset and would pass for recorded ones; "profman device install APP --no-profile"`)
	d.equal("compiled after the refusal", d.compiled(""), 1)
	d.equal("resets before the refusal", len(d.phone.Ran("pm art clear")), 0)

	d.succeeds("install", d.write("app.apk", apk), "--no-profile")
	d.recordsOnce(mainRule)
	d.unharmed()

	deaf := installerManifest
	deaf.InstallerReceiver = false
	d.succeeds("install", d.write("app.apk", tideAPK(deaf, profiles)), "--no-profile")
	d.refusesToRecord("would add the profile that it ships to the recording")
}

func TestDeviceRecordOriginalNames(t *testing.T) {
	const folder = "../../../conformance/obfuscated/"
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Behaviour: testdevice.Behaviour{Runs: always("Lo/c;\nSLo/c;->c()V")}})
	d.preinstall(testdevice.APK(tideManifest, testdevice.Entries(folder+"app.apk")))
	d.refusesToRecord("tide.app is obfuscated")
	d.refusesToRecord("another build", "--mapping", folder+"mapping-v2.txt")
	d.equal("changes before a refusal", len(d.phone.Ran("cmd package compile")), 0)
	// R8 merged Labels into Kettle.
	d.recordsOnce("Ltea/Kettle;\nHSLtea/Kettle;->whistle()V\nLtea/Labels;\n", "--mapping", folder+"mapping.txt")
	d.recordsOnce("Lo/c;\nHSLo/c;->c()V\n", "--keep-obfuscated")
}

func TestDeviceRecordWithAMappingThatIsNotNeeded(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Behaviour: testdevice.Behaviour{Runs: always(mainRule)}})
	d.preinstall(tideAPK(tideManifest, nil))
	d.recordsOnce(mainRule, "--mapping", "../../../conformance/obfuscated/mapping.txt")
}

// person uses the app, and then presses Enter.
type person func()

func (p person) Read(line []byte) (int, error) {
	p()
	return copy(line, "\n"), nil
}

func TestDeviceRecordByHand(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Behaviour: testdevice.Behaviour{Runs: always(mainRule)}})
	d.preinstall(tideAPK(tideManifest, nil))
	_, stderr := d.run(2, d.recordArgs("--manual")...)
	d.contains(stderr, "--manual waits for Enter, but standard input gave none")

	d.stdin = person(func() { d.phone.Use(chartRule) })
	stdout, stderr := d.run(0, d.recordArgs("--manual", "--startup-out", d.path("startup.txt"))...)
	d.equal("prompts", strings.Count(stderr, "press Enter"), 1)
	d.equal("report", stdout, "Recorded tide.app on Stand-in, Android 16 (API 36)\n"+
		"Wrote out.txt: 2 methods, 0 classes; from 1 round\nWrote startup.txt: 1 method, 0 classes; stable after 3 rounds\n")
	d.equal("baseline", string(d.read("out.txt")), mainRule+chartRule)
	d.equal("startup", string(d.read("startup.txt")), mainRule)
}

func TestDeviceRecordRunsAJourney(t *testing.T) {
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip(err)
	}
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Behaviour: testdevice.Behaviour{Runs: func(launch int) string {
		return []string{mainRule, berthRule}[launch%2]
	}}})
	d.preinstall(tideAPK(tideManifest, nil))
	stdout, stderr := d.run(0, d.recordArgs("--run", "echo on $ANDROID_SERIAL", "--max-rounds", "2", "--json")...)
	d.equal("the journey's output", stderr, strings.Repeat(fmt.Sprintf("on %s\n", d.phone.Serial), 2))
	var report render.Recorded
	d.decode(stdout, &report)
	d.equal("rounds", report.Baseline.Rounds, 2)
	d.equal("stable", report.Baseline.Stable, false)

	d.refusesToRecord("the command of --run failed: exit status 3", "--run", "exit 3")
	d.refusesToRecord("the journey took more than 10ms", "--run", "exec sleep 600", "--timeout", "10ms")
	d.unharmed()
}

func TestDeviceRecordFailures(t *testing.T) {
	type behaviour = testdevice.Behaviour
	runs := behaviour{Runs: always(mainRule)}
	for name, c := range map[string]struct {
		behaviour behaviour
		manifest  manifest.Manifest
		fault     testdevice.Fault
		want      string
	}{
		"debuggable":      {manifest: manifest.Manifest{Package: "tide.app", Debuggable: true}, want: "sets android:debuggable"},
		"missing":         {manifest: manifest.Manifest{Package: "tide.other"}, want: "tide.app is not installed"},
		"no launcher":     {manifest: manifest.Manifest{Package: "tide.app"}, want: "no activity that a launcher shows; name"},
		"no way to flush": {manifest: tideManifest, want: "nothing can make tide.app save its profile"},
		"old library":     {behaviour: behaviour{OldInstaller: true}, manifest: installerManifest, want: "would not save its profile"},
		"crash":           {behaviour: behaviour{Crashes: true}, manifest: installerManifest, want: "is not running after its launch"},
		"a service left":  {behaviour: behaviour{Crashes: true, ServiceRuns: mainRule}, manifest: installerManifest, want: "is not running after its launch"},
		"empty dump":      {manifest: installerManifest, want: "recorded nothing for tide.app in 3 launches"},
		"failure, exit 0": {runs, installerManifest, testdevice.Fault{Text: "-m speed-profile", Answer: "Failure"}, "-m speed-profile tide.app answered: Failure"},
		"dump fails":      {runs, installerManifest, testdevice.Fault{Text: "dump-profiles", Skip: 2, Answer: "Error: no room"}, "answered: Error: no room"},
		"reset fails":     {runs, installerManifest, testdevice.Fault{Text: "art clear", Answer: "Error: busy"}, "answered: Error: busy"},
	} {
		t.Run(name, func(t *testing.T) {
			phone := &testdevice.Device{API: 34, ART: art14, Behaviour: c.behaviour}
			if c.fault.Text != "" {
				phone.Faults = append(phone.Faults, c.fault)
			}
			d := newDesk(t, phone)
			d.preinstall(tideAPK(c.manifest, nil))
			d.refusesToRecord(c.want)
			d.unharmed()
		})
	}
}

func TestDeviceRecordAnActivityInItsOwnProcess(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Behaviour: testdevice.Behaviour{Runs: always(mainRule), ActivityProcess: ":ui"}})
	d.preinstall(tideAPK(tideManifest, nil))
	d.recordsOnce(mainRule)
}

func TestDeviceRecordWantsAFrame(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Locked: true, Behaviour: testdevice.Behaviour{
		Runs: always(mainRule), Report: always("Status: ok\nLaunchState: UNKNOWN (0)"),
	}})
	d.preinstall(tideAPK(tideManifest, nil))
	d.refusesToRecord("drew no frame; unlock the device")
	// A launch without a time is no fault by itself.
	d.phone.Do(func() { d.phone.Locked = false })
	d.recordsOnce(mainRule)
}

// Half a dump is well-formed, and Debian's adb exits 0 after it.
func TestDeviceRecordUnplugged(t *testing.T) {
	d := newDesk(t, &testdevice.Device{
		API: 36, ART: art16, Behaviour: testdevice.Behaviour{Runs: always(mainRule + berthRule + chartRule + dialRule)},
		Faults: []testdevice.Fault{{Text: "cat ", Skip: 2, Unplug: true}},
	})
	d.preinstall(tideAPK(tideManifest, nil))
	d.write("out.txt", []byte(dialRule))
	_, stderr := d.run(2, d.recordArgs("--max-rounds", "1")...)
	d.contains(stderr, "warning: could not clean up")
	d.contains(stderr, "\nprofman device record: the connection to device "+d.phone.Serial+" was lost; check the cable")
	d.equal("the output", string(d.read("out.txt")), dialRule)
}

// The signal that ends the journey's shell is no failure of its own to report.
func TestDeviceRecordInterruptedJourney(t *testing.T) {
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	output, toOutput := io.Pipe()
	defer output.Close()
	go func() {
		output.Read(make([]byte, 100))
		interrupt()
	}()
	cmd := new(cobra.Command)
	cmd.SetErr(toOutput)
	o := deviceRecordOptions{command: "echo started; exec sleep 600", journeyTimeout: time.Hour}
	if err := o.journey(cmd, "")(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

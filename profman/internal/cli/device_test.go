package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/testdevice"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/libprofile/manifest"
)

// Rules for the example app. Chart and Dial are in its second dex file.
const (
	mainRule  = "HSPLtide/app/Main;->main([Ljava/lang/String;)V\n"
	berthRule = "HSPLtide/app/Station;->berth()I\n"
	chartRule = "HPLtide/ui/Chart;->accept(I)V\n"
	dialRule  = "HPLtide/ui/Dial;->width()I\n"
)

// Version codes of the ART module.
const art13, art14, art15, art16 = 331813010, 340090000, 351011240, 360729160

var (
	tideManifest = manifest.Manifest{Package: "tide.app", Launcher: "tide.app.Main"}
	// installerManifest is that of the app with profileinstaller.
	installerManifest = manifest.Manifest{Package: "tide.app", Launcher: "tide.app.Main", InstallerReceiver: true, StartsInstaller: true}
)

func tideAPK(m manifest.Manifest, more map[string][]byte) []byte {
	files := testdevice.Entries("../../../conformance/app/app.apk")
	maps.Copy(files, more)
	return testdevice.APK(m, files)
}

// tideSplits returns the example app as a base, a feature and a split without code.
func tideSplits(m manifest.Manifest, feature string) map[string][]byte {
	dex := testdevice.Entries("../../../conformance/app/app.apk")
	return map[string][]byte{
		"base.apk":    testdevice.APK(m, map[string][]byte{"classes.dex": dex["classes.dex"]}),
		"feature.apk": testdevice.APK(manifest.Manifest{Package: m.Package, Split: feature}, map[string][]byte{"classes.dex": dex["classes2.dex"]}),
		"en.apk":      testdevice.APK(manifest.Manifest{Package: m.Package, Split: "config.en"}, nil),
	}
}

func always(rules string) func(int) string { return func(int) string { return rules } }

// desk is a computer with a folder, an adb server and a stand-in phone.
type desk struct {
	*testing.T
	server *testdevice.Server
	phone  *testdevice.Device
	folder string
	stdin  io.Reader
}

// newDesk makes t parallel. phone may be nil.
func newDesk(t *testing.T, phone *testdevice.Device) *desk {
	t.Parallel()
	d := &desk{T: t, server: testdevice.StartServer(t), phone: phone, folder: t.TempDir(), stdin: strings.NewReader("")}
	if phone != nil {
		d.server.Plug(phone)
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.folder, name) }

func (d *desk) write(name string, data []byte) string {
	d.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(d.path(name)), 0o755), os.WriteFile(d.path(name), data, 0o644)); err != nil {
		d.Fatal(err)
	}
	return d.path(name)
}

func (d *desk) read(name string) []byte {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	if err != nil {
		d.Fatal(err)
	}
	return data
}

func (d *desk) preinstall(apk []byte) { d.phone.Preinstall(map[string][]byte{"base.apk": apk}) }

// host has the desk's adb, and the phone's clock in place of real pauses.
func (d *desk) host() deviceHost {
	return deviceHost{
		findADB: func() (device.Program, error) { return device.Program{Path: d.server.ADB, Env: d.server.Env}, nil },
		sleep: func(ctx context.Context, pause time.Duration) error {
			if pause < time.Second {
				time.Sleep(pause) // a poll may be waiting for the real adb to reconnect
			}
			return d.phone.Sleep(ctx, pause)
		},
	}
}

// run runs "profman device". What it returns has no folder in it.
func (d *desk) run(wantCode int, args ...string) (stdout, stderr string) {
	d.Helper()
	root := &cobra.Command{Use: "profman"}
	root.SetIn(d.stdin)
	root.AddCommand(compileCommand(), deviceCommand(d.host()))
	if args[0] != "compile" {
		args = append([]string{"device"}, args...)
	}
	var out, errs bytes.Buffer
	if code := cmdline.Run(root, args, &out, &errs); code != wantCode {
		d.Fatalf("%q exits %d, not %d:\n%s%s", args, code, wantCode, &out, &errs)
	}
	local := strings.NewReplacer(d.folder+string(filepath.Separator), "")
	return local.Replace(out.String()), local.Replace(errs.String())
}

// succeeds returns the output of a command that must have nothing to warn of.
func (d *desk) succeeds(args ...string) string {
	d.Helper()
	stdout, stderr := d.run(0, args...)
	d.equal("stderr", stderr, "")
	return stdout
}

// refuses runs a command that must fail with one line, which holds want.
func (d *desk) refuses(want string, args ...string) {
	d.Helper()
	if stdout, stderr := d.run(2, args...); stdout != "" || !strings.Contains(stderr, want) || strings.Count(stderr, "\n") != 1 {
		d.Errorf("%q: want one line with %q, got:\n%s%s", args, want, stdout, stderr)
	}
}

func (d *desk) decode(text string, into any) {
	d.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		d.Fatal(err)
	}
}

func (d *desk) equal(what string, got, want any) {
	d.Helper()
	if got != want {
		d.Errorf("%s:\n%v\nwant:\n%v", what, got, want)
	}
}

func (d *desk) contains(text, want string) {
	d.Helper()
	if !strings.Contains(text, want) {
		d.Errorf("want %q in:\n%s", want, text)
	}
}

// compiled returns how many methods the phone has compiled in an APK.
func (d *desk) compiled(split string) (methods int) {
	d.phone.Do(func() {
		for _, part := range d.phone.App.Parts {
			if part.Split == split {
				methods = part.Compiled
			}
		}
	})
	return methods
}

// unharmed checks that the owner has their data, and nothing of ours.
func (d *desk) unharmed() {
	d.Helper()
	d.phone.Do(func() {
		d.equal("the app's data", d.phone.App.Data, testdevice.OwnersData)
		d.equal("the skip file", d.phone.App.SkipFile, false)
		d.equal("files left behind", len(d.phone.Files), 0)
	})
}

// compile returns what "profman compile" makes of rules for the example app.
func (d *desk) compile(rules, output string, flags ...string) []byte {
	d.Helper()
	d.run(0, append([]string{"compile", d.write("compiled.txt", []byte(rules)), "--apk", "../../../conformance/app/app.apk", "-o", d.path(output)}, flags...)...)
	return d.read(output)
}

func TestDeviceIsPicked(t *testing.T) {
	d := newDesk(t, nil)
	d.refuses("adb sees no device; plug in", "status", "tide.app")

	locked := d.server.Plug(&testdevice.Device{API: 36, Unauthorized: true})
	d.refuses("has not authorised this computer; unlock it", "status", "tide.app")

	old := d.server.Plug(&testdevice.Device{API: 27})
	d.refuses("adb sees 2 devices", "status", "tide.app")
	d.refuses("has not authorised", "status", "tide.app", "-s", locked.Serial)
	d.refuses("runs Android 8.1 (API 27); this needs Android 9 and later", "status", "tide.app", "-s", old.Serial)
	d.refuses("adb sees no device nowhere, only", "status", "tide.app", "-s", "nowhere")
}

func TestDeviceStatus(t *testing.T) {
	for name, c := range map[string]struct {
		api        int
		debuggable bool
		want       string
	}{
		"sideloaded":     {36, false, "tide.app does not run compiled code\n  base.apk  arm64  verify  reason: install\nIt was installed without a .dm."},
		"13":             {33, false, "tide.app does not run compiled code\n"},
		"false pretence": {30, false, "tide.app may not run compiled code\n  base.apk  arm64  speed-profile  reason: install\n"},
		"debuggable":     {34, true, "It sets android:debuggable"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, &testdevice.Device{API: c.api})
			d.refuses("tide.app is not installed", "status", "tide.app")
			d.preinstall(tideAPK(manifest.Manifest{Package: "tide.app", Debuggable: c.debuggable}, nil))
			stdout, _ := d.run(1, "status", "tide.app")
			d.contains(stdout, c.want)
		})
	}
}

func TestDeviceVerbose(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36, Faults: []testdevice.Fault{{Text: "art dump", Answer: "Error: \x1b[2J"}}})
	d.preinstall(tideAPK(tideManifest, nil))
	_, stderr := d.run(2, "status", "tide.app", "--verbose")
	d.contains(stderr, "$ adb devices\n  List of devices attached\n")
	d.contains(stderr, "$ adb -s "+d.phone.Serial+" shell 'pm art dump tide.app; echo END'\n  Error: \\x1b[2J\n")
	d.equal("raw escapes", strings.Count(stderr, "\x1b"), 0)
}

// The stand-in's shell would run what follows a ";", and drop "$Alias".
func TestDeviceNamesStayText(t *testing.T) {
	const odd = "'; echo injected; '$(echo injected) `echo injected`"
	for name, phone := range map[string]*testdevice.Device{"root": {API: 30, Root: true}, "shell": {API: 36, ART: art16}} {
		t.Run(name, func(t *testing.T) {
			phone.Runs = always(mainRule + chartRule)
			d := newDesk(t, phone)
			for file, data := range tideSplits(manifest.Manifest{Package: "tide.app", Launcher: "tide.app.Main$Alias"}, "maps"+odd) {
				d.write(filepath.Join("splits", odd+file), data)
			}
			d.succeeds("install", d.path("splits"), "--no-profile")
			d.succeeds("record", "tide.app", "-o", d.path("out.txt"), "--max-rounds", "1")
			d.equal("rules", string(d.read("out.txt")), mainRule+chartRule)
			d.refuses("{tide.app/."+odd+"} does not exist", "record", "tide.app", "-o", d.path("out.txt"), "--activity", odd)
			_, stderr := d.run(2, "status", "tide.app"+odd)
			d.contains(stderr, "is not a package name")
			d.equal("injected commands", len(d.phone.Ran("echo injected")), 0)
		})
	}
}

// A step that Ctrl-C does not cut short may still fail, and say where the app's only copy is.
func TestDeviceInterruptKeepsAnotherError(t *testing.T) {
	d := newDesk(t, &testdevice.Device{API: 36})
	for failure, want := range map[error]string{
		nil:                              "interrupted",
		context.Canceled:                 "interrupted",
		errors.New("its APKs are in /a"): "interrupted: its APKs are in /a",
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		cmd := new(cobra.Command)
		cmd.SetContext(ctx)
		_, err := onDevice(cmd, &deviceOptions{deviceHost: d.host(), serial: d.phone.Serial}, func(context.Context, *device.Device) (*device.Status, error) {
			interrupt()
			return nil, failure
		})
		d.equal("the error", fmt.Sprint(err), want)
	}
}

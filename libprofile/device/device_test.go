package device_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/artprof/artprof/internal/testdevice"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
)

const rule = "HSPLtide/app/Main;->main([Ljava/lang/String;)V"

func tideAPK() []byte {
	m := manifest.Manifest{Package: "tide.app", Launcher: "tide.app.Main", InstallerReceiver: true}
	return testdevice.APK(m, testdevice.Entries("../../conformance/app/app.apk"))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// watched calls after once each command has run.
type watched struct {
	device.ADB
	after func(command string)
}

func (w watched) Run(ctx context.Context, args ...string) (device.Answer, error) {
	answer, err := w.ADB.Run(ctx, args...)
	if w.after(strings.Join(args, " ")); ctx.Err() != nil {
		return device.Answer{}, ctx.Err() // the command has had its effect, and its answer is lost
	}
	return answer, err
}

// cancelledAfter returns a connection, and a context that ends with the first
// command that holds text.
func cancelledAfter(t *testing.T, s *testdevice.Server, phone *testdevice.Device, text string) (context.Context, *device.Device) {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	adb := watched{device.Program{Path: s.ADB, Env: s.Env}, func(command string) {
		if strings.Contains(command, text) {
			cancel()
		}
	}}
	return ctx, must(device.Connect(ctx, adb, device.Options{Serial: phone.Serial, Sleep: phone.Sleep, Warn: func(text string) { t.Error(text) }}))
}

func TestCancelledRecordingUndoesItsChanges(t *testing.T) {
	t.Parallel()
	s := testdevice.StartServer(t)
	for _, step := range []string{"dump-profiles", "-m verify", "WRITE_SKIP_FILE", "am start", "-m speed-profile"} {
		phone := s.Plug(&testdevice.Device{API: 34, Behaviour: testdevice.Behaviour{Runs: func(int) string { return rule }}})
		phone.Preinstall(map[string][]byte{"base.apk": tideAPK()})
		phone.Do(func() { phone.App.Parts[0].Filter = "speed" })
		ctx, d := cancelledAfter(t, s, phone, step)
		if _, err := d.Record(ctx, "tide.app", device.RecordOptions{}); !errors.Is(err, context.Canceled) {
			t.Errorf("after %s: %v", step, err)
		}
		phone.Do(func() {
			if a := phone.App; a.SkipFile || len(a.Processes) > 0 || a.Parts[0].Filter != "speed" || len(phone.Files) > 0 {
				t.Errorf("after %s: skip file %v, %d processes, filter %s, %d files", step, a.SkipFile, len(a.Processes), a.Parts[0].Filter, len(phone.Files))
			}
		})
	}
}

func TestCancelledReinstallIsFinished(t *testing.T) {
	t.Parallel()
	s := testdevice.StartServer(t)
	phone := s.Plug(&testdevice.Device{API: 33})
	phone.Preinstall(map[string][]byte{"base.apk": tideAPK()})
	phone.Gather(rule)
	ctx, d := cancelledAfter(t, s, phone, "uninstall")
	_, err := d.Record(ctx, "tide.app", device.RecordOptions{Consent: device.Consent{EraseData: true}})
	phone.Do(func() {
		if !errors.Is(err, context.Canceled) || phone.App == nil {
			t.Errorf("error %v, app %v", err, phone.App)
		}
	})
}

func TestCancelledMeasurementLeavesTheAppCompiled(t *testing.T) {
	t.Parallel()
	s := testdevice.StartServer(t)
	a := must(device.NewApp(build.New(nil, must(input.FromBytes("app.apk", tideAPK())))))
	setup := must(a.SetupFor(must(input.FromBytes("rules.txt", []byte(rule)))))
	for _, step := range []string{"install-multiple", "am start"} {
		phone := s.Plug(&testdevice.Device{API: 36})
		ctx, d := cancelledAfter(t, s, phone, step)
		_, err := d.Measure(ctx, a, device.MeasureOptions{Setups: []device.Setup{setup}})
		phone.Do(func() {
			if base := phone.App.Parts[0]; !errors.Is(err, context.Canceled) || base.Compiled != 1 {
				t.Errorf("after %s: error %v, filter %s", step, err, base.Filter)
			}
		})
	}
}

func TestSilentDeviceTimesOut(t *testing.T) {
	t.Parallel()
	s := testdevice.StartServer(t)
	s.Plug(&testdevice.Device{API: 36, Faults: []testdevice.Fault{{Text: "getprop", Hang: true}}})
	_, err := device.Connect(t.Context(), device.Program{Path: s.ADB, Env: s.Env}, device.Options{Timeout: 300 * time.Millisecond})
	if device.ProblemOf(err) != device.TimedOut {
		t.Errorf("got %v", err)
	}
}

func TestNewAppWantsCode(t *testing.T) {
	apk := must(input.FromBytes("en.apk", testdevice.APK(manifest.Manifest{Package: "tide.app"}, nil)))
	if _, err := device.NewApp(build.New(nil, apk)); err == nil || !strings.HasPrefix(err.Error(), "en.apk holds no classes.dex") {
		t.Errorf("got %v", err)
	}
}

func TestParseStatus(t *testing.T) {
	const base, feature = "path: /data/app/~~a==/a.b-c==/base.apk\n", "path: /data/app/~~a==/a.b-c==/split_maps.apk\n"
	for text, want := range map[string]device.Verdict{
		base + "arm64: [status=speed-profile] [reason=install-dm]":                                                                       device.WithProfile,
		base + "arm64: [status=speed-profile] [reason=install] [primary-abi]":                                                            device.WithProfile,
		base + "arm64: [status=speed-profile] [reason=install]":                                                                          device.Unproven,
		base + "arm: [status=speed-profile] [reason=install] [primary-abi]\n" + feature + "arm: [status=speed-profile] [reason=install]": device.WithProfile,
		base + "arm64: [status=speed] [reason=cmdline]":                                                                                  device.Whole,
		base + "arm64: [status=quicken] [reason=first-boot]\narm: [status=speed] [reason=cmdline]":                                       device.Uncompiled,
		base + "arm: [status=speed] [reason=cmdline]\narm64: [status=verify] [reason=vdex] [primary-abi]":                                device.Uncompiled,
		base + "x86: [status=speed] [reason=x]\nknown\u00a0secondary dex files:\nx86: [status=verify] [reason=x]":                        device.Whole,
		base + "arm64: [status=error] [reason=error]":                                                                                    device.Unknown,
		base + "x86: [status=speed-profile] [reason=bg-dexopt]\n" + feature + "x86: [status=verify] [reason=vdex]":                       device.Partly,
		base + "x86: [status=speed] [reason=x]\nknown secondary dex files:\n/a.jar\nx86: [status=verify] [reason=x]":                     device.Whole,
		base + "x86: [status=verify] [reason=x]\n[a.b.c]\n" + base + "x86: [status=speed] [reason=x]":                                    device.Uncompiled,
	} {
		if s, err := device.ParseStatus("[a.b]\n"+text, "a.b"); err != nil || s.Verdict != want {
			t.Errorf("%s\ngives %+v, %v; want %s", text, s, err, want)
		}
	}
}

func TestParseStatusRefusesColour(t *testing.T) {
	if s, err := device.ParseStatus("[a.b]\npath: /base.apk\nx86: [status=\x1b[1mspeed\x1b[m] [reason=x]", ""); err == nil {
		t.Errorf("got %+v", s)
	}
}

func TestCheckPackage(t *testing.T) {
	good := []string{"android", "com.example.app_2", "A.b"}
	for _, name := range append(good, "", "-a", "a..b", "a.", "a.1b", "a b", "a;b", "a/../b", "a$b", "é.a") {
		if err := device.CheckPackage(name); (err == nil) != slices.Contains(good, name) {
			t.Errorf("%q: %v", name, err)
		}
	}
}

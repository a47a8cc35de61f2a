// Package device records, installs and measures profiles on an Android device,
// through adb. [Connect] picks the device, and [Device.Record],
// [Device.Install], [Device.Status] and [Device.Measure] do the jobs.
//
// The device is taken to be someone's own phone. Nothing erases an app's data
// or restarts adb as root without [Consent], and what a job changes for its own
// purposes it undoes, even when its context is cancelled.
//
// The commands and their answers follow Android's source. They are tested with
// the real adb against a stand-in, and have not met a real phone.
package device

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/artprof/artprof/libprofile/android"
)

// Options are the settings of a connection. The zero value is usable.
type Options struct {
	// Serial picks a device. Without it there must be only one.
	Serial string
	// Progress is told each step, and Warn what went wrong without ending the job.
	Progress, Warn func(string)
	// Timeout bounds each command, and is a minute by default. Installing,
	// compiling and copying get fifteen times as long.
	Timeout time.Duration
	// Sleep replaces the pauses that the device needs, for tests.
	Sleep func(context.Context, time.Duration) error
}

// Consent is what a job may do beyond the harmless.
type Consent struct {
	Root      bool // restart adb as root for the length of the job
	EraseData bool // erase the app's data, where nothing else will do
}

// Info describes a device.
type Info struct {
	Serial   string `json:"serial"`
	Model    string `json:"model"`
	API      int    `json:"api"`
	Emulator bool   `json:"emulator"`
}

// String returns, for example, "Pixel 8, Android 14 (API 34)".
func (i Info) String() string { return cmp.Or(i.Model, i.Serial) + ", " + android.Span(i.API, i.API) }

// Device is a connected device, for one job at a time.
type Device struct {
	Info
	adb     ADB
	options Options
	root    bool
}

// Connect picks a device among those that adb lists. It changes nothing on it.
func Connect(ctx context.Context, adb ADB, options Options) (*Device, error) {
	options.Timeout = cmp.Or(options.Timeout, time.Minute)
	if options.Sleep == nil {
		options.Sleep = sleep
	}
	d := &Device{adb: adb, options: options}
	list, err := d.run(ctx, options.Timeout, "devices")
	if err != nil {
		return nil, err
	}
	if d.Serial, err = pick(list, options.Serial); err != nil {
		return nil, err
	}
	const query = "getprop ro.build.version.sdk; getprop ro.product.model; getprop ro.kernel.qemu; getprop ro.boot.qemu; id -u"
	answer, err := d.script(ctx, options.Timeout, query)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(answer.Stdout, "\n")
	if d.API, err = strconv.Atoi(lines[0]); err != nil || len(lines) < 5 {
		return nil, unexpected("getprop", answer.text())
	}
	d.Model, d.Emulator, d.root = lines[1], lines[2] == "1" || lines[3] == "1", lines[4] == "0"
	if d.API < android.FirstDMAPI {
		return nil, fail(TooOld, "the device runs %s; this needs %s", android.Span(d.API, d.API), android.Span(android.FirstDMAPI, 0))
	}
	return d, nil
}

// pick chooses from the answer to "adb devices".
func pick(list Answer, serial string) (string, error) {
	_, rows, ok := strings.Cut(list.Stdout, "List of devices attached")
	if !ok {
		return "", unexpected("adb devices", list.text())
	}
	var serials []string
	states := map[string]string{}
	for row := range strings.Lines(rows) {
		if name, state, ok := strings.Cut(strings.TrimSpace(row), "\t"); ok {
			serials, states[name] = append(serials, name), state
		}
	}
	slices.Sort(serials)
	switch {
	case len(serials) == 0:
		return "", fail(NoDevice, "adb sees no device")
	case serial == "" && len(serials) > 1:
		return "", fail(ManyDevices, "adb sees %d devices: %s", len(serials), strings.Join(serials, ", "))
	case serial == "":
		serial = serials[0]
	}
	switch state := states[serial]; {
	case state == "device":
		return serial, nil
	case state == "":
		return "", fail(NoDevice, "adb sees no device %s, only %s", serial, strings.Join(serials, ", "))
	case state == "unauthorized" || state == "authorizing":
		return "", fail(Unauthorized, "device %s has not authorised this computer", serial)
	case strings.HasPrefix(state, "no permissions"):
		return "", fail(NoPermission, "adb has no permission to open the USB device %s", serial)
	default:
		return "", fail(Disconnected, "device %s is not ready: adb lists it as %q", serial, state)
	}
}

// becomeRoot restarts adbd as root if consent allows it. The caller defers
// release, also after an error.
func (d *Device) becomeRoot(ctx context.Context, consent Consent) (release func(), err error) {
	if d.root || !consent.Root {
		return func() {}, nil
	}
	d.progress("restarting adb as root")
	err = d.switchUser(ctx, "root", true)
	if ProblemOf(err) == RootRefused {
		return func() {}, err
	}
	return func() {
		d.undo(ctx, undoStep{"adb may still run as root", func(ctx context.Context) error { return d.switchUser(ctx, "unroot", false) }})
	}, err
}

func (d *Device) switchUser(ctx context.Context, command string, root bool) error {
	answer, err := d.run(ctx, d.options.Timeout, "-s", d.Serial, command)
	if err != nil {
		return err
	}
	if text := answer.text(); strings.Contains(text, "cannot run as root") || strings.Contains(text, "disabled") {
		return fail(RootRefused, "the device refuses root: %s", excerpt(text))
	}
	return d.await(ctx, "the device to come back after adb "+command, func() (bool, error) {
		id, err := d.shell(ctx, "id", "-u")
		if ProblemOf(err) == Disconnected {
			return false, nil
		}
		d.root = id == "0"
		return d.root == root, err
	})
}

// undoStep puts something back. leftBehind says how things stay if it fails.
type undoStep struct {
	leftBehind string
	run        func(context.Context) error
}

// undo runs steps even if ctx has been cancelled. Their failures make one
// warning, so that they hide neither a result nor the cause of an error.
func (d *Device) undo(ctx context.Context, steps ...undoStep) {
	var left []string
	var cause error
	for _, step := range steps {
		d.progress("cleaning up")
		if err := step.run(context.WithoutCancel(ctx)); err != nil {
			left, cause = append(left, step.leftBehind), cmp.Or(cause, err)
		}
	}
	if cause != nil && d.options.Warn != nil {
		d.options.Warn(fmt.Sprintf("could not clean up (%v), so %s", cause, strings.Join(left, "; ")))
	}
}

func (d *Device) progress(format string, args ...any) {
	if d.options.Progress != nil {
		d.options.Progress(fmt.Sprintf(format, args...))
	}
}

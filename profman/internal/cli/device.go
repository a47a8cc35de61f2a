package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/device"
)

// deviceHost is what tests replace. A nil sleep is the real one.
type deviceHost struct {
	findADB func() (device.Program, error)
	sleep   func(context.Context, time.Duration) error
}

func deviceCommand(host deviceHost) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "device",
		Short: "Record, install and measure profiles on a phone or an emulator",
		Long: `Record, install and measure profiles on a phone or an emulator.

These commands run the adb that the variable ADB names, or else the one on PATH
or in the Android SDK. They follow Android's source, and have not met a real
phone: if one fails, run it again with --verbose and report what it prints.`,
		Example: `  profman device install app.apk --no-profile
  profman device record com.example.app --mapping mapping.txt -o baseline-prof.txt
  profman device measure app.apk --mapping mapping.txt --profile baseline-prof.txt`,
		// Without these, cobra takes a mistyped command for a success.
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return cmdline.Usagef("name a command: record, install, status or measure")
		},
	}
	cmd.AddCommand(deviceRecordCommand(host), deviceInstallCommand(host), deviceStatusCommand(host), deviceMeasureCommand(host))
	return cmd
}

// deviceOptions is the flags that all device commands have.
type deviceOptions struct {
	deviceHost
	serial        string
	verbose, json bool
}

func (o *deviceOptions) register(cmd *cobra.Command, host deviceHost) {
	o.deviceHost = host
	cmd.Flags().StringVarP(&o.serial, "serial", "s", "", "use the device with this `SERIAL` (default $ANDROID_SERIAL)")
	cmd.Flags().BoolVar(&o.verbose, "verbose", false, "print each adb command and its answer")
	cmdline.NotFile(cmd, "serial")
	cmdline.JSONFlag(cmd, &o.json)
}

func launchFlags(cmd *cobra.Command, activity *string, consent *device.Consent) {
	cmd.Flags().StringVar(activity, "activity", "", "launch the activity with this class `NAME` in place of the launcher's")
	cmd.Flags().BoolVar(&consent.Root, "root", false, "restart adb as root until the command ends")
	cmd.Flags().BoolVar(&consent.EraseData, "erase-data", false, "erase the app's data if this Android version leaves no other way")
	cmdline.NotFile(cmd, "activity")
}

// onDevice runs a job on the device that the flags pick. A first Ctrl-C cancels
// the job, which then cleans up, and a second ends the process.
func onDevice[Result any](cmd *cobra.Command, o *deviceOptions, job func(context.Context, *device.Device) (*Result, error)) (result *Result, err error) {
	var adb device.ADB
	if adb, err = o.findADB(); err != nil {
		return nil, err
	}
	if o.verbose {
		adb = device.Logged(adb, cmd.ErrOrStderr())
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop)

	d, err := device.Connect(ctx, adb, device.Options{
		Serial:   cmp.Or(o.serial, os.Getenv("ANDROID_SERIAL")),
		Progress: func(step string) { cmdline.Status(cmd, "%s", step) },
		Warn:     func(text string) { cmdline.Warnf(cmd, "%s", text) },
		Sleep:    o.sleep,
	})
	if err == nil {
		result, err = job(ctx, d)
	}
	switch {
	case ctx.Err() == nil:
		return result, err
	case err == nil || errors.Is(err, context.Canceled):
		return nil, errors.New("interrupted")
	}
	// Some steps run to their end, and their error says what became of the app.
	return nil, fmt.Errorf("interrupted: %w", err)
}

// checkPackage refuses an argument that is not a package before adb is run.
func checkPackage(name, ifFile string) error {
	// "app.apk" and "dump.txt" are well-formed packages too.
	if info, err := os.Stat(name); err == nil && !info.IsDir() && filekind.ByName(name) != 0 {
		return cmdline.Usagef("%s is a file, and not a package such as com.example.app; %s", name, ifFile)
	}
	if err := device.CheckPackage(name); err != nil {
		return cmdline.Usagef("%v", err)
	}
	return nil
}

// deviceApp opens an app to install.
func (in *inputs) deviceApp(paths []string, mapping string) (*device.App, error) {
	b, err := in.build(paths, mapping, nil)
	if err != nil {
		return nil, err
	}
	if err := b.Check(); err != nil {
		return nil, err
	}
	return device.NewApp(b)
}

// deviceSetups returns a setup for each profile or, if there are none, for the
// one that the app ships.
func (in *inputs) deviceSetups(a *device.App, profiles ...string) (setups []device.Setup, err error) {
	if len(profiles) == 0 {
		own, err := a.SetupFor(nil)
		return []device.Setup{own}, err
	}
	for _, path := range profiles {
		f, err := in.open(path)
		if err != nil {
			return nil, err
		}
		setup, err := a.SetupFor(f)
		if err != nil {
			return nil, err
		}
		setups = append(setups, setup)
	}
	return setups, nil
}

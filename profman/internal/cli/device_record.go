package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/profman/internal/render"
)

type deviceRecordOptions struct {
	deviceOptions
	job                                  device.RecordOptions
	output, startupOut, mapping, command string
	journeyTimeout                       time.Duration
}

func deviceRecordCommand(host deviceHost) *cobra.Command {
	var o deviceRecordOptions
	cmd := &cobra.Command{
		Use:   "record PACKAGE -o OUT",
		Short: "Record what an installed app runs, as rules that Gradle takes",
		Long: `Record what an installed app runs, as rules that Gradle takes.

It resets the profile that the device has gathered for the app, and launches the
app until three rounds in a row give the same rules. The app keeps its data.

To record more than the launch, give a command that uses the app with --run, or
use it by hand with --manual. Either must leave the app running.`,
		Example: `  profman device record com.example.app --mapping mapping.txt -o baseline-prof.txt
  profman device record com.example.app --run 'maestro test feed.yaml' -o baseline-prof.txt --startup-out startup-prof.txt`,
		Args: cmdline.Args(1, 1, "the app's package, such as com.example.app"),
		RunE: o.run,
	}
	outputFlag(cmd, &o.output, filekind.Rules, "the rule `FILE` to write")
	flags := cmd.Flags()
	flags.StringVar(&o.startupOut, "startup-out", "", "also write the rules of the launch alone to `FILE`, for R8's dex layout")
	flags.StringVar(&o.command, "run", "", "after each launch, run `COMMAND` in this computer's shell, with ANDROID_SERIAL set")
	flags.BoolVar(&o.job.Once, "manual", false, "after the launch, wait while you use the app")
	flags.DurationVar(&o.journeyTimeout, "timeout", 30*time.Minute, "give --run or --manual this much `TIME` in a round")
	flags.IntVar(&o.job.MaxRounds, "max-rounds", device.DefaultMaxRounds, "stop after `N` rounds even if the rules still change")
	flags.BoolVar(&o.job.Keep, "keep", false, "add to the profile that the device has, and do not reset it")
	flags.BoolVar(&o.job.KeepObfuscated, "keep-obfuscated", false, "record without a mapping, in names that fit only this build")
	mappingFlag(cmd, &o.mapping)
	launchFlags(cmd, &o.job.Activity, &o.job.Consent)
	o.register(cmd, host)
	cmdline.Output(cmd, filekind.Rules, "startup-out")
	cmdline.NotFile(cmd, "PACKAGE", "run")
	cmd.MarkFlagsMutuallyExclusive("run", "manual")
	cmd.MarkFlagsMutuallyExclusive("keep", "startup-out")
	cmd.MarkFlagsMutuallyExclusive("mapping", "keep-obfuscated")
	return cmd
}

func (o *deviceRecordOptions) run(cmd *cobra.Command, args []string) (err error) {
	if err := checkPackage(args[0], `"profman device install --no-profile" installs an APK and prints its package`); err != nil {
		return err
	}
	if o.job.MaxRounds < 1 || o.journeyTimeout <= 0 {
		return cmdline.Usagef("--max-rounds and --timeout must be more than 0")
	}
	var in inputs
	defer in.close()
	if o.mapping != "" {
		if o.job.Mapping, err = in.open(o.mapping); err != nil {
			return err
		}
		// A file that is no mapping is refused before the device is touched.
		if _, err := o.job.Mapping.Mapping(); err != nil {
			return err
		}
	}
	o.job.Startup = o.startupOut != ""
	result, err := onDevice(cmd, &o.deviceOptions, func(ctx context.Context, d *device.Device) (*device.Recorded, error) {
		o.job.Journey = o.journey(cmd, d.Serial)
		return d.Record(ctx, args[0], o.job)
	})
	if err != nil {
		return err
	}
	outputs := []outfile.Output{{Path: o.output, Data: result.Baseline.Rules.Text()}}
	if result.Startup != nil {
		outputs = append(outputs, outfile.Output{Path: o.startupOut, Data: result.Startup.Rules.Text()})
	}
	if err := in.outputs(cmd).Write(outputs...); err != nil {
		return err
	}
	report := render.NewRecorded(result, o.output, o.startupOut)
	if o.json {
		return cmdline.WriteJSON(cmd.OutOrStdout(), report)
	}
	return render.DeviceRecord(cmdline.NewPrinter(cmd.OutOrStdout()), report)
}

// journey returns what --run or --manual asks for, or nil.
func (o *deviceRecordOptions) journey(cmd *cobra.Command, serial string) func(context.Context) error {
	if o.command == "" && !o.job.Once {
		return nil
	}
	return func(ctx context.Context) (err error) {
		ctx, cancel := context.WithTimeout(ctx, o.journeyTimeout)
		defer cancel()
		if o.job.Once {
			err = waitForEnter(ctx, cmd)
		} else {
			err = runJourney(ctx, cmd, o.command, serial)
		}
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return fmt.Errorf("the journey took more than %s; allow more with --timeout", o.journeyTimeout)
		}
		return cmp.Or(ctx.Err(), err)
	}
}

func runJourney(ctx context.Context, cmd *cobra.Command, line, serial string) error {
	journey := shellCommand(ctx, line)
	journey.Env = append(os.Environ(), "ANDROID_SERIAL="+serial)
	journey.Stdout, journey.Stderr = cmd.ErrOrStderr(), cmd.ErrOrStderr()
	journey.WaitDelay = time.Second // for what it left running in the background
	if err := journey.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("the command of --run failed: %w", err)
	}
	return nil
}

func waitForEnter(ctx context.Context, cmd *cobra.Command) error {
	fmt.Fprintln(cmd.ErrOrStderr(), "Use the app now. Leave it running, and press Enter here when you are done.")
	cmdline.Status(cmd, "waiting for Enter")
	read := make(chan error, 1)
	go func() {
		_, err := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		read <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-read:
		if err != nil {
			return fmt.Errorf("--manual waits for Enter, but standard input gave none: %w", err)
		}
		return nil
	}
}

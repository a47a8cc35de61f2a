package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/profman/internal/render"
)

type deviceMeasureOptions struct {
	deviceOptions
	job      device.MeasureOptions
	profiles []string
	mapping  string
}

func deviceMeasureCommand(host deviceHost) *cobra.Command {
	var o deviceMeasureOptions
	cmd := &cobra.Command{
		Use:   "measure APP... [--profile FILE]...",
		Short: "Time an app's cold start with no profile and with each one",
		Long: `Time an app's cold start with no profile and with each one.

APP is an APK, or split APKs in a folder or named one by one. Without --profile,
the profile is the one that the app ships. Each round launches every setup once.
Before each launch the app is installed again, keeping its data, and the
compiler's state is confirmed.

The app stays installed, compiled with the first profile.`,
		Example: `  profman device measure app.apk
  profman device measure app.apk --mapping mapping.txt --profile old.txt --profile new.txt`,
		Args: cmdline.Args(1, -1, "an APK, or split APKs"),
		RunE: o.run,
	}
	cmd.Flags().StringArrayVar(&o.profiles, "profile", nil, "measure the rules, profile or .dm in `FILE`; repeat it to compare several")
	cmd.Flags().IntVar(&o.job.Rounds, "rounds", device.DefaultRounds, "time `N` cold starts of each")
	cmdline.Input(cmd, filekind.APK|filekind.Splits, "APP")
	cmdline.Input(cmd, filekind.Rules|filekind.Stored, "profile")
	mappingFlag(cmd, &o.mapping)
	launchFlags(cmd, &o.job.Activity, &o.job.Consent)
	o.register(cmd, host)
	return cmd
}

func (o *deviceMeasureOptions) run(cmd *cobra.Command, paths []string) error {
	if o.job.Rounds < 1 {
		return cmdline.Usagef("--rounds must be more than 0")
	}
	var in inputs
	defer in.close()
	a, err := in.deviceApp(paths, o.mapping)
	if err != nil {
		return err
	}
	if o.job.Setups, err = in.deviceSetups(a, o.profiles...); err != nil {
		return err
	}
	if err := o.job.Check(); err != nil {
		return cmdline.Usagef("%v", err)
	}
	result, err := onDevice(cmd, &o.deviceOptions, func(ctx context.Context, d *device.Device) (*device.Measurement, error) {
		return d.Measure(ctx, a, o.job)
	})
	if err != nil {
		return err
	}
	if o.json {
		return cmdline.WriteJSON(cmd.OutOrStdout(), result)
	}
	return render.DeviceMeasure(cmdline.NewPrinter(cmd.OutOrStdout()), result)
}

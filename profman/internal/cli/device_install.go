package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/profman/internal/render"
)

type deviceInstallOptions struct {
	deviceOptions
	profile, mapping string
	noProfile        bool
}

func deviceInstallCommand(host deviceHost) *cobra.Command {
	var o deviceInstallOptions
	cmd := &cobra.Command{
		Use:   "install APP... [--profile FILE | --no-profile]",
		Short: "Install an app with a profile, and confirm that it was compiled",
		Long: `Install an app with a profile, and confirm that it was compiled.

APP is an APK, or split APKs in a folder or named one by one. The profile goes
with it as a .dm in the device's format. Without --profile it is the one that
the app ships. An app that is installed already is updated, and keeps its data.`,
		Example: `  profman device install app.apk
  profman device install app.apk --profile baseline-prof.txt --mapping mapping.txt
  profman device install splits/ --no-profile`,
		Args: cmdline.Args(1, -1, "an APK, or split APKs"),
		RunE: o.run,
	}
	cmd.Flags().StringVar(&o.profile, "profile", "", "compile with the rules, profile or .dm in `FILE`")
	cmd.Flags().BoolVar(&o.noProfile, "no-profile", false, `install it uncompiled, ready for "profman device record"`)
	cmd.MarkFlagsMutuallyExclusive("profile", "no-profile")
	cmdline.Input(cmd, filekind.APK|filekind.Splits, "APP")
	cmdline.Input(cmd, filekind.Rules|filekind.Stored, "profile")
	mappingFlag(cmd, &o.mapping)
	o.register(cmd, host)
	return cmd
}

func (o *deviceInstallOptions) run(cmd *cobra.Command, paths []string) error {
	var in inputs
	defer in.close()
	a, err := in.deviceApp(paths, o.mapping)
	if err != nil {
		return err
	}
	setups := []device.Setup{{}}
	if o.profile != "" {
		setups, err = in.deviceSetups(a, o.profile)
	} else if !o.noProfile {
		setups, err = in.deviceSetups(a)
	}
	if err != nil {
		return err
	}
	result, err := onDevice(cmd, &o.deviceOptions, func(ctx context.Context, d *device.Device) (*device.Installed, error) {
		return d.Install(ctx, a, setups[0])
	})
	if err != nil {
		return err
	}
	if o.json {
		return cmdline.WriteJSON(cmd.OutOrStdout(), result)
	}
	return render.DeviceInstall(cmdline.NewPrinter(cmd.OutOrStdout()), result)
}

package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/profman/internal/render"
)

type deviceStatusOptions struct {
	deviceOptions
	from string
}

func deviceStatusCommand(host deviceHost) *cobra.Command {
	var o deviceStatusOptions
	cmd := &cobra.Command{
		Use:   "status [PACKAGE] [--from FILE]",
		Short: "Say whether an installed app runs compiled code, and why",
		Long: `Say whether an installed app runs compiled code, why, and what to do.

With --from it needs no device, and explains the saved output of "pm art dump",
"dumpsys package dexopt" or "dumpsys package PACKAGE".

The exit code is 0 if the app runs compiled code, and 1 if it may not.`,
		Example: `  profman device status com.example.app
  profman device status com.example.app --from dexopt.txt`,
		Args: cmdline.Args(0, 1, "a package"),
		RunE: o.run,
	}
	cmd.Flags().StringVar(&o.from, "from", "", "explain the dump in `FILE`, in place of asking a device")
	cmdline.Input(cmd, filekind.Text, "from")
	cmdline.NotFile(cmd, "PACKAGE")
	o.register(cmd, host)
	cmd.MarkFlagsMutuallyExclusive("from", "serial")
	return cmd
}

func (o *deviceStatusOptions) run(cmd *cobra.Command, args []string) (err error) {
	var pkg string
	if len(args) > 0 {
		pkg = args[0]
		if err := checkPackage(pkg, "give a saved dump with --from"); err != nil {
			return err
		}
	}
	var status *device.Status
	switch {
	case o.from != "":
		status, err = readStatus(o.from, pkg)
	case pkg == "":
		err = cmdline.Usagef("name a package, or a saved dump with --from")
	default:
		status, err = onDevice(cmd, &o.deviceOptions, func(ctx context.Context, d *device.Device) (*device.Status, error) {
			return d.Status(ctx, pkg)
		})
	}
	if err != nil {
		return err
	}
	if o.json {
		err = cmdline.WriteJSON(cmd.OutOrStdout(), status)
	} else {
		err = render.DeviceStatus(cmdline.NewPrinter(cmd.OutOrStdout()), status)
	}
	if err == nil && !status.Verdict.Compiled() {
		return cmdline.ErrFinding
	}
	return err
}

func readStatus(path, pkg string) (*device.Status, error) {
	f, err := input.OpenHandle(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := textfile.Read(path, f, 0)
	if err != nil {
		return nil, err
	}
	status, err := device.ParseStatus(text, pkg)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return status, nil
}

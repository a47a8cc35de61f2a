package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

type convertOptions struct {
	output, meta, installedAs string
	apk                       []string
	api                       apiLevel
	json                      bool
}

type convertResult struct {
	written
	API    int            `json:"api"`
	Losses []convert.Loss `json:"lost"`
}

func convertCommand() *cobra.Command {
	var o convertOptions
	cmd := &cobra.Command{
		Use:   "convert IN -o OUT --api N",
		Short: "Convert a profile to the format of an Android version",
		Long: `Convert a profile to the format of an Android version.

IN is a profile, a .dm, an APK or an AAB. An OUT that ends in .dm becomes a .dm
archive, to install beside the APK.

Newer formats need facts that older ones lack. They come from the app or the
.profm, which are found inside IN or named with --apk and --meta. Whatever the
new format cannot hold is reported.`,
		Example: `  profman convert app.apk --api 34 -o app.dm
  profman convert baseline.prof --meta baseline.profm --api 31 -o primary.prof --installed-as base.apk
  profman convert pulled.prof --apk app.apk --api 29 -o android10.prof`,
		Args: cmdline.Args(1, 1, "one profile, .dm, APK or AAB"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	outputFlag(cmd, &o.output, "the profile or .dm `FILE` to write")
	apiFlag(cmd, &o.api, "the API level `N` of the device")
	_ = cmd.MarkFlagRequired("api")
	apkFlag(cmd, &o.apk)
	cmd.Flags().StringVar(&o.meta, "meta", "", "the .profm `FILE` that goes with IN")
	installedAsFlag(cmd, &o.installedAs)
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *convertOptions) run(cmd *cobra.Command, path string) error {
	var in inputs
	defer in.close()
	file, err := in.open(path)
	if err != nil {
		return err
	}
	stored, err := file.Profile()
	if err != nil {
		return err
	}
	facts, err := o.facts(cmd, &in, file)
	if err != nil {
		return err
	}
	p := stored.Profile
	v, limit := o.api.formatFor(stored.Version, o.output)
	if err := o.checkFit(cmd, stored.Name, p, facts.App); err != nil {
		return err
	}

	losses, err := convert.To(p, v, facts)
	switch {
	case errors.Is(err, convert.ErrNeedsAppOrMeta):
		return fmt.Errorf("%s: %w; add --apk or --meta", stored.Name, err)
	case errors.Is(err, convert.ErrNeedsApp):
		return fmt.Errorf("%s: %w; add --apk", stored.Name, err)
	case err != nil:
		return fmt.Errorf("%s: %w", stored.Name, err)
	}
	if err := install(p, v, o.installedAs, facts.App); err != nil {
		return err
	}
	data, err := encodeOutput(o.output, p, v, limit, facts)
	if err != nil {
		return fmt.Errorf("%s: for %s: %w", stored.Name, o.api.Release, err)
	}
	if err := in.write(outfile.Output{Path: o.output, Data: data}); err != nil {
		return err
	}

	result := convertResult{newWritten(o.output, p, v), o.api.API, losses}
	if o.json {
		return cmdline.WriteJSON(cmd.OutOrStdout(), result)
	}
	out := cmdline.NewPrinter(cmd.OutOrStdout())
	result.print(out, "for "+android.Readers(v))
	printLosses(out, v, losses, facts.App != nil)
	return out.Flush()
}

// facts opens the app and the .profm: those named, or else those inside file.
func (o *convertOptions) facts(cmd *cobra.Command, in *inputs, file *input.File) (facts convert.Facts, err error) {
	appFile, err := in.openApp(o.apk, file)
	if err != nil {
		return facts, err
	}
	facts.App = appOf(appFile)
	if o.meta != "" {
		if file, err = in.open(o.meta); err != nil {
			return facts, err
		}
	}
	switch stored, err := file.Meta(); {
	case stored != nil:
		facts.Meta = stored.Meta
	case o.meta != "" && err == nil:
		return facts, fmt.Errorf("--meta: %s is %s, and holds no .profm", file.Name, file.Kind.Noun())
	case o.meta != "":
		return facts, err
	case err != nil:
		cmdline.Warnf(cmd, "ignoring %s", err)
	}
	return facts, nil
}

// checkFit refuses an app that none of the profile is for, as the result would
// do nothing on a device, and warns of single entries. A .dm loses those.
func (o *convertOptions) checkFit(cmd *cobra.Command, name string, p *profile.Profile, a *app.App) error {
	if a == nil {
		return nil
	}
	var unfit []app.Pair
	for _, pair := range a.Pair(p) {
		if pair.Fit != app.Exact {
			unfit = append(unfit, pair)
		}
	}
	if len(unfit) > 0 && len(unfit) == len(p.Entries()) {
		return fmt.Errorf(`%s is not for %s, so Android would ignore it: %s`, name, a.Name, unfit[0].Misfit())
	}
	if isDM(o.output) {
		return fitDM(cmd, o.output, p, a)
	}
	for _, pair := range unfit {
		cmdline.Warnf(cmd, "%s; Android will ignore it", pair.Misfit())
	}
	return nil
}

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/ship"
	"github.com/artprof/artprof/profman/internal/render"
)

type convertOptions struct {
	profileOutput
	meta string
	apk  []string
	json bool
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
	cmdline.Input(cmd, filekind.Stored, "IN")
	o.register(cmd)
	_ = cmd.MarkFlagRequired("api")
	apkFlag(cmd, &o.apk)
	cmd.Flags().StringVar(&o.meta, "meta", "", "the .profm `FILE` that goes with IN")
	cmdline.Input(cmd, filekind.Meta|filekind.DM|filekind.APK|filekind.AAB|filekind.Splits, "meta")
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
	target := o.target(facts.App)
	target.Format, target.Meta = stored.Version, facts.Meta
	if target.Extras, err = ship.ExtrasOf(file, stored); err != nil {
		return err
	}
	shipped, err := encode(cmd, stored.Profile, target)
	if err != nil {
		return fmt.Errorf("%s: for %s: %w", stored.Name, o.api.Release, err)
	}
	if shipped.NoMeta != nil && facts.Meta != nil {
		cmdline.Warnf(cmd, "%s gets no .profm, which Android does not need: %s", o.output, shipped.NoMeta)
	}
	if err := in.outputs(cmd).Write(outfile.Output{Path: o.output, Data: shipped.Data}); err != nil {
		return err
	}
	return show(cmd, o.json, render.NewConverted(o.output, shipped, target))
}

// facts opens the app and the .profm: those named, or else those inside file.
func (o *convertOptions) facts(cmd *cobra.Command, in *inputs, file *input.File) (facts convert.Facts, err error) {
	b, err := in.build(o.apk, "", file)
	if err != nil {
		return facts, err
	}
	facts.App = b.App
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

package cli

import (
	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/profman/internal/render"
)

type compileOptions struct {
	profileOutput
	meta, mapping string
	apk           []string
	partial, json bool
}

func compileCommand() *cobra.Command {
	var o compileOptions
	cmd := &cobra.Command{
		Use:   "compile RULES... --apk APP -o OUT",
		Short: "Compile rules into the binary profile of one build of an app",
		Long: `Compile rules into the binary profile of one build of an app.

RULES are text files, such as baseline-prof.txt, folders of them, or AARs that
hold one. They may have wildcards. For an app that R8 has processed, rules in the
source's names need its mapping; an AAB's own is used when the rules need it.

The result is what an app ships: format 010, keyed by bare dex names. With --api
it is in that Android version's format, and an OUT that ends in .dm becomes a
.dm archive, to install beside the APK.`,
		Example: `  profman compile baseline-prof.txt --apk app.apk --mapping mapping.txt -o baseline.prof --meta baseline.profm
  profman compile baseline-prof.txt libs/*.aar --apk app.aab -o baseline.prof
  profman compile baseline-prof.txt --apk app.apk --api 34 -o app.dm`,
		Args: cmdline.Args(1, -1, "at least one rule file or AAR"),
		RunE: o.run,
	}
	cmdline.Input(cmd, filekind.Rules|filekind.Library, "RULES")
	o.register(cmd)
	apkFlag(cmd, &o.apk)
	_ = cmd.MarkFlagRequired("apk")
	mappingFlag(cmd, &o.mapping)
	cmd.Flags().StringVar(&o.meta, "meta", "", "also write the .profm, which an app ships beside the profile, to `FILE`")
	cmdline.Output(cmd, filekind.Meta, "meta")
	partialFlag(cmd, &o.partial)
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *compileOptions) run(cmd *cobra.Command, paths []string) error {
	if err := o.target(nil).Check(); err != nil {
		return adviseOnTarget(cmd, err)
	}
	var in inputs
	defer in.close()
	b, err := in.build(o.apk, o.mapping, nil)
	if err != nil {
		return err
	}
	for _, name := range b.App.Unreachable {
		cmdline.Warnf(cmd, "%s follows a gap in the numbering of dex files, so Android never loads it", name)
	}
	b.Prefetch()
	files, err := in.rules(paths)
	if err != nil {
		return err
	}
	selection, counts, err := selectRules(cmd, b, files, o.partial)
	if err != nil {
		return err
	}
	result := &render.Compiled{Meta: o.meta, UsedMapping: selection.UsedMapping, Rules: counts, ForDevice: o.api.API != 0}
	outputs, err := o.encode(cmd, selection, b.App, result)
	if err != nil {
		return err
	}
	if err := in.outputs(cmd).Write(outputs...); err != nil {
		return err
	}
	return show(cmd, o.json, result)
}

// encode returns the outputs, and describes them in result.
func (o *compileOptions) encode(cmd *cobra.Command, selection *baseline.Selection, a *app.App, result *render.Compiled) ([]outfile.Output, error) {
	file, err := encode(cmd, selection.Profile, o.target(a))
	if err != nil {
		return nil, err
	}
	if o.api.API == 0 && file.Size > codec.AppLimitAndroid10 {
		cmdline.Warnf(cmd, "Android 8.1 to 10 will ignore this profile: %s", &codec.SizeError{Size: file.Size, Limit: codec.AppLimitAndroid10})
	}
	result.Written, result.Losses = render.NewWritten(o.output, file.Profile, file.Format), file.Losses
	outputs := []outfile.Output{{Path: o.output, Data: file.Data}}
	if o.meta == "" {
		return outputs, nil
	}
	meta, err := file.Meta()
	return append(outputs, outfile.Output{Path: o.meta, Data: meta}), err
}

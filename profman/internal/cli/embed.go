package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/repack"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/ship"
	"github.com/artprof/artprof/profman/internal/render"
)

type embedOptions struct {
	output, mapping           string
	artProfile, partial, json bool
}

func embedCommand() *cobra.Command {
	var o embedOptions
	cmd := &cobra.Command{
		Use:   "embed APP PROFILE -o OUT",
		Short: "Put a profile into an APK or an AAB",
		Long: `Put a profile and its .profm into a copy of an APK or an AAB.

PROFILE is a binary profile of any format, a .dm, or an app that holds one; or it
is rules, which are matched as "profman compile" matches them. It becomes format
010, and its .profm is derived from the dex files. Other entries keep their
bytes, order and alignment.

--art-profile adds a copy that ART reads by itself. From Android 15, an APK that
has one is compiled as it is installed, even if it comes from no store.

OUT is unsigned, since the old signature no longer holds: sign it again.

A profile that does not fit the dex files is refused, with exit code 1.`,
		Example: `  profman embed app.apk baseline.prof -o app-profiled.apk
  profman embed app.apk baseline-prof.txt --mapping mapping.txt --art-profile -o app-profiled.apk
  apksigner sign --ks release.jks app-profiled.apk`,
		Args: cmdline.Args(2, 2, "an APK or AAB, and a profile or rules"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0], args[1]) },
	}
	cmdline.Input(cmd, filekind.APK|filekind.AAB, "APP")
	cmdline.Input(cmd, filekind.Stored|filekind.Rules|filekind.Library, "PROFILE")
	outputFlag(cmd, &o.output, filekind.APK|filekind.AAB, "the APK or AAB `FILE` to write")
	cmd.Flags().BoolVar(&o.artProfile, "art-profile", false, "also add format 015 at "+input.ARTProfileEntry)
	mappingFlag(cmd, &o.mapping)
	partialFlag(cmd, &o.partial)
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *embedOptions) run(cmd *cobra.Command, appPath, profilePath string) error {
	var in inputs
	defer in.close()
	target, err := in.keep(input.OpenApp(appPath))
	if err != nil {
		return err
	}
	if err := repack.Supported(target); err != nil {
		return err
	}
	b, err := in.buildOf(o.mapping, target)
	if err != nil {
		return err
	}
	result := render.NewEmbedded(target.Kind)
	stored, extras, err := o.profile(cmd, &in, profilePath, b, result)
	if err != nil {
		return err
	}
	if result.Findings, result.Notes, err = check.Candidate(target, stored, o.artProfile); err != nil {
		return err
	}
	addWaysOut(result.Findings, result.Notes)
	if len(result.Findings) > 0 {
		return cmp.Or(show(cmd, o.json, result), cmdline.ErrFinding)
	}

	plan, err := repack.New(target, stored.Profile)
	if err == nil && o.artProfile {
		err = plan.AddARTProfile()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", stored.Name, err)
	}
	out := outfile.Output{Path: o.output, Kind: filekind.APK}
	if target.Kind == input.AAB {
		out.Kind = filekind.AAB
	}
	if err := in.outputs(cmd).Stream(out, plan.Write); err != nil {
		return err
	}
	result.Describe(o.output, plan, extras)
	return show(cmd, o.json, result)
}

// profile returns the profile at path and what came with it, or else what the
// rules there select, which it counts in result.
func (o *embedOptions) profile(cmd *cobra.Command, in *inputs, path string, b *build.Build, result *render.Embedded) (*input.Stored, *ship.Extras, error) {
	source, err := in.open(path)
	if err != nil {
		return nil, nil, err
	}
	if source.Kind != input.Rules && source.Kind != input.AAR {
		if o.mapping != "" || o.partial {
			return nil, nil, cmdline.Usagef("--mapping and --partial go with rules, and %s is %s", source.Name, source.Kind.Noun())
		}
		stored, err := source.Profile()
		if err != nil {
			return nil, nil, err
		}
		extras, err := ship.ExtrasOf(source, stored)
		return stored, extras, err
	}
	b.Prefetch()
	files, err := source.RuleFiles(rules.Standard)
	if err = cmp.Or(err, rules.BadLines(files...)); err != nil {
		return nil, nil, err
	}
	selection, counts, err := selectRules(cmd, b, files, o.partial)
	if err != nil {
		return nil, nil, err
	}
	result.Rules, result.UsedMapping = &counts, selection.UsedMapping
	return &input.Stored{Blob: input.Blob{Name: source.Name}, Info: codec.Info{Version: codec.V010}, Profile: selection.Profile}, nil, nil
}

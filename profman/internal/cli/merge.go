package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/profman/internal/render"
)

type mergeOptions struct {
	profileOutput
	inputs, apk   []string
	minShare      aggregate.Share
	skipBad, json bool
}

func mergeCommand() *cobra.Command {
	var o mergeOptions
	cmd := &cobra.Command{
		Use:   "merge IN... -o OUT",
		Short: "Merge profiles of any formats, or rule files",
		Long: `Merge profiles of any formats, or rule files.

IN is a profile, a .dm, an APK or an AAB; or rule text or an AAR; or a folder of
profiles or of rule files; or @LIST, a text file with one path on each line.
The order of the inputs never changes the output.

Profiles are merged into the newest of their formats, unless --api names another.
The exit code is 1 if that format could not hold something and --api is absent,
or if --min-share left nothing.`,
		Example: `  profman merge recordings/ --min-share 50 -o steady.prof
  profman merge @devices.txt --apk app.apk --skip-bad -o fleet.prof
  profman merge app/baseline-prof.txt libs/*.aar -o baseline-prof.txt`,
		RunE: o.run,
	}
	cmdline.Input(cmd, filekind.Stored|filekind.Rules|filekind.Library, "IN", "input")
	o.register(cmd)
	cmd.Flag("output").Usage = "the profile, .dm or rule `FILE` to write"
	cmdline.Output(cmd, filekind.Profile|filekind.DM|filekind.Rules, "output")
	cmd.Flags().StringArrayVar(&o.inputs, "input", nil, "one more `IN`, as rules_android passes them")
	cmd.Flags().Var(&o.minShare, "min-share", "keep only what at least this percentage of the inputs saw")
	cmd.Flags().BoolVar(&o.skipBad, "skip-bad", false, "leave out and count inputs that are unreadable, or not for the --apk")
	apkFlag(cmd, &o.apk)
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *mergeOptions) run(cmd *cobra.Command, args []string) error {
	if args = slices.Concat(args, o.inputs); len(args) == 0 {
		return cmdline.Usagef("name at least one profile, rule file, folder or @list")
	}
	var in inputs
	defer in.close()
	b, err := in.build(o.apk, "", nil)
	if err != nil {
		return err
	}
	options := aggregate.Options{Target: o.target(b.App), MinShare: o.minShare, SkipBad: o.skipBad, Output: o.output,
		Progress: func(read int) { cmdline.Status(cmd, "merged %s", cmdline.Plural(read, "input")) }}
	merged, err := aggregate.MergeFiles(args, options)
	if err != nil {
		return o.advise(cmd, err)
	}
	in.paths = append(in.paths, merged.Lists...)

	out := outfile.Output{Path: o.output, Kind: filekind.Profile | filekind.DM, Data: merged.Data}
	switch {
	case merged.File != nil:
		warnOfEntries(cmd, merged.File)
	case merged.Inputs[aggregate.RuleText] == 0: // no bytes are valid as both
		out.Kind = filekind.Profile | filekind.Rules
	default:
		// Build rules give merged text the name of a profile.
		if out.Kind = filekind.Rules; filekind.ByName(o.output) == filekind.Profile {
			out.AnyName = true
			cmdline.Warnf(cmd, "the inputs are rules, so %s is text; %s", o.output, compileMakesAProfile)
		}
	}
	if err := in.outputs(cmd).Write(out); err != nil {
		return err
	}
	err = show(cmd, o.json, render.NewMerged(merged, options))
	if err == nil && (o.losesUnasked(merged.Losses) || merged.NothingLeft()) {
		return cmdline.ErrFinding
	}
	return err
}

const compileMakesAProfile = `"profman compile" makes a profile of them`

// advise adds the way out to an error.
func (o *mergeOptions) advise(cmd *cobra.Command, err error) error {
	switch {
	case errors.As(err, new(*aggregate.BuildsError)):
		return fmt.Errorf("%w\nkeep one build with --apk APP --skip-bad, or carry the others over with \"profman migrate\"", err)
	case errors.As(err, new(*aggregate.InputError)):
		return fmt.Errorf("%w\n--skip-bad leaves out such inputs", err)
	case errors.As(err, new(*aggregate.MixedError)):
		return fmt.Errorf(`%w; "profman compile" makes a profile of rules, and "profman show --rules" the reverse`, err)
	case errors.Is(err, aggregate.ErrRulesHaveNoTarget):
		return fmt.Errorf("%w: --apk, --api, --installed-as and a .dm do not apply; %s", err, compileMakesAProfile)
	case errors.Is(err, convert.ErrNeedsAppOrMeta) && o.api.Version == codec.V001:
		return fmt.Errorf(`%w, and no input's .profm describes the merge; add --apk, or use "profman convert" for one input`, err)
	}
	return adviseOnTarget(cmd, err)
}

package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/profman/internal/render"
)

// checkOptions are the flags that check and report share.
type checkOptions struct {
	dm, beside, mapping string
	since, sinceMapping string
	rules, startup, own []string
	recordings          []string
	take                recordingOptions
	api                 apiLevel
	minMatch, minOwn    aggregate.Share
	failOn              noteCodes
	all, json           bool
	totalsOnly          bool // no page will list the methods
}

func (o *checkOptions) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.dm, "dm", "", "also check this .dm `FILE`, to be installed with the APK")
	flags.StringVar(&o.beside, "prof", "", "the profile `FILE` of a system JAR (default: the JAR's path and .prof)")
	flags.StringArrayVar(&o.rules, "rules", nil, "also check the rules in this text `FILE`, folder or AAR; may be repeated")
	flags.StringArrayVar(&o.startup, "startup", nil, "check that the classes in this startup profile `FILE` are in the first dex file")
	flags.StringVar(&o.since, "since", "", "say what has changed since this `OLD_APP`, and whether to regenerate")
	flags.StringVar(&o.sinceMapping, "since-mapping", "", "R8's mapping `FILE` for the build that --since names")
	flags.StringArrayVar(&o.recordings, "recording", nil, "rank what ran in this Perfetto, simpleperf or other `RECORDING` and the profile misses; may be repeated")
	o.take.register(cmd)
	mappingFlag(cmd, &o.mapping)
	flags.StringSliceVar(&o.own, "own", nil, "count this `PACKAGE` and those below it as the app's own code; may be repeated")
	apiFlag(cmd, &o.api, "judge for API level `N` alone, not for all that the app runs on")
	flags.Var(&o.minMatch, "min-match", "fail if fewer than this percentage of the app's own rules match and are shipped")
	flags.Var(&o.minOwn, "min-own", "fail if less than this percentage of the app's own code is compiled")
	flags.Var(&o.failOn, "fail-on", "make a note with this code a finding; may be repeated")
	flags.BoolVar(&o.all, "all", false, "list everything, and not only what fits on a screen")
	cmdline.JSONFlag(cmd, &o.json)

	cmdline.Input(cmd, filekind.DM, "dm")
	cmdline.Input(cmd, filekind.Profile, "prof")
	cmdline.Input(cmd, filekind.Rules|filekind.Library, "rules")
	cmdline.Input(cmd, filekind.Rules, "startup")
	cmdline.Input(cmd, filekind.App, "since")
	cmdline.Input(cmd, filekind.Recording|filekind.Rules, "recording")
	cmdline.Input(cmd, filekind.Mapping, "since-mapping")
	cmdline.NotFile(cmd, "own")
	_ = cmd.RegisterFlagCompletionFunc("fail-on", func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return noteCodes(check.NoteCodes()).names(), cobra.ShellCompDirectiveNoFileComp
	})
}

// noteCodes is the value of --fail-on.
type noteCodes []check.Code

func (c *noteCodes) String() string { return strings.Join(c.names(), ",") }
func (c *noteCodes) Type() string   { return "CODE" }

func (c noteCodes) names() (names []string) {
	for _, code := range c {
		names = append(names, string(code))
	}
	return names
}

func (c *noteCodes) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		code := check.Code(strings.TrimSpace(name))
		if known := noteCodes(check.NoteCodes()); !slices.Contains(known, code) {
			return fmt.Errorf("no note has that code; they are %s", strings.Join(known.names(), ", "))
		}
		*c = append(*c, code)
	}
	return nil
}

func checkCommand() *cobra.Command {
	o := checkOptions{totalsOnly: true}
	var format printFormat
	cmd := &cobra.Command{
		Use:   "check APP...",
		Short: "Say whether an app's profile works, where, and whether it is stale",
		Long: `Say, without a device, whether an app's profile will take effect, how much each
Android version will compile, and for each finding what to do.

APP is an APK, an AAB, split APKs, or a system JAR with its .prof beside it. It
may also be any number of AARs and JARs. The AARs' own rules are then checked,
unless --rules names others.

The app's own rules are counted apart from its libraries', and --min-match is for
the own. Rules that R8 inlined, or for code that D8 or R8 names, do not count.

The exit code is 0 without findings, 1 with any, and 2 for an error.`,
		Example: `  profman check app-release.apk
  profman check app.aab --rules src/main/baseline-prof.txt --min-match 80
  profman check app.aab --startup startup-prof.txt --min-own 20
  profman check app.aab --since last-release.aab --format markdown
  profman check app.apk --mapping mapping.txt --recording launch.perfetto-trace
  profman check core.aar ui.aar`,
		Args: cmdline.Args(1, -1, "an APK or AAB, or AARs and JARs"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args, format) },
	}
	cmdline.Input(cmd, filekind.App|filekind.Library, "APP")
	o.register(cmd)
	printFormatFlag(cmd, &format)
	return cmd
}

func (o *checkOptions) run(cmd *cobra.Command, paths []string, format printFormat) error {
	var in inputs
	defer in.close()
	b, err := o.openCode(&in, paths)
	result := check.Unopened(strings.Join(paths, ", "), err)
	if err == nil {
		result, err = o.check(cmd, &in, b)
	}
	if result == nil {
		return err
	}
	if format == asMarkdown {
		return verdict(result.OK, render.CheckMarkdown(cmd.OutOrStdout(), result))
	}
	return finishCheck(cmd, o.json, result, result.OK, func(out *cmdline.Printer) { render.Check(out, result, o.all) })
}

// openCode leaves it to the check to say what one file of the wrong kind is good for.
func (o *checkOptions) openCode(in *inputs, paths []string) (*build.Build, error) {
	if len(paths) > 1 {
		return in.code(paths, o.mapping)
	}
	file, err := in.open(paths[0])
	if err != nil {
		return nil, err
	}
	return in.buildOf(o.mapping, file)
}

func (o *checkOptions) check(cmd *cobra.Command, in *inputs, b *build.Build) (*check.Result, error) {
	options, err := o.open(in, b)
	if err != nil {
		return nil, err
	}
	if options.Recordings, err = in.recordings(cmd, o.recordings); err != nil {
		return nil, err
	}
	result, err := check.RunBuild(b, options)
	if err != nil {
		return nil, adviseOnProcess(withCheckAdvice(err))
	}
	if result.Recording != nil {
		warnOf(cmd, result.Recording.Warnings)
	}
	result.Inputs = append(result.Inputs, in.paths...)
	addWaysOut(result.Findings, result.Notes)
	return result, nil
}

// open opens the files that the flags name.
func (o *checkOptions) open(in *inputs, b *build.Build) (options check.Options, err error) {
	if o.sinceMapping != "" && o.since == "" {
		return options, cmdline.Usagef("--since-mapping needs --since")
	}
	if o.minMatch > 0 && len(o.rules) == 0 && b.App != nil {
		return options, cmdline.Usagef("--min-match needs --rules")
	}
	if len(o.recordings) == 0 && (o.take.Partial || o.take.Package != "" || slices.Contains(o.failOn, check.MissedCode)) {
		return options, cmdline.Usagef("--partial, --package and --fail-on %s need --recording", check.MissedCode)
	}
	if err := o.checkFailOn(b); err != nil {
		return options, err
	}
	b.Prefetch()
	options = check.Options{API: o.api.API, Own: o.own, MinMatch: float64(o.minMatch), MinOwn: float64(o.minOwn), FailOn: o.failOn, Take: o.take.Options,
		TotalsOnly: o.totalsOnly}
	if options.Rules, err = in.rules(o.rules); err == nil {
		options.Startup, err = in.rules(o.startup)
	}
	if err == nil && o.dm != "" {
		options.DM, err = in.open(o.dm)
	}
	if path := o.besidePath(b); err == nil && path != "" {
		options.Beside, err = in.open(path)
	}
	if err == nil && o.since != "" {
		options.Old, err = in.build([]string{o.since}, o.sinceMapping, nil)
	}
	if err == nil {
		err = b.Check()
	}
	return options, err
}

// checkFailOn refuses a gate that could never fail, for lack of what it is about.
func (o *checkOptions) checkFailOn(b *build.Build) error {
	hasRules := len(o.rules) > 0 || b.App == nil
	for _, code := range o.failOn {
		switch {
		case code == check.Regenerate && o.since == "":
			return cmdline.Usagef("--fail-on %s needs --since", code)
		case code == check.StartupOverflow && len(o.startup) == 0:
			return cmdline.Usagef("--fail-on %s needs --startup", code)
		case !hasRules && slices.Contains([]check.Code{check.RulesNotShipped, check.RulesNeedNames, check.VariantSuffix}, code),
			!hasRules && code == check.GradleEncoding && len(o.startup) == 0:
			return cmdline.Usagef("--fail-on %s needs --rules", code)
		}
	}
	return nil
}

func (o *checkOptions) besidePath(b *build.Build) string {
	if o.beside == "" && check.IsSystemJAR(b.File) {
		if _, err := os.Lstat(b.Name + ".prof"); err == nil {
			return b.Name + ".prof"
		}
	}
	return o.beside
}

// finishCheck prints a result, and returns [cmdline.ErrFinding] unless it is ok.
func finishCheck(cmd *cobra.Command, asJSON bool, result any, ok bool, print func(*cmdline.Printer)) error {
	if asJSON {
		return verdict(ok, cmdline.WriteJSON(cmd.OutOrStdout(), result))
	}
	out := cmdline.NewPrinter(cmd.OutOrStdout())
	print(out)
	return verdict(ok, out.Flush())
}

func verdict(ok bool, printErr error) error {
	if printErr == nil && !ok {
		return cmdline.ErrFinding
	}
	return printErr
}

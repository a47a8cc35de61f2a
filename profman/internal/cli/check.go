package cli

import (
	"cmp"
	"sync"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/profman/internal/render"
)

// checkOptions are the flags that check and report share.
type checkOptions struct {
	dm, mapping string
	rules       []string
	api         apiLevel
	minMatch    aggregate.Share
	json        bool
}

func (o *checkOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.dm, "dm", "", "also check this .dm `FILE`, to be installed with the APK")
	cmd.Flags().StringArrayVar(&o.rules, "rules", nil, "also check the rules in this text `FILE` or AAR; may be repeated")
	cmdline.Input(cmd, filekind.DM, "dm")
	cmdline.Input(cmd, filekind.Rules|filekind.Library, "rules")
	mappingFlag(cmd, &o.mapping)
	apiFlag(cmd, &o.api, "judge for API level `N` alone, not for all that the app runs on")
	cmd.Flags().Var(&o.minMatch, "min-match", "fail if fewer than this percentage of the rules match")
	cmdline.JSONFlag(cmd, &o.json)
}

func checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check APP",
		Short: "Say whether an app's profile will take effect",
		Long: `Say, without a device, whether an app's profile will take effect, and for each
finding what to do.

APP is an APK, an AAB or split APKs. It may also be a library's AAR, whose own
rules are checked unless --rules names others, or its JAR.

Rules that match nothing are listed. Those for lambdas and other synthetics, and
those that R8 inlined, are counted apart and do not count against --min-match.

The exit code is 0 without findings, 1 with any, and 2 for an error.`,
		Example: `  profman check app-release.apk
  profman check app.apk --dm app.dm --api 34
  profman check app.aab --rules src/main/baseline-prof.txt --min-match 80
  profman check library.aar`,
		Args: cmdline.Args(1, 1, "one APK, AAB, AAR or JAR"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	cmdline.Input(cmd, filekind.App|filekind.Library, "APP")
	o.register(cmd)
	return cmd
}

func (o *checkOptions) run(cmd *cobra.Command, path string) error {
	var in inputs
	defer in.close()
	file, err := in.open(path)
	if err != nil {
		return err
	}
	result, err := o.check(&in, file, o.mappingOf(&in, file))
	if err != nil {
		return err
	}
	return finishCheck(cmd, o.json, result, result.OK, func(out *cmdline.Printer) {
		printDeadRules(out, result.Rules)
		printCheck(out, result)
	})
}

// mappingOf returns a function that reads the app's mapping, once.
func (o *checkOptions) mappingOf(in *inputs, file *input.File) func() (*r8map.Mapping, error) {
	return sync.OnceValues(func() (*r8map.Mapping, error) {
		mapping, err := in.mapping(o.mapping, file)
		if err == nil && file.HasDex() {
			err = baseline.CheckMapping(file.App.Dex, mapping)
		}
		return mapping, err
	})
}

func (o *checkOptions) check(in *inputs, file *input.File, mapping func() (*r8map.Mapping, error)) (_ *check.Result, err error) {
	options := check.Options{API: o.api.API, MinMatch: float64(o.minMatch), Mapping: mapping}
	switch {
	case len(o.rules) > 0:
		options.Rules, err = in.rules(o.rules)
	case file.Kind == input.AAR:
		options.Rules, err = ownRules(file)
	case o.minMatch > 0:
		return nil, cmdline.Usagef("--min-match needs --rules")
	}
	if err == nil && o.dm != "" {
		options.DM, err = in.open(o.dm)
	}
	if err == nil && o.mapping != "" {
		_, err = mapping() // a wrong one must not go unnoticed because no rule needed it
	}
	if err != nil {
		return nil, err
	}
	return check.Run(file, options)
}

func ownRules(aar *input.File) ([]*rules.File, error) {
	file, err := aar.Rules(rules.Standard)
	if file == nil {
		return nil, err
	}
	return []*rules.File{file}, rules.BadLines(file)
}

// finishCheck prints a result, and returns [cmdline.ErrFinding] unless it is ok.
func finishCheck(cmd *cobra.Command, asJSON bool, result any, ok bool, print func(*cmdline.Printer)) (err error) {
	if asJSON {
		err = cmdline.WriteJSON(cmd.OutOrStdout(), result)
	} else {
		out := cmdline.NewPrinter(cmd.OutOrStdout())
		print(out)
		err = out.Flush()
	}
	if err == nil && !ok {
		return cmdline.ErrFinding
	}
	return err
}

func printDeadRules(out *cmdline.Printer, r *check.RuleResult) {
	if r == nil {
		return
	}
	for _, p := range r.Packages {
		out.Printf("%s (%s)\n", cmdline.Heading(cmp.Or(p.Name, "unnamed package")), cmdline.Plural(len(p.Rules), "rule"))
		for _, rule := range p.Rules {
			out.Printf("  %s:%d: %s: %s\n", rule.File, rule.Line, rule.Kind, rule.Rule)
		}
	}
	if len(r.Packages) > 0 {
		out.Printf("\n")
	}
}

func printCheck(out *cmdline.Printer, result *check.Result) {
	for _, p := range result.Profiles {
		out.Printf("%s: format %s, %s, in %s\n", p.Name, p.Format,
			render.Counts{Methods: p.Methods, Classes: p.Classes}, cmdline.Plural(p.DexFiles, "dex file"))
	}
	if result.Rules != nil {
		out.Printf("%s\n", result.Rules.Summary())
	}
	printFindings(out, cmdline.Caution("note"), result.Notes)
	printFindings(out, cmdline.Bad("finding"), result.Findings)
	if result.OK {
		out.Printf("%s: no findings\n", cmdline.Good("OK"))
	} else {
		out.Printf("%s: %s\n", cmdline.Bad("FAILED"), cmdline.Plural(len(result.Findings), "finding"))
	}
}

func printFindings(out *cmdline.Printer, label cmdline.Styled, findings []check.Finding) {
	for _, f := range findings {
		out.Printf("%s %s: %s\n  %s\n", label, f.Code, f.Message, f.Fix)
	}
}

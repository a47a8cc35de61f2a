package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/tidy"
	"github.com/artprof/artprof/profman/internal/render"
)

type tidyOptions struct {
	tidy.Options
	apk                  []string
	mapping, output      string
	inPlace, check, json bool
}

func tidyCommand() *cobra.Command {
	var o tidyOptions
	cmd := &cobra.Command{
		Use:   "tidy RULES...",
		Short: "Join, mend, sort and prune a rule file",
		Long: `Join, mend, sort and prune a rule file.

tidy joins rules for the same class or method, and mends each line that Gradle
would refuse or drop. A file with comments, or with blank lines between its rules,
keeps them and its order. Any other file gets the order of Gradle's baseline
profile plugin. Without further flags, what the rules select stays the same.

The result goes to standard output, unless -o, -w or --check is given. -w and
--check take any number of files and folders, and treat each file on its own.`,
		Example: `  profman tidy -w baseline-prof.txt
  profman tidy --check src/main/baselineProfiles
  profman tidy -w baseline-prof.txt --prune --apk app.apk --mapping mapping.txt
  profman tidy recorded.txt --mapping mapping.txt --hot -o baseline-prof.txt`,
		Args: cmdline.Args(1, -1, "a rule file"),
		RunE: o.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.output, "output", "o", "", "write the result to `FILE`")
	flags.BoolVarP(&o.inPlace, "write", "w", false, "replace each file that changes")
	flags.BoolVar(&o.check, "check", false, "write nothing, and exit with 1 if a rule or their order would change")
	flags.BoolVar(&o.Prune, "prune", false, "drop the rules that are dead in --apk")
	flags.StringArrayVar(&o.apk, "apk", nil, "the `APP` to prune against, or AARs and JARs (repeat the flag)")
	flags.StringVar(&o.mapping, "mapping", "", "R8's mapping `FILE` for the app; rules in its obfuscated names get their original ones")
	flags.StringSliceVar(&o.Include, "include", nil, "keep only the rules in `PKG` and below it")
	flags.StringSliceVar(&o.Exclude, "exclude", nil, "drop the rules in `PKG` and below it")
	flags.BoolVar(&o.Hot, "hot", false, "add H to start-up methods, so that Android 11 and older compile them too")
	cmdline.JSONFlag(cmd, &o.json)
	cmd.MarkFlagsMutuallyExclusive("output", "write", "check")
	cmdline.Input(cmd, filekind.Rules, "RULES")
	cmdline.Input(cmd, filekind.App|filekind.Library, "apk")
	cmdline.Input(cmd, filekind.Mapping, "mapping")
	cmdline.Output(cmd, filekind.Rules, "output")
	cmdline.NotFile(cmd, "include", "exclude")
	return cmd
}

func (o *tidyOptions) toStdout() bool { return o.output == "" && !o.inPlace && !o.check }

// paths returns the files to tidy, if the flags go together.
func (o *tidyOptions) paths(args []string) (paths []string, _ error) {
	switch {
	case o.Prune && len(o.apk) == 0:
		return nil, cmdline.Usagef("--prune needs --apk")
	case len(o.apk) > 0 && !o.Prune && o.mapping == "":
		return nil, cmdline.Usagef("--apk goes with --prune or --mapping")
	case o.json && o.toStdout():
		return nil, cmdline.Usagef("--json goes with -o, -w or --check")
	case o.inPlace && slices.Contains(args, "-"):
		return nil, cmdline.Usagef("-w cannot replace standard input")
	case !o.inPlace && !o.check:
		if len(args) > 1 {
			return nil, cmdline.Usagef(`several files need -w or --check; "profman merge" joins them into one`)
		}
		return args, nil
	}
	for _, arg := range args {
		members, err := input.RulePaths(arg)
		if err != nil {
			return nil, err
		}
		paths = append(paths, members...)
	}
	return paths, nil
}

func (o *tidyOptions) run(cmd *cobra.Command, args []string) error {
	paths, err := o.paths(args)
	if err != nil {
		return err
	}
	var in inputs
	defer in.close()
	if o.Build, err = in.code(o.apk, o.mapping); err != nil {
		return err
	}
	var results []*tidy.Result
	for _, path := range paths {
		file, err := in.open(path)
		if err != nil {
			return err
		}
		result, err := tidy.File(file, o.Options)
		switch {
		case err != nil:
		case o.output != "":
			err = in.outputs(cmd).Write(outfile.Output{Path: o.output, Data: result.Text})
		case o.inPlace && (result.Changed || result.Recoded != ""):
			err = in.outputs(cmd).Write(outfile.Output{Path: path, Kind: filekind.Rules, Data: result.Text, InPlace: true})
		}
		if err != nil {
			return err
		}
		results = append(results, result)
	}
	if err := o.print(cmd, results); err != nil {
		return err
	}
	if o.check && slices.ContainsFunc(results, func(r *tidy.Result) bool { return r.Changed }) {
		return cmdline.ErrFinding
	}
	return nil
}

func (o *tidyOptions) print(cmd *cobra.Command, results []*tidy.Result) error {
	report := cmd.OutOrStdout()
	if o.json {
		return cmdline.WriteJSON(report, map[string]any{"files": results})
	}
	if o.toStdout() {
		if err := term.WriteData(report, results[0].Text); err != nil {
			return err
		}
		report = cmd.ErrOrStderr()
	}
	return render.Tidy(cmdline.NewPrinter(report), results, o.check)
}

package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/profman/internal/report"
)

type reportOptions struct {
	checkOptions
	output string
	own    []string
}

type reportResult struct {
	*check.Result
	Output   string             `json:"output"`
	Coverage *coverage.Coverage `json:"coverage"`
}

func reportCommand() *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:   "report APP -o report.html",
		Short: "Write a page that shows what a profile covers",
		Long: `Write one self-contained page that shows what an app's profile covers: the
findings of "profman check", a treemap of code size by package coloured by how
much is compiled, and a searchable table down to methods.

APP is an APK, an AAB or split APKs. An obfuscated APK needs --mapping; an AAB's
own mapping is used. The app's own code is found from its application id.

The exit code is that of "profman check". The page is written even with findings.`,
		Example: `  profman report app.aab -o report.html
  profman report app.apk --mapping mapping.txt --own com.example -o report.html`,
		Args: cmdline.Args(1, 1, "one APK or AAB"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	cmdline.Input(cmd, filekind.App, "APP")
	outputFlag(cmd, &o.output, filekind.HTML, "the HTML `FILE` to write")
	cmd.Flags().StringSliceVar(&o.own, "own", nil, "count this `PACKAGE` and those below it as the app's own code; may be repeated")
	cmdline.NotFile(cmd, "own")
	o.register(cmd)
	return cmd
}

func (o *reportOptions) run(cmd *cobra.Command, path string) error {
	var in inputs
	defer in.close()
	file, err := in.keep(input.OpenApp(path))
	if err != nil {
		return err
	}
	readMapping := o.mappingOf(&in, file)
	page := report.Report{API: o.api.API}
	if page.Check, err = o.check(&in, file, readMapping); err != nil {
		return err
	}
	mapping, err := readMapping()
	if err != nil {
		return err
	}
	for i, name := range o.own {
		o.own[i] = strings.ReplaceAll(strings.Trim(name, " ./*"), "/", ".")
	}
	page.Mapped = mapping != nil
	page.Coverage, err = coverage.Measure(file.App.Dex, page.Check.Entries,
		coverage.Options{Mapping: mapping, API: o.api.API, Own: o.own, AppID: page.Check.AppID})
	if err != nil {
		return err
	}
	if len(o.own) > 0 && page.Coverage.Own.Methods == 0 {
		return fmt.Errorf("--own: %s has no code in %s", file.Name, strings.Join(o.own, " or "))
	}
	if err := in.outputs(cmd).Stream(outfile.Output{Path: o.output}, page.Write); err != nil {
		return err
	}
	result := reportResult{page.Check, o.output, page.Coverage}
	return finishCheck(cmd, o.json, result, result.OK, result.print)
}

func (r reportResult) print(out *cmdline.Printer) {
	printCheck(out, r.Result)
	headline, _ := report.Verdict(r.Result, r.Coverage)
	out.Printf("\n%s.\n", cmdline.Heading(headline))
	var rows [][]any
	for _, s := range report.Shares(r.Coverage) {
		rows = append(rows, []any{s.Label, fmt.Sprintf("%4s of %s", report.Percent(s.Amount), report.Size(s.Bytes))})
	}
	out.Table("  ", rows)
	if hint := report.Hint(r.Coverage); hint != "" {
		out.Printf("%s\n", hint)
	}
	out.Printf("Wrote %s\n", r.Output)
}

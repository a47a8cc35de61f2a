package cli

import (
	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/profman/internal/render"
	"github.com/artprof/artprof/profman/internal/report"
)

type reportOptions struct {
	checkOptions
	output string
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
much is compiled, and a table down to methods. Paste a rule into its search to
see what the rule selects, or tick rows to make a rule file.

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
	o.register(cmd)
	return cmd
}

func (o *reportOptions) run(cmd *cobra.Command, path string) error {
	var in inputs
	defer in.close()
	b, err := in.build([]string{path}, o.mapping, nil)
	if err != nil {
		return err
	}
	result, err := o.check(cmd, &in, b)
	if err != nil {
		return err
	}
	page := report.Report{Check: result, Coverage: result.Coverage, API: result.API, Mapped: result.Mapped, Mapping: o.mapping, DM: o.dm}
	if !result.Mapped {
		b = b.Unmapped() // the check sets aside a bundle's mapping that does not fit
	}
	if page.Index, err = b.Index(); err != nil {
		return err
	}
	if err := in.outputs(cmd).Stream(outfile.Output{Path: o.output}, page.Write); err != nil {
		return err
	}
	return finishCheck(cmd, o.json, reportResult{result, o.output, result.Coverage}, result.OK,
		func(out *cmdline.Printer) { render.Report(out, result, o.output, o.all) })
}

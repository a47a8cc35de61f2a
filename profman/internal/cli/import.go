package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/profman/internal/render"
)

type importOptions struct {
	recordingOptions
	apk             []string
	mapping, output string
	json            bool
}

func importCommand() *cobra.Command {
	var o importOptions
	cmd := &cobra.Command{
		Use:   "import RECORDING... --apk APP -o OUT",
		Short: "Make rules from Perfetto, simpleperf and other recordings",
		Long: `Make rules from Perfetto, simpleperf and other recordings.

A RECORDING is a Perfetto trace, simpleperf's perf.data or protobuf form, an ART
method trace, or the text of "pm dump-profiles". All but the text may be gzipped.
The result has a rule for each of the app's methods that ran and each class that
was loaded, in the source's names and in the form that Gradle takes.

--apk picks the app's processes, leaves other code out, gives sampled methods
their signatures, and refuses a recording that does not fit. An obfuscated
build needs its mapping too; an AAB has its own.`,
		Example: `  profman import perf.data --apk app.apk -o rules.txt
  profman import *.perfetto-trace --apk app.apk --mapping mapping.txt -o rules.txt
  profman import com.example-primary.prof.txt --apk app.aab -o baseline-prof.txt`,
		Args: cmdline.Args(1, -1, "at least one recording"),
		RunE: o.run,
	}
	cmdline.Input(cmd, filekind.Recording|filekind.Rules, "RECORDING")
	apkFlag(cmd, &o.apk)
	mappingFlag(cmd, &o.mapping)
	outputFlag(cmd, &o.output, filekind.Rules, "the rule `FILE` to write")
	o.register(cmd)
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *importOptions) run(cmd *cobra.Command, paths []string) error {
	var in inputs
	defer in.close()
	b, err := in.build(o.apk, o.mapping, nil)
	if err != nil {
		return err
	}
	b.Prefetch()
	recordings, err := in.recordings(cmd, paths)
	if err != nil {
		return err
	}
	run, warnings, err := recording.Match(b, o.Options, recordings...)
	if err != nil {
		return adviseOnProcess(err)
	}
	set, omitted, err := run.Rules()
	if err != nil {
		return fmt.Errorf("no rules were written: %w", err)
	}
	warnings = append(run.Gaps(), warnings...)
	warnOf(cmd, warnings)
	for _, rule := range omitted {
		cmdline.Warnf(cmd, "left out %s, which Gradle would reject or misread", rule)
	}
	if b.App == nil {
		note := "without --apk, the app's code is told from Android's by name"
		if run.LacksSignatures() {
			note += ", and a sampled method's rule takes every overload"
		}
		cmdline.Notef(cmd, "%s", note)
	}
	if err := in.outputs(cmd).Write(outfile.Output{Path: o.output, Data: set.Text()}); err != nil {
		return err
	}
	counts := set.Counts()
	return show(cmd, o.json, &render.Imported{
		Output: o.output, Recordings: run.Files(), Methods: counts.Methods, Classes: counts.Classes,
		Omitted: append([]string{}, omitted...), Warnings: warnings, CannotShow: run.Blind(),
	})
}

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/rules"
)

func partialFlag(cmd *cobra.Command, partial *bool) {
	cmd.Flags().BoolVar(partial, "partial", false, "keep what matches even if the rules seem to lack a mapping, or to be another build's")
}

// selectRules matches rules against a build. Unless partial is set, it refuses a
// result that is probably not what the rules meant.
func selectRules(cmd *cobra.Command, b *build.Build, files []*rules.File, partial bool) (_ *baseline.Selection, counts stale.Counts, _ error) {
	cmdline.Status(cmd, "matching rules against %s", cmdline.Plural(len(b.App.Dex), "dex file"))
	selection, err := b.Select(files)
	switch {
	case err != nil:
		return nil, counts, err
	case selection.Outcomes.Count(baseline.Matched) == 0:
		return nil, counts, fmt.Errorf("no rule matches anything in %s: %s", b.Name, selection.Diagnosis)
	case partial:
	case selection.Err() != nil:
		return nil, counts, fmt.Errorf("%s: %w (or add --partial to keep what matches)", b.Name, selection.Err())
	case selection.Diagnosis != "":
		cmdline.Warnf(cmd, "most rules match nothing: %s", selection.Diagnosis)
	}
	counts, err = stale.Count(b, files, selection)
	return selection, counts, err
}

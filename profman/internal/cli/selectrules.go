package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/rules"
)

func partialFlag(cmd *cobra.Command, partial *bool) {
	cmd.Flags().BoolVar(partial, "partial", false, "keep what matches even if the rules seem to lack a mapping, or to be another build's")
}

// selectRules matches rules against a build. Unless partial is set, it refuses a
// result that is probably not what the rules meant.
func selectRules(cmd *cobra.Command, b *build.Build, files []*rules.File, partial bool) (*baseline.Selection, error) {
	cmdline.Status(cmd, "matching rules against %s", cmdline.Plural(len(b.App.Dex), "dex file"))
	selection, err := b.Select(files)
	switch {
	case err != nil:
		return nil, err
	case selection.Outcomes.Count(baseline.Matched) == 0:
		return nil, fmt.Errorf("no rule matches anything in %s: %s", b.Name, selection.Diagnosis)
	case partial:
	case selection.WrongNames != "":
		return nil, fmt.Errorf("%s: %w (or add --partial to keep what matches)", b.Name, selection.Err())
	case selection.Diagnosis != "":
		cmdline.Warnf(cmd, "most rules match nothing: %s", selection.Diagnosis)
	case selection.BlindWildcards:
		cmdline.Warnf(cmd, "the app seems to be obfuscated, so wildcards find only the names that R8 kept; give its mapping.txt")
	}
	return selection, nil
}

package cli

import (
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/profman/internal/report"
)

// TestReportAdvice wants a next step for each verdict, and commands that exist with those flags.
func TestReportAdvice(t *testing.T) {
	missed := &check.Recorded{Files: []recording.File{{Name: "perf.data"}}, Missed: recording.Missed{TotalMethods: 1}}
	for _, verdict := range []coverage.Verdict{coverage.Nothing, coverage.NeedsMapping, coverage.NoOwnCode, coverage.LibrariesOnly, coverage.CoversOwn} {
		for _, result := range []check.Result{{}, {Findings: []check.Finding{{Code: check.StaleChecksum}}}, {Recording: missed}, {Recording: new(check.Recorded)}} {
			result.App = "app.apk"
			steps := report.Report{Check: &result, Coverage: &coverage.Coverage{Verdict: verdict}, Mapped: true, Mapping: "m.txt", DM: "app.dm"}.Steps()
			if len(steps) == 0 {
				t.Errorf("%s has no next step", verdict)
			}
			for _, step := range steps {
				if err := parseCommand(strings.Fields(step.Command)[1:]); err != nil {
					t.Errorf("%s: %v", step.Command, err)
				}
			}
		}
	}
}

func parseCommand(words []string) error {
	cmd, rest, err := Root().Find(words)
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	if err == nil {
		err = cmd.ValidateRequiredFlags()
	}
	if err == nil {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	return err
}

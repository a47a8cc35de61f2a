//go:build linux

package cli

import (
	"os"
	"testing"

	"github.com/artprof/artprof/internal/testoutputs"
)

func TestOutputs(t *testing.T) {
	testoutputs.Suite{
		Main:     func(args []string) int { return Main(args, os.Stdin, os.Stdout, os.Stderr) },
		Outputs:  testoutputs.FromCobra(t, Root(new(int))),
		Fixtures: "../../../conformance",
		Lines: map[string]string{
			"replay":         "replay rowers.trace --apk=rowers.dex",
			"run":            "run events.dex Events",
			"run events-out": "run events.dex Events --events=MethodEntered",
		},
		ReportsOnStderr: []string{"run"},
	}.Run(t)
}

package cli

import (
	"os"
	"testing"

	"github.com/artprof/artprof/internal/testinputs"
)

func TestEveryInput(t *testing.T) {
	testinputs.Suite{
		Main:     func(args []string) int { return Main(args, os.Stdin, os.Stdout, os.Stderr) },
		Commands: testinputs.FromCobra(Root(new(int))),
		Fixtures: "../../../conformance",
		Values:   map[string]string{"run": "MAINCLASS=tea.Main"},
	}.Run(t)
}

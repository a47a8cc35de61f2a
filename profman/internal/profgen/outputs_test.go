//go:build linux

package profgen

import (
	"os"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testoutputs"
)

func TestOutputs(t *testing.T) {
	var outputs []testoutputs.Output
	for _, c := range commands {
		for _, o := range c.options {
			if o.writes != 0 {
				outputs = append(outputs, testoutputs.Output{Command: c.name, Flag: o.long, Kind: o.writes})
			} else if strings.HasPrefix(o.long, "output") {
				t.Errorf("%s: give --%s the kind of file that it writes", c.name, o.long)
			}
		}
	}
	testoutputs.Suite{
		Main:     func(args []string) int { return Main("profgen", args, os.Stdout, os.Stderr) },
		Outputs:  outputs,
		Fixtures: "../../../conformance",
		Lines: map[string]string{
			"bin":             "bin rules.txt --apk=app.apk --output=first.prof",
			"dumpProfile":     "dumpProfile --profile=app.prof --apk=app.apk",
			"extractProfile":  "extractProfile --apk=shipped.apk",
			"expandWildcards": "expandWildcards --profile=rules.txt classes.jar",
		},
		Silent: true,
	}.Run(t)
}

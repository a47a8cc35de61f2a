//go:build linux

package cli

import (
	"os"
	"testing"

	"github.com/artprof/artprof/internal/testoutputs"
)

func TestOutputs(t *testing.T) {
	testoutputs.Suite{
		Main:     func(args []string) int { return Main(args, os.Stdout, os.Stderr) },
		Outputs:  testoutputs.FromCobra(t, Root()),
		Fixtures: "../../../conformance",
		Lines: map[string]string{
			"compile":       "compile rules.txt --apk=app.apk --output=first.prof",
			"convert":       "convert app.dm --apk=app.apk --api=34",
			"embed":         "embed app.apk app.prof",
			"merge":         "merge app.prof app.dm --apk=app.apk",
			"migrate":       "migrate app.prof --from=app.apk --to=v2.apk",
			"report":        "report app.apk --dm=app.dm --rules=rules.txt",
			"tidy":          "tidy rules.txt --prune --apk=app.apk",
			"import":        "import rowers.trace --apk=rowers.dex",
			"device record": "device record tide.app --mapping=mapping.txt --output=first.txt",
		},
		StopsAt: map[string]string{"device record": "/nonexistent"},
	}.Run(t)
}

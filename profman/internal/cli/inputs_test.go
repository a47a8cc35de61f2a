package cli

import (
	"os"
	"testing"

	"github.com/artprof/artprof/internal/testinputs"
)

func TestEveryInput(t *testing.T) {
	testinputs.Suite{
		Main:        func(args []string) int { return Main(args, os.Stdout, os.Stderr) },
		Commands:    testinputs.FromCobra(Root()),
		Fixtures:    "../../../conformance",
		StopsAt:     map[string]string{"device install": "ADB", "device measure": "ADB", "device record": "ADB"},
		AppOnDevice: []string{"device record"},
		Values: map[string]string{
			"convert":              "api=34",
			"convert meta":         "meta=app.profm",
			"device record":        "PACKAGE=tea.app",
			"diff":                 "B=app.prof",
			"diff B":               "A=app.prof B=rules.txt",
			"import":               "mapping=mapping.txt",
			"merge":                "IN=app.prof",
			"merge input":          "input=app.prof",
			"migrate":              "from=app.apk",
			"show":                 "FILE=app.prof",
			"show FILE":            "apk=",
			"tidy":                 "apk=",
			"tidy mapping":         "apk=app.apk",
			"tidy apk":             "apk=app.apk mapping=mapping.txt prune=true",
			"check since":          "mapping=mapping.txt since=app.aab rules=rules.txt",
			"check since-mapping":  "mapping=mapping.txt since=app.apk rules=rules.txt",
			"report since":         "mapping=mapping.txt since=app.aab rules=rules.txt",
			"report since-mapping": "mapping=mapping.txt since=app.apk rules=rules.txt",
		},
	}.Run(t)
}

package profgen

import (
	"os"
	"testing"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/testinputs"
)

func TestEveryInput(t *testing.T) {
	const ruleFiles = filekind.Rules | filekind.Library
	reads := map[option]filekind.Kind{
		apkOption: filekind.App, mapOption: filekind.Mapping, rulesOption: ruleFiles, profileOption: filekind.Stored,
	}
	suite := testinputs.Suite{
		Main:          func(args []string) int { return Main("profgen", args, os.Stdout, os.Stderr) },
		Fixtures:      "../../../conformance",
		FindsBadLines: []string{"validate OPERAND"},
	}
	for _, c := range commands {
		tested := testinputs.Command{Name: c.name}
		switch operand := (cmdline.Param{Name: "OPERAND", Role: cmdline.Reads, Kind: ruleFiles}); c.operand {
		case "":
		default:
			operand.Kind = filekind.Library
			fallthrough
		case "RULES":
			tested.Params = append(tested.Params, operand)
		}
		for _, o := range c.options {
			p := cmdline.Param{Name: o.long, Position: -1, Role: cmdline.Reads, Kind: reads[o]}
			switch {
			case o.writes != 0:
				p.Role, p.Kind = cmdline.Writes, o.writes
			case o.value == "" || o == formatOption:
				continue
			case p.Kind == 0:
				t.Fatalf("%s --%s: say in this test what kind of file it reads", c.name, o.long)
			}
			if tested.Params = append(tested.Params, p); o.required {
				tested.Required = append(tested.Required, o.long)
			}
		}
		suite.Commands = append(suite.Commands, tested)
	}
	suite.Run(t)
}

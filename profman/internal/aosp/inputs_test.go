package aosp

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/testinputs"
)

func TestEveryInput(t *testing.T) {
	reads := map[string]filekind.Kind{
		"profile-file": filekind.Profile, "reference-profile-file": filekind.Profile, "apk": filekind.APK,
		"create-profile-from": filekind.Rules, "preloaded-classes-denylist": filekind.Rules, "preloaded-classes-blacklist": filekind.Rules,
	}
	writes := []string{"out-profile-path", "out-preloaded-classes-path", "generate-test-profile"}
	// Profiles are tried in a dump, and the other inputs in making a profile.
	command := testinputs.Command{Name: "--dex-location=base.apk"}
	for _, group := range new(options).flagGroups(new(file), new(file)) {
		for _, f := range group.flags {
			switch name := strings.TrimPrefix(f.name, "--"); {
			case f.placeholder != "FILE" || slices.Contains(writes, name):
			case reads[name] == 0:
				t.Fatalf("%s: say in this test whether it is an output, or what kind of file it reads", f.name)
			default:
				command.Params = append(command.Params, cmdline.Param{Name: name, Position: -1, Role: cmdline.Reads, Kind: reads[name]})
			}
		}
	}
	const create = "create-profile-from=rules.txt reference-profile-file=out.prof"
	testinputs.Suite{
		Main: func(args []string) int {
			if !slices.Contains(args, "--reference-profile-file=out.prof") {
				args = append(args, "--dump-only")
			}
			return Main(args, os.Stdout, os.Stderr)
		},
		Commands: []testinputs.Command{command},
		Fixtures: "../../../conformance",
		LikeAOSP: true,
		Values: map[string]string{
			command.Name + " apk":                         create,
			command.Name + " create-profile-from":         create,
			command.Name + " preloaded-classes-denylist":  create,
			command.Name + " preloaded-classes-blacklist": create + " compat=android11",
		},
	}.Run(t)
}

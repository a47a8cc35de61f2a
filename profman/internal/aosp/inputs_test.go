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
		"create-profile-from": filekind.Rules, "preloaded-classes-denylist": filekind.ClassList, "preloaded-classes-blacklist": filekind.ClassList,
	}
	writes := []string{"out-profile-path", "out-preloaded-classes-path", "generate-test-profile"}
	// Each flag is tried in a mode that reads it.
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
	const bootImage = "profile-file=empty.prof out-profile-path=out.txt"
	testinputs.Suite{
		Main: func(args []string) int {
			switch {
			case slices.Contains(args, "--out-profile-path=out.txt"):
				args = append(args, "--generate-boot-image-profile")
			case !slices.Contains(args, "--reference-profile-file=out.prof"):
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
			command.Name + " preloaded-classes-denylist":  bootImage,
			command.Name + " preloaded-classes-blacklist": bootImage + " compat=android11",
		},
	}.Run(t)
}

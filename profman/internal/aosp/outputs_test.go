//go:build linux

package aosp

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/testoutputs"
)

func TestOutputs(t *testing.T) {
	const reference, app = "reference-profile-file", " --apk=app.apk --dex-location=base.apk"
	text := filekind.Rules | filekind.ClassList | filekind.Text
	outputs := []testoutputs.Output{
		{Command: "create", Flag: reference, Kind: filekind.Profile},
		{Command: "create", Flag: reference + "-fd", Kind: filekind.Profile, Descriptor: true},
		{Command: "key update", Flag: reference, Kind: filekind.Profile, Adds: true, NoLinks: true},
		{Command: "key update", Flag: reference + "-fd", Kind: filekind.Profile, Adds: true, Descriptor: true},
		{Command: "merge", Flag: reference, Kind: filekind.Profile, Adds: true, NoLinks: true},
		{Command: "dump", Flag: "dump-output-to-fd", Kind: text, Descriptor: true},
		{Command: "boot image", Flag: "out-profile-path", Kind: filekind.Rules},
		{Command: "boot image", Flag: "out-preloaded-classes-path", Kind: filekind.ClassList},
		{Command: "random", Flag: "generate-test-profile", Kind: filekind.Profile},
	}
	onlyRead := []string{"--profile-file", "--profile-file-fd", "--apk", "--apk-fd", "--create-profile-from", "--preloaded-classes-denylist", "--preloaded-classes-blacklist"}
	for _, g := range new(options).flagGroups(new(file), new(file)) {
		for _, f := range g.flags {
			isOutput := slices.ContainsFunc(outputs, func(o testoutputs.Output) bool { return "--"+o.Flag == f.name })
			if (f.placeholder == "FILE" || strings.HasSuffix(f.name, "-fd")) && !isOutput && !slices.Contains(onlyRead, f.name) {
				t.Errorf("%s names a file: add it to outputs or to onlyRead", f.name)
			}
		}
	}
	testoutputs.Suite{
		Main:     func(args []string) int { return Main(args, os.Stdout, os.Stderr) },
		Outputs:  outputs,
		Fixtures: "../../../conformance",
		Setup: []string{
			"--create-profile-from=rules.txt --reference-profile-file=keyed.prof" + app,
			"--create-profile-from=rules.txt --reference-profile-file=boot.prof --output-profile-type=boot" + app,
		},
		Lines: map[string]string{
			"create":     "--create-profile-from=rules.txt" + app,
			"key update": "--copy-and-update-profile-key --profile-file=app.prof" + app,
			"merge":      "--force-merge --profile-file=keyed.prof" + app,
			"dump":       "--dump-classes-and-methods --profile-file=keyed.prof" + app,
			"boot image": "--generate-boot-image-profile --profile-file=boot.prof --out-profile-path=first.txt" + app,
			"random":     "--generate-test-profile-seed=1" + app,
		},
		Silent:  true,
		AnyName: true,
	}.Run(t)
}

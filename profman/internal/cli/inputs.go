package cli

import (
	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
)

// inputs is the files that one run of a command reads. It closes them, and
// keeps outputs from replacing them.
type inputs struct {
	files []*input.File
	paths []string
}

func (in *inputs) keep(f *input.File, err error) (*input.File, error) {
	if err == nil {
		in.files, in.paths = append(in.files, f), append(in.paths, f.Paths...)
	}
	return f, err
}

// open opens a file of any kind.
func (in *inputs) open(path string) (*input.File, error) { return in.keep(input.Open(path)) }

// openApp opens the app that --apk names. Without the flag it returns own if
// that has DEX files, or else nil. own may be nil.
func (in *inputs) openApp(paths []string, own *input.File) (*input.File, error) {
	switch {
	case len(paths) > 0:
		return in.keep(input.OpenApp(paths...))
	case own.HasDex():
		return own, nil
	}
	return nil, nil
}

// build opens what openApp does, with the mapping that --mapping names or else
// an AAB's own. Without an app, the result's App is nil.
func (in *inputs) build(apps []string, mapping string, own *input.File) (*build.Build, error) {
	file, err := in.openApp(apps, own)
	if err != nil {
		return nil, err
	}
	return in.buildOf(mapping, file)
}

// code is build for a command that also takes AARs and JARs.
func (in *inputs) code(paths []string, mapping string) (*build.Build, error) {
	files, err := input.OpenCode(paths...)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		_, _ = in.keep(f, nil)
	}
	return in.buildOf(mapping, files...)
}

// buildOf is build for code that is open already.
func (in *inputs) buildOf(mappingPath string, code ...*input.File) (_ *build.Build, err error) {
	var mapping *input.File
	if mappingPath != "" {
		if mapping, err = in.open(mappingPath); err != nil {
			return nil, err
		}
	}
	return build.New(mapping, code...), nil
}

// rules reads rule text, folders of it and AARs, as [input.ReadRules] does. Any
// bad line is an error, which shows the lines with carets.
func (in *inputs) rules(paths []string) ([]*rules.File, error) {
	files, read, err := input.ReadRules(rules.Standard, paths...)
	if err != nil {
		return nil, err
	}
	in.paths = append(in.paths, read...)
	return files, rules.BadLines(files...)
}

func (in *inputs) close() {
	for _, f := range in.files {
		f.Close()
	}
}

func apkFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "apk", nil, "the `APP`: an APK, an AAB, or split APKs (a folder, an .apks, or repeat the flag)")
	cmdline.Input(cmd, filekind.App, "apk")
}

func mappingFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "mapping", "", "R8's mapping.txt or mapping.prt `FILE` for this build of the app")
	cmdline.Input(cmd, filekind.Mapping, "mapping")
}

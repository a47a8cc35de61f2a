package profgen

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// parseRules reads a rule file, and prints its bad lines as profgen does.
func (in *invocation) parseRules(path string) (*rules.File, error) {
	f, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	file, err := f.Rules(rules.Profgen)
	if file == nil {
		return new(rules.File), err
	}
	for _, bad := range file.Errors {
		fmt.Fprintf(in.stderr, "%s:%d:%d error: %s\n%s\n",
			term.Safe(filepath.Base(path)), bad.Line, bad.Column, term.Safe(bad.Message), bad.Excerpt())
	}
	return file, nil
}

// readRules is parseRules for a command that cannot go on after a bad line.
func (in *invocation) readRules(path string) ([]*rules.File, error) {
	file, err := in.parseRules(path)
	if err == nil && len(file.Errors) > 0 {
		err = fmt.Errorf("%s: %s", path, cmdline.Plural(len(file.Errors), "line is not a rule", "lines are not rules"))
	}
	return []*rules.File{file}, err
}

// openApp opens --apk. Build rules pass zips of dex files in any layout.
func (in *invocation) openApp() (*app.App, error) {
	a, err := app.Open(in.get(apkOption), app.BaseAPK)
	if err != nil {
		return nil, err
	}
	if err := a.AddStrays(); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// readMapping returns --map, or nil. Builds that do not obfuscate pass an empty file.
func (in *invocation) readMapping() (*r8map.Mapping, error) {
	if in.get(mapOption) == "" {
		return nil, nil
	}
	f, err := input.Open(in.get(mapOption))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	mapping, err := f.Mapping()
	if _, empty := errors.AsType[*r8map.EmptyError](err); empty {
		return nil, nil
	}
	return mapping, err
}

// output returns the file that an option names, with its new content.
func (in *invocation) output(o option, data []byte) outfile.Output {
	return outfile.Output{Path: in.get(o), Kind: o.writes, Data: data}
}

// write replaces all of outputs or none, and never one of the inputs.
func (in *invocation) write(outputs ...outfile.Output) error {
	return outfile.Write(append([]string{in.get(apkOption), in.get(mapOption), in.get(rulesOption)}, in.operands...), outputs...)
}

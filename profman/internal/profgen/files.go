package profgen

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// parseRules reads a rule file or a folder of them, and prints the bad lines as
// profgen does. It returns their number too.
func (in *invocation) parseRules(path string) (files []*rules.File, bad int, err error) {
	files, read, err := input.ReadRules(rules.Profgen, path)
	in.read = append(in.read, read...)
	for _, file := range files {
		for _, line := range file.Errors {
			fmt.Fprintf(in.stderr, "%s:%d:%d error: %s\n%s\n",
				term.Safe(filepath.Base(file.Name)), line.Line, line.Column, term.Safe(line.Message), line.Excerpt())
		}
		bad += len(file.Errors)
	}
	return files, bad, err
}

// readRules is parseRules for a command that cannot go on after a bad line.
func (in *invocation) readRules(path string) ([]*rules.File, error) {
	files, bad, err := in.parseRules(path)
	if bad > 0 {
		err = fmt.Errorf("%s: %s", path, cmdline.Plural(bad, "line is not a rule", "lines are not rules"))
	}
	return files, err
}

// open opens a file of any kind, which stays open until the command ends.
func (in *invocation) open(path string) (*input.File, error) {
	f, err := input.Open(path)
	if err == nil {
		in.opened, in.read = append(in.opened, f), append(in.read, f.Paths...)
	}
	return f, err
}

func (in *invocation) close() {
	for _, f := range in.opened {
		f.Close()
	}
}

// openBuild opens --apk and --map. Build rules pass zips of dex files in any
// layout, and an empty mapping for an app that they did not obfuscate.
func (in *invocation) openBuild() (*build.Build, error) {
	code, err := in.open(in.get(apkOption))
	if err != nil {
		return nil, err
	}
	if code.App != nil {
		if err := code.App.AddStrays(); err != nil {
			return nil, err
		}
	}
	if !code.HasDex() && (code.Kind == input.APK || code.Kind == input.Zip) {
		return build.Of(code.App, nil), nil // an app may have no code
	}
	if err := code.CheckApp(); err != nil {
		return nil, err
	}
	if in.get(mapOption) == "" {
		return build.New(nil, code).Unmapped(), nil // as profgen, which reads no AAB's own
	}
	mapping, err := in.open(in.get(mapOption))
	if err != nil {
		return nil, err
	}
	b := build.New(mapping, code)
	if err = b.Check(); errors.As(err, new(*r8map.EmptyError)) {
		if obfuscated, _ := b.Obfuscated(); !obfuscated {
			return b.Unmapped(), nil
		}
	}
	return b, err
}

// output returns the file that an option names, with its new content.
func (in *invocation) output(o option, data []byte) outfile.Output {
	return outfile.Output{Path: in.get(o), Kind: o.writes, Data: data}
}

// write replaces all of outputs or none, and never one of the inputs.
func (in *invocation) write(outputs ...outfile.Output) error {
	return outfile.Write(in.read, outputs...)
}

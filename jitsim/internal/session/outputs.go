package session

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/jitsim/export"
	"github.com/artprof/artprof/jitsim/internal/report"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// output is a file that the user asked for.
type output struct {
	flag, path string
	// build returns the content and a few words about it.
	build func() ([]byte, string, error)
}

func (s *Session) outputs() []output {
	exported := func(write func(io.Writer, []export.Run) error, content string) func() ([]byte, string, error) {
		return func() ([]byte, string, error) {
			if len(s.runs) > 0 && s.runs[0].Trace != nil {
				s.note("The JFR, timeline and pprof files show the end of each range that has the least JIT compilation.")
			}
			var b bytes.Buffer
			err := write(&b, s.primary)
			return b.Bytes(), content, err
		}
	}
	o := s.options
	return slices.DeleteFunc([]output{
		{"--rules-out", o.rulesOut, s.buildRules},
		{"--profile-out", o.profileOut, s.buildProfile},
		{"--jfr", o.jfr, exported(export.JFR, `a recording for "jfr print"`)},
		{"--timeline", o.timeline, exported(export.Timeline, "a timeline for Perfetto")},
		{"--pprof", o.pprof, exported(export.Pprof, `a profile for "pprof -tagroot tier"`)},
	}, func(o output) bool { return o.path == "" })
}

// checkOutputs keeps an output from replacing an input or another output.
func (s *Session) checkOutputs(inputs []string) error {
	for _, f := range s.files {
		// A binary profile may be its own --profile-out, which only adds to it.
		if f.Kind != input.Profile || s.options.profileOut != f.Name {
			inputs = append(slices.Clip(inputs), f.Paths...)
		}
	}
	flags := map[string]string{} // by absolute path
	outputs := s.outputs()
	for _, name := range s.options.ownOutputs {
		if path := s.options.cmd.Flags().Lookup(name).Value.String(); path != "" {
			outputs = append(outputs, output{flag: "--" + name, path: path})
		}
	}
	for _, o := range outputs {
		path, err := filepath.Abs(o.path)
		if err = cmp.Or(err, outfile.Guard(inputs, o.path)); err != nil {
			return err
		}
		if other := flags[path]; other != "" {
			return fmt.Errorf("%s and %s both name %s", other, o.flag, o.path)
		}
		flags[path] = o.flag
	}
	return nil
}

func (s *Session) writeOutputs() ([]report.Output, error) {
	written := []report.Output{}
	var files []outfile.Output
	for _, o := range s.outputs() {
		data, content, err := o.build()
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", o.flag, o.path, err)
		}
		files = append(files, outfile.Output{Path: o.path, Data: data})
		written = append(written, report.Output{Path: o.path, Content: content})
	}
	return written, outfile.WriteAll(files...)
}

// savedProfile is the profile that --profile-out adds to.
type savedProfile struct {
	*profile.Profile
	format codec.Version
}

// openSavedProfile reads the file that --profile-out names, if there is one. A
// device would discard a file that it cannot merge with; here that is an error.
func (s *Session) openSavedProfile() error {
	o := s.options
	if o.profileOut == "" {
		return nil
	}
	if s.Code == nil {
		return errors.New("--profile-out needs --apk, because a binary profile numbers methods as the app's DEX files do; --rules-out works without it")
	}
	s.saved = savedProfile{&profile.Profile{}, codec.Version(o.profileFormat)}
	if info, err := os.Stat(o.profileOut); err == nil && info.Mode().IsRegular() {
		if err := s.readSavedProfile(); err != nil {
			return fmt.Errorf("--profile-out cannot merge into the existing file: %w; remove it or choose another name", err)
		}
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if s.saved.format == codec.NoVersion {
		s.saved.format = map[jit.Version]codec.Version{jit.ART11: codec.V010, jit.ART16: codec.V015}[s.config.Version]
	}
	return nil
}

func (s *Session) readSavedProfile() error {
	path, wanted := s.options.profileOut, s.saved.format
	p, file, err := app.ReadProfile(path)
	switch v := file.Version; {
	case err != nil:
		return err
	case file.InArchive:
		return fmt.Errorf("%s is an archive, not a bare profile", path)
	case v == codec.NoVersion:
		return nil
	case v != codec.V010 && v != codec.V015 || wanted != codec.NoVersion && v != wanted:
		return fmt.Errorf("%s has format %s", path, v)
	}
	pairs := s.App.App.Pair(p)
	anyFits := slices.ContainsFunc(pairs, func(pair app.Pair) bool { return pair.Fit == app.Exact })
	for _, pair := range pairs {
		if pair.Fit == app.Stale || !anyFits {
			return fmt.Errorf("%s is for another app or build: its %s is not in %s", path, pair.Entry.Key, s.App.Name)
		}
	}
	s.saved = savedProfile{p, file.Version}
	return nil
}

func (s *Session) buildProfile() ([]byte, string, error) {
	p := s.saved.Profile
	before := p.Counts()
	for _, run := range s.primary {
		if err := s.Code.Save(run.Runtime, p, s.saved.format); err != nil {
			return nil, "", err
		}
	}
	if s.precompiled != nil {
		s.note("AOT code counts nothing, so ART does not record the methods that --profile had compiled. Leave --profile out to record the whole run.")
	}
	if name := s.options.installedAs; name != "" {
		if err := convert.Install(p, s.saved.format, name, s.App.App); err != nil {
			return nil, "", err
		}
	}
	n := p.Counts()
	if n.Methods == 0 && n.Classes == 0 {
		return nil, "", errNothingRan
	}
	if n.Hot < n.Methods && s.config.Version == jit.ART16 {
		s.note("ART 16 records most methods without the H flag, which Android 14 and older need to compile one. For a baseline profile, use --rules-out.")
	}
	if s.saved.format == codec.V015 {
		s.note("Format 015 is for Android 12 and later. Android 11 and its profman need --profile-format 010 or --art 11.")
	}
	parts := []string{
		fmt.Sprintf("format %s for %s", s.saved.format, p.Entries()[0].Key),
		fmt.Sprintf("%s (%d hot)", cmdline.Plural(n.Methods, "method"), n.Hot), cmdline.Plural(n.Classes, "class", "classes"),
	}
	if n.Caches > 0 {
		parts = append(parts, cmdline.Plural(n.Caches, "inline cache"))
	}
	content := strings.Join(parts, ", ")
	if before != (profile.Counts{}) {
		content += fmt.Sprintf(", merged with the %s it had", cmdline.Plural(before.Methods, "method"))
	}
	data, err := codec.Encode(p, s.saved.format)
	return data, content, err
}

var errNothingRan = errors.New("none of the app's methods ran, so there is nothing to write")

package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/jitsim/export"
	"github.com/artprof/artprof/jitsim/internal/report"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/ship"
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

func (s *Session) writeOutputs() ([]report.Output, error) {
	files := cmdline.Files(s.options.cmd)
	for _, f := range s.files {
		files.Protect(f.Paths...)
	}
	written := []report.Output{}
	var outputs []outfile.Output
	for _, o := range s.outputs() {
		data, content, err := o.build()
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", o.flag, o.path, err)
		}
		if data != nil {
			outputs = append(outputs, outfile.Output{Path: o.path, Data: data})
		}
		written = append(written, report.Output{Path: o.path, Content: content})
	}
	return written, files.Write(outputs...)
}

// checkSavedProfile finds out before the run whether --profile-out can be added to.
func (s *Session) checkSavedProfile() error {
	o := s.options
	if o.profileOut == "" {
		return nil
	}
	if s.Code == nil {
		return errors.New("--profile-out needs --apk, because a binary profile numbers methods as the app's DEX files do; --rules-out works without it")
	}
	return cmdline.Files(o.cmd).Peek(o.profileOut, func(old *io.SectionReader) error {
		if _, _, err := s.resume(old); err != nil {
			return fmt.Errorf("--profile-out %w", err)
		}
		return nil
	})
}

// resume returns the profile that --profile-out adds to, and the file that it is to become.
func (s *Session) resume(old *io.SectionReader) (*profile.Profile, ship.Target, error) {
	o := s.options
	target := ship.Target{Format: codec.Version(o.profileFormat), DM: ship.IsDM(o.profileOut), InstalledAs: o.installedAs, App: s.App.App, AsRecorded: true}
	p, err := target.Resume(o.profileOut, old)
	if err != nil {
		return nil, target, fmt.Errorf("cannot merge into the existing file: %w; remove it or choose another name", err)
	}
	if target.Format == codec.V010 || target.Format == codec.NoVersion && s.config.Version == jit.ART11 {
		target.Format, target.API = codec.V010, 30
	} else {
		target.Format = codec.V015
	}
	return p, target, nil
}

// buildProfile stages the file itself, and returns no content.
func (s *Session) buildProfile() (_ []byte, content string, err error) {
	err = cmdline.Files(s.options.cmd).Update(outfile.Output{Path: s.options.profileOut}, func(old *io.SectionReader) (data []byte, err error) {
		data, content, err = s.addToProfile(old)
		return data, err
	})
	return nil, content, err
}

func (s *Session) addToProfile(old *io.SectionReader) ([]byte, string, error) {
	p, target, err := s.resume(old)
	if err != nil {
		return nil, "", err
	}
	before := p.Counts()
	for _, run := range s.primary {
		if err := s.Code.Save(run.Runtime, p, target.Format); err != nil {
			return nil, "", err
		}
	}
	if s.precompiled != nil {
		s.note("AOT code counts nothing, so ART does not record the methods that --profile had compiled. Leave --profile out to record the whole run.")
	}
	if !p.HasData() {
		return nil, "", errNothingRan
	}
	file, err := ship.Encode(p, target)
	if err != nil {
		return nil, "", err
	}
	n := file.Profile.Counts()
	if n.Hot < n.Methods && s.config.Version == jit.ART16 {
		s.note("ART 16 records most methods without the H flag, which Android 14 and older need to compile one. For a baseline profile, use --rules-out.")
	}
	if file.Format == codec.V015 {
		s.note("Format 015 is for Android 12 and later. Android 11 and its profman need --profile-format 010 or --art 11.")
	}
	parts := []string{
		fmt.Sprintf("format %s for %s", file.Format, file.Profile.Entries()[0].Key),
		fmt.Sprintf("%s (%d hot)", cmdline.Plural(n.Methods, "method"), n.Hot), cmdline.Plural(n.Classes, "class", "classes"),
	}
	if n.Caches > 0 {
		parts = append(parts, cmdline.Plural(n.Caches, "inline cache"))
	}
	content := strings.Join(parts, ", ")
	if before != (profile.Counts{}) {
		content += fmt.Sprintf(", merged with the %s it had", cmdline.Plural(before.Methods, "method"))
	}
	return file.Data, content, nil
}

var errNothingRan = errors.New("none of the app's methods ran, so there is nothing to write")

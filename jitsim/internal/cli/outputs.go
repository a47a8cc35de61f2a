package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/jitsim/export"
	"github.com/artprof/artprof/jitsim/internal/report"
	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/recording"
)

// writeOutputs stages the files that were asked for. All are made before any is
// written, since a pipe cannot be taken back.
func (s *session) writeOutputs(r *simulate.Report) ([]report.Output, error) {
	var files []outfile.Output
	exported := func(write func(io.Writer, []export.Run) error, content string) func(string) (report.Output, error) {
		return func(path string) (report.Output, error) {
			var b bytes.Buffer
			err := write(&b, s.Exports())
			files = append(files, outfile.Output{Path: path, Data: b.Bytes()})
			return report.Exported(path, content, r), err
		}
	}
	rules := func(path string) (report.Output, error) {
		set, omitted, err := s.Run().Rules()
		if err != nil {
			return report.Output{}, err
		}
		for _, line := range omitted {
			cmdline.Warnf(s.cmd, "--rules-out leaves out %s, which Gradle would reject or misread", line)
		}
		files = append(files, outfile.Output{Path: path, Data: set.Text()})
		return report.Rules(path, set.Counts()), nil
	}
	profile := func(path string) (output report.Output, _ error) {
		err := cmdline.Files(s.cmd).Update(outfile.Output{Path: path}, func(old *io.SectionReader) ([]byte, error) {
			saved, err := s.Save(old, s.saveOptions())
			if err != nil {
				return nil, adviseOnSave(err)
			}
			output = report.Saved(path, saved, r)
			return saved.Data, nil
		})
		return output, err
	}
	written := []report.Output{}
	for _, o := range []struct {
		flag, path string
		make       func(path string) (report.Output, error)
	}{
		{"--rules-out", s.rulesOut, rules},
		{"--profile-out", s.profileOut, profile},
		{"--jfr", s.jfr, exported(export.JFR, `a recording for "jfr print"`)},
		{"--timeline", s.timeline, exported(export.Timeline, "a timeline for Perfetto")},
		{"--pprof", s.pprof, exported(export.Pprof, `a profile for "pprof -tagroot tier"`)},
	} {
		if o.path == "" {
			continue
		}
		output, err := o.make(o.path)
		if errors.Is(err, recording.ErrNothingRan) {
			err = fmt.Errorf("%w, so there is nothing to write", err)
		}
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", o.flag, o.path, err)
		}
		written = append(written, output)
	}
	return written, cmdline.Files(s.cmd).Write(files...)
}

func (o *modelOptions) saveOptions() simulate.SaveOptions {
	return simulate.SaveOptions{Name: o.profileOut, Format: codec.Version(o.profileFormat), InstalledAs: o.installedAs}
}

// checkProfileOut finds out before the run whether --profile-out can be added to.
func (s *session) checkProfileOut() error {
	if s.profileOut == "" {
		return nil
	}
	return cmdline.Files(s.cmd).Peek(s.profileOut, func(old *io.SectionReader) error {
		if err := s.CheckSave(old, s.saveOptions()); err != nil {
			return fmt.Errorf("--profile-out %w", adviseOnSave(err))
		}
		return nil
	})
}

func adviseOnSave(err error) error {
	if errors.Is(err, simulate.ErrNeedsApp) {
		return fmt.Errorf("needs --apk, because %w; --rules-out works without it", err)
	} else if _, ok := errors.AsType[*simulate.MergeError](err); ok {
		return fmt.Errorf("%w; remove it or choose another name", err)
	}
	return err
}

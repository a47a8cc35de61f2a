// Package outfile decides whether a path may be written, and how.
//
// A path is refused if it is an input or another output under any name, or if its
// name or its present content is that of another kind of file. A file is written
// beside its place and renamed once the whole run has succeeded, so an error or a
// signal leaves the old file and nothing else. A pipe, a device and a name for a
// descriptor, such as /dev/stdout, are written through.
package outfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/artprof/artprof/internal/filekind"
)

// Output is the new content of the file at Path.
type Output struct {
	Path string
	// Kind may be left out for a path that was given to [Set.Plan].
	Kind filekind.Kind
	Data []byte
	// InPlace lets the path be an input too, for a command that is asked to
	// rewrite a file. It implies AnyName.
	InPlace bool
	// Adds says that the content takes in what the file held, as in [Set.Update]. The
	// path may then be an input too.
	Adds bool
	// AnyName allows a name that stands for another kind, where another tool's
	// callers choose it. The content that would be replaced is still judged.
	AnyName bool
}

// Set is the files of one run. No file is replaced before [Set.Commit]. The zero
// value is ready to use, by one goroutine at a time, and must be closed.
type Set struct {
	inputs  []string
	opened  []*os.File // inputs without a path
	planned []Output
	staged  []*pending
	atOnce  bool
}

// Write replaces all of outputs or none, and never one of inputs.
func Write(inputs []string, outputs ...Output) error {
	return (&Set{inputs: inputs}).Replace(outputs...)
}

// Replace is [Set.Write] and [Set.Commit] in one. Where it can, it needs no handler
// for signals, which would add a tenth to the time of a small job.
func (s *Set) Replace(outputs ...Output) error {
	s.atOnce = true
	defer s.Close()
	if err := s.Write(outputs...); err != nil {
		return err
	}
	return s.Commit()
}

// Protect names inputs. Paths that do not exist are passed over.
func (s *Set) Protect(paths ...string) { s.inputs = append(s.inputs, paths...) }

// ProtectOpen is [Set.Protect] for an input that was inherited as a descriptor.
func (s *Set) ProtectOpen(f *os.File) { s.opened = append(s.opened, f) }

// Plan refuses outputs that could not be written, before the work of making them
// is done. Their Data is not used, and their Kind may be several.
func (s *Set) Plan(outputs ...Output) error {
	var places []*place
	for _, out := range outputs {
		at, err := s.admit(out, places)
		if err != nil {
			return err
		}
		places = append(places, at)
	}
	s.planned = append(s.planned, outputs...)
	return nil
}

// Write stages outputs. A pipe or a device among them is written last, and only
// if all files could be.
func (s *Set) Write(outputs ...Output) error {
	begun := make([]*pending, len(outputs))
	for i, out := range outputs {
		var err error
		if begun[i], err = s.begin(out); err != nil {
			return err
		}
	}
	for _, replaces := range []bool{true, false} {
		for i, p := range begun {
			if p.replaces() == replaces {
				if err := p.fill(outputs[i].Data); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Stream is [Set.Write] for content too large to hold, which fill gives in place
// of out.Data.
func (s *Set) Stream(out Output, fill func(io.Writer) error) error {
	p, err := s.begin(out)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(p, 256<<10)
	err = fill(w)
	// A write error sticks in w, and is a better message than what fill made of it.
	if err = cmp.Or(describe(out.Path, w.Flush()), err); err != nil {
		return err
	}
	return p.finish()
}

// Commit puts the staged files in their places. One whose writing failed is left out.
func (s *Set) Commit() error {
	defer s.Close()
	return uninterrupted(func() error {
		for _, p := range s.staged {
			if p.complete {
				if err := p.commit(); err != nil {
					return describe(p.path, err)
				}
			}
		}
		return nil
	})
}

// Close drops what was staged and not committed, and releases the locks.
func (s *Set) Close() {
	for _, p := range slices.Backward(s.staged) {
		p.close()
	}
	s.staged = nil
}

// completed gives out what was planned for its path.
func (s *Set) completed(out Output) Output {
	if at := slices.IndexFunc(s.planned, func(o Output) bool { return o.Path == out.Path }); at >= 0 {
		out.Kind = cmp.Or(out.Kind, s.planned[at].Kind)
	}
	return out
}

func (s *Set) stagedPlaces() []*place {
	places := make([]*place, len(s.staged))
	for i, p := range s.staged {
		places[i] = p.place
	}
	return places
}

func (s *Set) begin(out Output) (*pending, error) {
	out = s.completed(out)
	at, err := s.admit(out, s.stagedPlaces())
	if err != nil {
		return nil, err
	}
	p := &pending{place: at, whole: out.Adds}
	s.staged = append(s.staged, p)
	return p, describe(out.Path, p.open(s.atOnce))
}

// describe names the output, and not the temporary file that failed for it.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

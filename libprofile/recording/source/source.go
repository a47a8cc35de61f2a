// Package source reads a recording of any kind, which it tells by content: an ART
// method trace, a Perfetto trace, either of simpleperf's forms, or the text of "pm
// dump-profiles". All but the text may be gzipped.
package source

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/dump"
	"github.com/artprof/artprof/libprofile/recording/methodtrace"
	"github.com/artprof/artprof/libprofile/recording/perfetto"
	"github.com/artprof/artprof/libprofile/recording/simpleperf"
	"github.com/artprof/artprof/libprofile/rules"
)

// MaxInflatedSize bounds a gzipped simpleperf recording, which has to be inflated
// into a temporary file, as it cannot be read from front to back.
const MaxInflatedSize = 8 << 30

// Open reads the recording at path.
func Open(path string) (*recording.Recording, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// IsRecording reports whether a file can only be a recording. A dump of classes and
// methods is not one of those, since it is rule text too.
func IsRecording(file *input.File) bool {
	if stored := file.Bytes(); file.Kind == input.Rules && stored != nil {
		start, _ := io.ReadAll(textfile.NewReader(file.Name, io.LimitReader(stored, input.SniffSize)))
		return dump.IsRaw(string(start))
	}
	return file.Kind.IsRecording()
}

// Read reads the recording in an open file. Any other kind of file is an
// [*input.KindError]. Rules without wildcards pass for a dump, as nothing tells
// the two apart.
func Read(file *input.File) (*recording.Recording, error) {
	stored := file.Bytes()
	switch {
	case stored == nil, file.Kind != input.Rules && !file.Kind.IsRecording():
		return nil, &input.KindError{Name: file.Name, Kind: file.Kind, Folder: stored == nil && file.Kind == input.Rules, Want: input.WantRecording}
	case file.Kind == input.Rules:
		return readDump(file.Name, stored)
	case file.Kind == input.MethodTrace:
		return methodtrace.Read(file.Name, stored)
	}
	inflated, err := gzip.NewReader(file.Bytes())
	switch gzipped := err == nil; {
	case file.Kind == input.Perfetto && gzipped:
		return perfetto.Read(file.Name, inflated)
	case file.Kind == input.Perfetto:
		return perfetto.Read(file.Name, stored)
	case gzipped:
		return readSpooled(file.Name, inflated, MaxInflatedSize)
	}
	return simpleperf.Read(file.Name, stored, stored.Size())
}

func readSpooled(name string, r io.Reader, limit int64) (*recording.Recording, error) {
	spool, err := os.CreateTemp("", "profman-")
	if err != nil {
		return nil, fmt.Errorf("%s: cannot inflate it into a temporary file (TMPDIR chooses where): %w", name, err)
	}
	// Where an open file can be removed, even a kill leaves nothing behind.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	size, err := io.Copy(spool, io.LimitReader(r, limit+1))
	switch {
	case size > limit:
		return nil, fmt.Errorf("%s: inflates to more than the limit of %d bytes; inflate it first", name, limit)
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF): // the reader says where it is cut
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return simpleperf.Read(name, spool, size)
}

func readDump(name string, stored *io.SectionReader) (*recording.Recording, error) {
	text, err := textfile.Read(name, stored, stored.Size())
	if err != nil {
		return nil, err
	}
	d, err := dump.Parse(name, text)
	if err != nil {
		return nil, err
	}
	return FromDump(name, d), nil
}

// FromDump makes a recording of a device's profile.
func FromDump(name string, d *dump.Dump) *recording.Recording {
	p := new(recording.Process)
	r := &recording.Recording{
		Name: name, Source: recording.Dump, Format: "profile dump, as classes and methods", Measure: recording.Methods, Processes: []*recording.Process{p},
		Blind: []string{"A profile dump lists what ART chose to save, and does not say how much anything ran. It includes any profile that the app was installed with."},
	}
	if d.Raw {
		r.Format = "profile dump, as a listing by dex file"
	}
	for _, file := range d.Dex {
		if file.Checksum != 0 {
			r.DexChecksums = append(r.DexChecksums, file.Checksum)
		}
	}
	for _, rule := range d.Rules {
		if rule.Kind == rules.ClassRule {
			p.AddClass(recording.ClassRef{Descriptor: rule.Class})
		} else {
			p.Method(recording.MethodRef{Class: rule.Class, Name: rule.Name, Proto: "(" + rule.Params + ")" + rule.Return}).Flags = rule.Flags
		}
	}
	return r
}

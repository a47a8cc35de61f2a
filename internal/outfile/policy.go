package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/artprof/artprof/internal/filekind"
)

// admit returns where out goes, or the reason why it must not be written.
func (s *Set) admit(out Output, others []*place) (*place, error) {
	if out.Kind == 0 {
		return nil, fmt.Errorf("%s is an output of no declared kind", out.Path)
	}
	if out.Path == "-" {
		return nil, errors.New(`"-" is not a file's name; for standard output, name /dev/stdout`)
	}
	at, err := locate(out.Path)
	if err != nil {
		return nil, describe(out.Path, err)
	}
	if err := s.checkNotInput(out, at.old); err != nil {
		return nil, err
	}
	for _, other := range others {
		if other.path == at.path && at.same(other) {
			return nil, fmt.Errorf("%s is named for two different outputs", at.path)
		} else if at.same(other) {
			return nil, fmt.Errorf("%s and %s are one file, named for two different outputs", other.path, at.path)
		}
	}
	return at, at.checkKind(out)
}

// checkNotInput compares old, which out would replace and may be nil, with the inputs.
func (s *Set) checkNotInput(out Output, old fs.FileInfo) error {
	if old == nil || !old.Mode().IsRegular() || out.InPlace || out.Adds {
		return nil
	}
	const format = "writing %s would overwrite the input %s; choose another output"
	for _, input := range s.inputs {
		if source, err := os.Stat(input); err == nil && os.SameFile(source, old) {
			return fmt.Errorf(format, out.Path, input)
		}
	}
	for _, input := range s.opened {
		if source, err := input.Stat(); err == nil && os.SameFile(source, old) {
			return fmt.Errorf(format, out.Path, input.Name())
		}
	}
	return nil
}

func (at *place) checkKind(out Output) error {
	kind, named := out.Kind, filekind.ByName(out.Path)
	// Android goes by the extension, so a command that can write both does too.
	if kind&filekind.DM != 0 && named == filekind.DM {
		kind = filekind.DM
	} else if kind&filekind.Profile != 0 {
		kind &^= filekind.DM
	}
	trusted := out.InPlace || out.AnyName && named == 0
	switch {
	case named&kind != 0:
		trusted = true
	case out.AnyName || out.InPlace:
	case named != 0 && kind&filekind.Profile != 0 && named&filekind.App != 0:
		return fmt.Errorf(`%s would get %s; name it %s, and put it into an app with "profman embed"`, out.Path, kind, kind.Extension())
	case named != 0:
		return fmt.Errorf("%s would get %s; name it %s", out.Path, kind, kind.Extension())
	}
	if !at.losesContent() {
		return nil
	}
	f, err := os.Open(out.Path)
	if err != nil {
		if trusted {
			return nil
		}
		return describe(out.Path, err)
	}
	defer f.Close()
	return checkContent(out.Path, f, at.old.Size(), kind, trusted)
}

// checkContent lets kind replace its like. What is of no known kind may be a
// damaged output, but only if its name says so.
func checkContent(path string, old io.ReaderAt, size int64, kind filekind.Kind, named bool) error {
	const advice = "choose another output, or delete it first"
	switch found := filekind.ByContent(old, size); {
	case found&kind != 0, found == 0 && named:
		return nil
	case found == 0:
		return fmt.Errorf("%s holds something other than %s; %s", path, kind, advice)
	default:
		// Of a command that writes several kinds, the name tells which one was meant.
		return fmt.Errorf("%s is %s, and is not replaced by %s; %s", path, found, cmp.Or(kind&filekind.ByName(path), kind), advice)
	}
}

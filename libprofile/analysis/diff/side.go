package diff

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// side is a decoded input.
type side struct {
	Input
	label string // "A" or "B"

	rules *rules.File // nil for anything but rules
	text  string
	// estimated is set if the rules were matched through a mapping.
	estimated bool

	stored *input.Stored     // nil if there is no binary profile
	meta   *input.StoredMeta // likewise
	// profile is stored's, or what the rules select in the app, or empty.
	profile *profile.Profile
	lack    error // why an app or a .dm has no profile
}

func (c *comparison) load(a, b Input) error {
	c.a, c.b = &side{Input: a, label: "A"}, &side{Input: b, label: "B"}
	var errs [2]error
	parallel.Each(2, func(i int) { errs[i] = c.sides()[i].load() })
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		return err
	}
	c.A, c.B = c.a.describe(), c.b.describe()
	if c.a.lack != nil && c.b.lack != nil {
		return errors.Join(c.a.lack, c.b.lack)
	}
	for _, s := range c.sides() {
		if other := c.other(s).File; s.File.Kind == input.Metadata && other.Kind != input.Metadata && other.Kind != input.Empty {
			return fmt.Errorf("%s is a .profm file, which can only be compared with another", s.File.Name)
		}
	}
	return nil
}

func (c *comparison) sides() [2]*side { return [2]*side{c.a, c.b} }

func (c *comparison) other(s *side) *side {
	if s == c.a {
		return c.b
	}
	return c.a
}

func (s *side) load() (err error) {
	f := s.File
	s.profile = new(profile.Profile)
	if s.App == nil && f.HasDex() {
		s.App = f
	}
	switch {
	case f.Bytes() == nil:
		return fmt.Errorf("%s is a folder; name one file in it", f.Name)
	case f.Kind == input.Empty:
		return nil
	case f.Kind == input.Rules || f.Kind == input.AAR:
		return s.loadRules()
	case f.Kind != input.Metadata:
		if s.stored, err = f.Profile(); err == nil {
			s.profile = s.stored.Profile
		} else if errors.Is(err, input.ErrNoProfile) && f.Kind.ProfileEntries() != nil {
			s.lack = err
		} else {
			return err
		}
	}
	// A damaged .profm in an archive is still compared as an entry of that.
	if s.meta, err = f.Meta(); f.Kind == input.Metadata {
		return err
	}
	return nil
}

func (s *side) loadRules() error {
	file, err := s.File.Rules(rules.Standard)
	if err != nil {
		return err
	}
	s.rules = cmp.Or(file, new(rules.File))
	s.text = s.rules.Text
	return rules.BadLines(s.rules)
}

func (s *side) describe() File {
	f := File{Name: s.File.Name, Kind: s.File.Kind}
	if s.stored != nil {
		if f.Format = s.stored.Version; s.File.HasDex() {
			f.Misfit = misfit(s.profile, s.File.App)
		}
	}
	return f
}

const chunk = 32 << 10

// firstDifference returns the offset of the first byte in which a and b differ
// or one of them ends, or -1 if they are equal.
func (c *comparison) firstDifference(a, b io.ReaderAt) (int64, error) {
	for at := int64(0); ; at += chunk {
		lenA, errA := a.ReadAt(c.buffers[0][:], at)
		lenB, errB := b.ReadAt(c.buffers[1][:], at)
		switch x, y := c.buffers[0][:lenA], c.buffers[1][:lenB]; {
		case errA != nil && errA != io.EOF:
			return 0, errA
		case errB != nil && errB != io.EOF:
			return 0, errB
		case !bytes.Equal(x, y):
			return at + int64(commonPrefix(x, y)), nil
		case len(x) < chunk:
			return -1, nil
		}
	}
}

func commonPrefix[T comparable](a, b []T) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

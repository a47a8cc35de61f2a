package codec

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// Encode returns p in a format, with the bytes that ART itself would write.
//
// It is an error if the format needs a count that p lacks, cannot hold some of
// p's content, or would exceed [Version.SizeLimit], which gives a [*SizeError].
// The one loss that passes is that formats 001 and 005 make every method hot.
func Encode(p *profile.Profile, v Version) ([]byte, error) { return Encoder{Version: v}.Encode(p) }

// Encoder is [Encode] with options.
type Encoder struct {
	Version Version
	// SizeLimit replaces the version's own, unless it is 0.
	SizeLimit int
	// EmptyRecords writes 015 as profgen and profileinstaller do: both the
	// classes and the methods section, with a record for every entry. ART
	// leaves out what is empty.
	EmptyRecords bool
	// Unknown follows the known sections in formats 015 and 016.
	Unknown []Section

	measured *int64
}

// Encode returns p in the encoder's format.
func (enc Encoder) Encode(p *profile.Profile) ([]byte, error) {
	v := enc.Version
	if err := cmp.Or(v.check(), p.Validate()); err != nil {
		return nil, err
	}
	for _, e := range p.Entries() {
		if err := checkHolds(v, e); err != nil {
			return nil, fmt.Errorf("entry %.80q: %w", e.Key, err)
		}
	}
	enc.SizeLimit = min(cmp.Or(enc.SizeLimit, v.SizeLimit()), v.readLimit())
	w := safebuf.NewWriter("format " + string(v))
	w.String(profileMagic + string(v) + "\x00")
	var err error
	switch {
	case v.HasSections():
		err = enc.writeSections(w, p)
	case v == V001:
		write001(w, p)
		err = enc.checkSize(w.Len())
	default:
		err = enc.writeFlat(w, p)
	}
	if err != nil {
		return nil, err
	}
	return w.Finish()
}

// Size returns how many bytes p has before compression, which is what ART limits.
// It compresses nothing, and no size is too large for it.
func (enc Encoder) Size(p *profile.Profile) (size int64, err error) {
	enc.measured = &size
	if _, err = enc.Encode(p); err == errMeasured {
		err = nil
	}
	return size, err
}

// errMeasured ends an encoding that was only to find its size.
var errMeasured = errors.New("measured")

func (enc Encoder) checkSize(size int) error {
	if enc.measured != nil {
		*enc.measured = int64(size)
		return errMeasured
	}
	if size > enc.SizeLimit {
		return &SizeError{int64(size), int64(enc.SizeLimit)}
	}
	return nil
}

// checkHolds says why format v cannot store e, if it cannot.
func checkHolds(v Version, e *profile.Entry) error {
	limit := v.keyLimit()
	if !v.HasSections() {
		limit-- // ART writes a byte less than it reads
	}
	if err := checkKey(e.Key, v, limit); err != nil {
		return fmt.Errorf("key %w", err)
	}
	lacks := func(what, source string) error {
		return fmt.Errorf("format %s needs %s, which only %s can give", v, what, source)
	}
	cannotHold := func(what string) error { return fmt.Errorf("format %s cannot hold %s", v, what) }
	switch {
	case v.HasFlags() && e.NumMethods == profile.Unknown:
		return lacks("the dex file's method count", "the app")
	case v.HasSections() && e.NumTypes == profile.Unknown:
		return lacks("the dex file's type count", "the app or a .profm file")
	case v == V001 && e.ClassDefs.Empty() && !e.Classes.Empty():
		return lacks("the classes' definition indexes", "the app or a .profm file")
	case v != V001 && e.Classes.Empty() && !e.ClassDefs.Empty():
		return lacks("the classes' type indexes", "the app")
	case e.UsedFlags()&^v.Flags() != 0:
		return cannotHold("boot flags")
	case !v.HasSections() && !e.ExtraClasses.Empty():
		return cannotHold("classes that have no type id")
	case !v.HasSections() && e.ListsNoPreload():
		return cannotHold("a list of classes not to preload")
	case v == V001 && len(e.Caches()) > 0:
		return cannotHold("inline caches")
	}
	for _, c := range e.Caches() {
		for _, t := range c.Types() {
			position, _ := t.ID()
			if _, extra := t.Extra(); extra && !v.HasSections() {
				return cannotHold("cached types that have no type id")
			} else if !extra && v.HasSections() && position != e.Position() {
				return cannotHold("cached types that point into another dex file")
			}
		}
	}
	return nil
}

// writeCompressed writes body after its two sizes.
func writeCompressed(w *safebuf.Writer, body []byte) {
	stream := deflate.Zlib(nil, body)
	w.Uint32("body size", len(body))
	w.Uint32("zlib size", len(stream))
	w.Bytes(stream)
}

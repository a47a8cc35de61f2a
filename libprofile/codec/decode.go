// Package codec reads and writes ART's binary formats: profiles of every
// version, and the files that go with them.
//
// Corrupt input gives a [*safebuf.FormatError] that names the section, offset
// and field. No count in a file sizes an allocation unchecked.
package codec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/inflate"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

const (
	profileMagic = "pro\x00"

	// MaxFileSize is the largest profile file worth reading: the boot limit,
	// plus what deflate adds to data that does not compress.
	MaxFileSize = BootLimit + 1<<20

	// maxSetBytes bounds the sets of a decoded profile. Four bytes can name a
	// method that needs 8 KiB of them, in each of 65,535 entries.
	maxSetBytes = 64 << 20
)

// ErrOutOfRange is wrapped by the error for an index that its own profile has no room for.
var ErrOutOfRange = errors.New("out of range")

// HasMagic reports whether data starts like a profile.
func HasMagic(data []byte) bool { return bytes.HasPrefix(data, []byte(profileMagic)) }

// Info is what a profile's header says.
type Info struct {
	Version Version
	Size    int64 // uncompressed, as ART counts it against its limits
	// Unknown counts the sections that are not decoded; see [UnknownSections].
	Unknown int
}

// Inspect reads the header of a profile, and nothing else.
func Inspect(data []byte) (Info, error) {
	r := safebuf.NewReader("header", data)
	h := readHeader(r)
	return h.Info, r.Err()
}

type header struct {
	Info
	entries  int       // before 015
	sections []section // from 015
}

func readHeader(r *safebuf.Reader) (h header) {
	if !r.More() {
		return h
	}
	fileSize := r.Len()
	if h.Version = Version(readMagic(r, profileMagic, "an ART profile")); r.Err() != nil {
		return h
	}
	if err := h.Version.check(); err != nil {
		r.Failf("version", "%w", err)
	}
	if h.Version.HasSections() {
		h.sections, h.Size = readSectionTable(r)
		for _, s := range h.sections {
			if !s.kind.known() {
				h.Unknown++
			}
		}
		return h
	}
	h.entries, h.Size = readPosition(r, "dex count", h.Version), int64(fileSize)
	if h.Version.HasFlags() {
		h.Size = int64(r.Uint32("body size"))
	}
	return h
}

// readMagic reads the first eight bytes of a file and returns its version.
func readMagic(r *safebuf.Reader, magic, what string) string {
	if !bytes.HasPrefix([]byte(magic), r.Peek()[:min(r.Len(), len(magic))]) {
		r.Failf("magic", "not %s", what)
	}
	r.Bytes("magic", len(magic))
	return string(bytes.TrimSuffix(r.Bytes("version", 4), []byte{0}))
}

// Decode reads a profile of any version. Zero bytes are an empty profile of
// [NoVersion]. The result keeps no reference to data.
func Decode(data []byte) (*profile.Profile, Version, error) {
	p := new(profile.Profile)
	info, err := new(Decoder).Decode(data, p)
	if err != nil {
		return nil, info.Version, err
	}
	return p, info.Version, nil
}

// Decoder reads one profile after another, reusing its buffers. The zero value
// is ready to use, by one goroutine at a time.
type Decoder struct {
	version  Version
	into     *profile.Profile
	inflated []byte
	methods  []dex.MethodIndex // of the hot list being read
	setBytes int
	listed   int // the dex count in the header, before 015
	// By their numbers in the file. A repeated key or descriptor has two such
	// numbers, and only one in the model.
	entries     []*profile.Entry
	descriptors []profile.DescriptorIndex
	caches      [][]profile.Cache // by position in the model
}

// Decode replaces the content of p with the profile in data. After an error, p
// holds part of it.
func (d *Decoder) Decode(data []byte, p *profile.Profile) (Info, error) {
	p.Reset()
	r := safebuf.NewReader("header", data)
	h := readHeader(r)
	if r.Err() != nil || h.Version == NoVersion {
		return h.Info, r.Err()
	}
	if limit := int64(h.Version.readLimit()); h.Size > limit {
		r.Failf("size", "%w", &SizeError{h.Size, limit})
		return h.Info, r.Err()
	}
	d.version, d.into, d.setBytes, d.listed = h.Version, p, 0, h.entries
	d.entries, d.descriptors = d.entries[:0], d.descriptors[:0]
	for i := range d.caches {
		d.caches[i] = d.caches[i][:0]
	}

	var err error
	switch {
	case h.Version.HasSections():
		err = d.readSections(data, h.sections)
	case h.Version == V001:
		err = d.read001(r)
	default:
		err = d.readFlat(r, h)
	}
	if err != nil {
		return h.Info, err
	}
	for i, e := range p.Entries() {
		e.AddCaches(d.caches[i]...)
	}
	return h.Info, nil
}

// expand reads a zlib stream of stored bytes that holds size bytes, into buf's
// storage if that is large enough.
func expand(r *safebuf.Reader, stored, size uint32, buf []byte) []byte {
	stream := r.Bytes("zlib stream", int(stored))
	if int64(size) > inflate.MaxRatio*int64(stored) {
		r.Failf("zlib stream", "%d bytes cannot hold %d", stored, size)
	}
	if r.Err() != nil {
		return buf[:0]
	}
	buf = slices.Grow(buf[:0], int(size))[:size]
	if err := inflate.Zlib(buf, stream); err != nil {
		r.Failf("zlib stream", "%w", err)
	}
	return buf
}

// readIDCount reads a DEX file's count of type ids or method ids.
func readIDCount(r *safebuf.Reader, field string) int {
	n := r.Uint32(field)
	if n > dex.MaxIDs {
		r.Failf(field, "%d is more than a dex file can have, %d", n, dex.MaxIDs)
		return 0
	}
	return int(n)
}

// addEntry reads the key that ends a dex header, and adds the entry.
func (d *Decoder) addEntry(r *safebuf.Reader, id profile.DexID, keySize uint16) *profile.Entry {
	id.Key = profile.Key(r.Bytes("key", int(keySize)))
	if r.Err() != nil {
		return nil
	}
	var e *profile.Entry
	err := checkKey(id.Key, d.version, d.version.keyLimit())
	if err == nil {
		e, err = d.into.AddEntry(id)
	}
	if err != nil {
		r.Failf("key", "%w", err)
		return nil
	}
	if d.entries = append(d.entries, e); len(d.caches) < len(d.entries) {
		d.caches = append(d.caches, nil)
	}
	return e
}

func checkKey(key profile.Key, v Version, limit int) error {
	switch {
	case key == "":
		return errors.New("is empty")
	case len(key) > limit:
		return fmt.Errorf("is %d bytes long; the limit in format %s is %d", len(key), v, limit)
	case v.HasSections() && slices.Contains([]byte(key), 0):
		return fmt.Errorf("%q holds a NUL byte", key)
	}
	return nil
}

// entryAt returns the entry with a number that was just read, or nil.
func (d *Decoder) entryAt(r *safebuf.Reader, number int) *profile.Entry {
	if r.Err() == nil && number >= len(d.entries) {
		r.Failf("dex position", "%d is %w: the profile lists %d", number, ErrOutOfRange, len(d.entries))
	}
	if r.Err() != nil {
		return nil
	}
	return d.entries[number]
}

// charge accounts for a set that has grown to hold indexes below end.
func (d *Decoder) charge(r *safebuf.Reader, end int) {
	if d.setBytes += end / 8; d.setBytes > maxSetBytes {
		r.Failf("index", "the profile spans more than the limit of %d method and class indexes", 8*maxSetBytes)
	}
}

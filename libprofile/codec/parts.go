package codec

import (
	"fmt"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// A Part is a stretch of a profile or a .profm that is stored as a unit.
type Part struct {
	Name string // "body", "methods section", "section 4"
	// Known is false for a section that readers skip.
	Known bool
	// Content is Stored, inflated if Compressed is set.
	Stored, Content []byte
	Compressed      bool
}

// Parts takes apart a profile or a .profm that has been decoded without error,
// to show how its content is laid out and compressed.
func Parts(data []byte) ([]Part, error) {
	r := safebuf.NewReader("header", data)
	compressed := func(name string, stored, size uint32) Part {
		stream := r.Peek()
		content := expand(r, stored, size, nil)
		return Part{name, true, stream[:len(stream)-r.Len()], content, true}
	}
	if HasMetaMagic(data) {
		if MetaVersion(readMagic(r, metaMagic, "a .profm file")) == Meta001 {
			r.Uint8("dex count")
		} else {
			r.Uint16("dex count")
		}
		size := r.Uint32("body size")
		return []Part{compressed("body", r.Uint32("zlib size"), size)}, r.Err()
	}
	h := readHeader(r)
	switch {
	case r.Err() != nil || h.Version == NoVersion:
		return nil, r.Err()
	case !h.Version.HasFlags():
		return []Part{{Name: "body", Known: true, Stored: r.Peek(), Content: r.Peek()}}, nil
	case !h.Version.HasSections():
		return []Part{compressed("body", r.Uint32("zlib size"), uint32(h.Size))}, r.Err()
	}
	var parts []Part
	for _, s := range h.sections {
		if s.kind > methodSection { // a comparison of rules would miss what these hold
			// Nothing has vouched for its place, or that it is a zlib stream.
			start := min(int64(s.offset), int64(len(data)))
			stored := data[start:min(start+int64(s.stored), int64(len(data)))]
			parts = append(parts, Part{Name: fmt.Sprintf("section %d", uint32(s.kind)), Stored: stored, Content: stored})
			continue
		}
		if r.Seek(s.kind.String(), s.offset); s.inflated != 0 {
			parts = append(parts, compressed(s.kind.String(), s.stored, s.inflated))
		} else {
			stored := r.Bytes(s.kind.String(), int(s.stored))
			parts = append(parts, Part{s.kind.String(), true, stored, stored, false})
		}
	}
	return parts, r.Err()
}

package codec

import "github.com/artprof/artprof/libprofile/safebuf"

// Section is a section of format 015 or 016, as it is stored.
type Section struct {
	Kind uint32
	// Stored is nil if the section cannot be copied: it lies outside the file, or
	// over others, which ART does not notice in one that it skips.
	Stored       []byte
	InflatedSize int // 0 if it is not compressed
}

// UnknownSections returns the sections of a profile that [Decode] passes over.
// They refer to data.
func UnknownSections(data []byte) []Section {
	var unknown []Section
	room := len(data)
	for _, s := range readHeader(safebuf.NewReader("header", data)).sections {
		if s.kind.known() {
			continue
		}
		found := Section{Kind: uint32(s.kind), InflatedSize: int(s.inflated)}
		if end := int64(s.offset) + int64(s.stored); end <= int64(len(data)) && int64(s.stored) <= int64(room) {
			found.Stored = data[s.offset:end]
			room -= len(found.Stored)
		}
		unknown = append(unknown, found)
	}
	return unknown
}

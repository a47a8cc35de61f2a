package check

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/ship"
)

// size reports the releases whose limit the profile exceeds, in the format that
// each gets it in. One that takes it once ART is updated gives only a note.
func (c *checker) size(way *source, s *input.Stored, releases []android.Release) {
	sizes := map[codec.Version]int64{}
	sizeIn := func(v codec.Version) int64 {
		// Of the formats that have a limit, 015 alone differs in size, and by far less than twofold.
		if v == s.Version || !v.HasSections() || s.Size < codec.AppLimitAndroid11/2 {
			return s.Size
		}
		if _, known := sizes[v]; !known {
			sizes[v] = c.convertedSize(s, v)
		}
		return sizes[v]
	}
	var refused, unlessUpdated []string
	for i := 0; i < len(releases); {
		first := releases[i]
		size := sizeIn(first.Version)
		for i++; i < len(releases) && releases[i].SizeLimit == first.SizeLimit &&
			releases[i].UpdatedSizeLimit() == first.UpdatedSizeLimit() && sizeIn(releases[i].Version) == size; {
			i++
		}
		last := releases[i-1]
		excess := fmt.Sprintf("%d bytes for %s, where the limit is %d", size, android.Span(first.API, last.API), first.SizeLimit)
		if size > int64(first.UpdatedSizeLimit()) {
			refused = append(refused, excess)
			way.refuse(func(r android.Release) bool { return r.API >= first.API && r.API <= last.API }, TooLarge, "the %s is too large", way.noun())
		} else if size > int64(first.SizeLimit) {
			unlessUpdated = append(unlessUpdated, excess)
		}
	}
	if refused != nil {
		c.fail(TooLarge, fixSize, "%s is too large when uncompressed: %s.", s.Name, strings.Join(refused, "; "))
	}
	if unlessUpdated != nil {
		c.note(TooLarge, fixSize, "%s is too large for a phone whose ART is from before August 2024: %s.", s.Name, strings.Join(unlessUpdated, "; "))
	}
}

// convertedSize falls back on the profile's own size where it cannot be
// converted, for a cause that has a finding of its own.
func (c *checker) convertedSize(s *input.Stored, v codec.Version) int64 {
	p := s.Profile.Clone()
	if _, err := convert.To(p, v, convert.Facts{App: c.file.App}); err != nil {
		return s.Size
	}
	size, err := ship.Size(p, v)
	if err != nil {
		return s.Size
	}
	return size
}

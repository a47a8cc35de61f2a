package diff

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/zipedit"
)

// archive is a zip file, and where its entries lie.
type archive struct {
	*app.Archive
	source  *io.SectionReader
	entries map[entryName]*entry
	order   []entryName // in the directory
}

// entryName tells apart entries that share a name.
type entryName struct {
	name       string
	occurrence int
}

type entry struct {
	*zip.File
	offset int64 // of the data
	gap    int64 // the bytes between the previous entry's data and this one's
}

func readArchive(f *input.File) (*archive, error) {
	a := &archive{source: f.Bytes(), entries: map[entryName]*entry{}}
	var err error
	if a.Archive, err = app.NewArchive(a.source, a.source.Size()); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	seen := map[string]int{}
	var placed []*entry
	for _, file := range a.File {
		e, name := &entry{File: file}, entryName{file.Name, seen[file.Name]}
		if e.offset, err = file.DataOffset(); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", f.Name, file.Name, err)
		}
		seen[file.Name]++
		a.entries[name], a.order, placed = e, append(a.order, name), append(placed, e)
	}
	slices.SortStableFunc(placed, func(x, y *entry) int { return cmp.Compare(x.offset, y.offset) })
	var end int64 // of the previous entry's data
	for _, e := range placed {
		// Without overlaps, comparing every entry reads the file at most once.
		if e.offset < end || e.CompressedSize64 > uint64(max(a.source.Size()-e.offset, 0)) {
			return nil, fmt.Errorf("%s: corrupt: %s overlaps another entry or the end of the file", f.Name, e.Name)
		}
		e.gap, end = e.offset-end, e.offset+int64(e.CompressedSize64)
	}
	return a, nil
}

func (a *archive) stored(e *entry) io.ReaderAt {
	return io.NewSectionReader(a.source, e.offset, int64(e.CompressedSize64))
}

// compareArchives accounts for the rest of two zip files of one kind.
func (c *comparison) compareArchives() error {
	if c.A.Kind != c.B.Kind || c.a.File.App == nil {
		return nil
	}
	a, err := readArchive(c.a.File)
	if err != nil {
		return err
	}
	b, err := readArchive(c.b.File)
	if err != nil {
		return err
	}
	byWay := map[string][]string{}
	var orderA, orderB []string
	for _, name := range a.order {
		ways := []string{onlyInA}
		if other := b.entries[name]; other != nil {
			if ways, err = c.compareEntry(a, b, a.entries[name], other); err != nil {
				return err
			}
			orderA = append(orderA, name.name)
		}
		for _, way := range ways {
			if way != otherContent || !c.a.decoded(name.name) || !c.b.decoded(name.name) {
				byWay[way] = append(byWay[way], name.name)
			}
		}
	}
	for _, name := range b.order {
		if a.entries[name] == nil {
			byWay[onlyInB] = append(byWay[onlyInB], name.name)
		} else {
			orderB = append(orderB, name.name)
		}
	}
	list := func(ways ...string) {
		for _, way := range ways {
			c.list(Archive, "zip entries "+way, byWay[way])
		}
	}
	list(onlyInA, onlyInB, otherContent, otherMethod, otherStream)
	if at := commonPrefix(orderA, orderB); at < len(orderA) {
		c.differ(Archive, "order of the zip entries: A has %s, where B has %s", orderA[at], orderB[at])
	}
	if a.Comment != b.Comment {
		c.differ(Archive, "the zip's comment")
	}
	// Any rebuild changes these, so they are news only where it changed nothing
	// else. The signature comes later, as it follows from them too.
	if c.explained() == 0 {
		list(otherTime, otherHeader, otherPadding)
	}
	return c.compareSignatures(a, b)
}

// decoded reports whether a zip entry is the side's profile or .profm, whose
// content is accounted for in more detail.
func (s *side) decoded(entry string) bool {
	return s.stored != nil && s.stored.Entry.Name == entry || s.meta != nil && s.meta.Entry.Name == entry
}

// The ways in which zip entries differ.
const (
	onlyInA      = "only in A"
	onlyInB      = "only in B"
	otherContent = "with other content"
	otherMethod  = "stored in one and deflated in the other"
	otherStream  = "compressed differently"
	otherTime    = "with other times"
	otherHeader  = "with other attributes or header fields"
	otherPadding = "with other padding before them"
)

func (c *comparison) compareEntry(a, b *archive, x, y *entry) (ways []string, err error) {
	note := func(way string, differs bool) {
		if differs {
			ways = append(ways, way)
		}
	}
	sameContent := x.CRC32 == y.CRC32 && x.UncompressedSize64 == y.UncompressedSize64
	if sameContent && x.Method == y.Method {
		at, err := c.firstDifference(a.stored(x), b.stored(y))
		if err != nil {
			return nil, err
		}
		sameContent = at < 0 || x.Method != zip.Store
		note(otherStream, at >= 0 && sameContent)
	}
	note(otherContent, !sameContent)
	note(otherMethod, x.Method != y.Method)
	note(otherTime, !x.Modified.Equal(y.Modified))
	note(otherHeader, x.Flags != y.Flags || x.CreatorVersion != y.CreatorVersion || x.ReaderVersion != y.ReaderVersion ||
		x.ExternalAttrs != y.ExternalAttrs || x.Comment != y.Comment || !bytes.Equal(x.Extra, y.Extra))
	note(otherPadding, x.gap != y.gap)
	return ways, nil
}

func (c *comparison) compareSignatures(a, b *archive) error {
	// An archive that is too irregular to edit cannot be installed, or signed.
	x, _ := zipedit.SigningBlock(a.source, a.source.Size())
	y, _ := zipedit.SigningBlock(b.source, b.source.Size())
	if x == nil || y == nil {
		c.contrast(Archive, "an APK signing block", yesOrNo(x != nil), yesOrNo(y != nil))
		return nil
	}
	at, err := c.firstDifference(x, y)
	if at >= 0 {
		c.differ(Archive, "the APK signing block")
	}
	return err
}

package r8map

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
)

// A mapping.prt is a zip with an entry for each residual class, in the order of
// mapping.txt, which holds that class's lines. R8 may put one comment of its own
// before them. The entry METADATA is big-endian:
//
//	metadata = 0xAAA8 u16(1) u16(n) version[n] u32(n) names[n] u32(n) u16(count) section...
//	section  = u16(type) u32(n) data[n]
//
// names lists the other entries with ";" between them, and the section of type
// 0 holds the header of mapping.txt. An older form has only u16(0) and the version.
const (
	metadataEntry    = "METADATA"
	metadataStart    = "\xaa\xa8\x00\x01"
	partitionComment = `# {"id":"partitionSourceFiles"`
	maxMetadataSize  = 64 << 20
)

// IsPartitioned reports whether an archive is a mapping.prt, which the Android
// Gradle plugin writes beside mapping.txt from version 9 on.
func IsPartitioned(archive *zip.Reader) bool {
	// R8 writes it last.
	for _, entry := range slices.Backward(archive.File) {
		if entry.Name == metadataEntry {
			return true
		}
	}
	return false
}

// ReadPartitioned reads a mapping.prt; name is for errors. The result is that
// of the mapping.txt from the same build, with its header and its [Integrity].
func ReadPartitioned(name string, archive *zip.Reader) (*Mapping, error) {
	text, err := joinPartitions(archive)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer text.closeEntry()
	mapping, err := Read(name, text, 0)
	if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		entry, line := text.locate(syntax.Line)
		return nil, &SyntaxError{name + ": " + entry, line, syntax.Reason}
	}
	return mapping, err
}

// joinedText reads a mapping.prt as the text that it was cut from.
type joinedText struct {
	waiting []*zip.File
	open    io.Closer
	current *bufio.Reader
	parts   []part // those begun so far
	lines   int    // ended so far
	inLine  bool
}

// A part is the text of one entry.
type part struct {
	entry       string
	linesBefore int
	dropped     int // lines at its start that are not in the joined text
}

func joinPartitions(archive *zip.Reader) (*joinedText, error) {
	text := &joinedText{parts: []part{{entry: metadataEntry}}}
	var metadata *zip.File
	room := uint64(textfile.MaxSize)
	present := make(map[string]bool, len(archive.File))
	for _, entry := range archive.File {
		if entry.Name == metadataEntry {
			metadata = entry
			continue
		}
		if entry.UncompressedSize64 > room {
			return nil, fmt.Errorf("its entries hold more than the limit of %d MiB for a mapping", textfile.MaxSize>>20)
		}
		room -= entry.UncompressedSize64
		present[entry.Name] = true
		text.waiting = append(text.waiting, entry)
	}
	if metadata == nil {
		return nil, errors.New("not a mapping.prt: it has no entry " + metadataEntry)
	}
	names, header, err := readMetadata(metadata)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", metadataEntry, err)
	}
	for name := range strings.SplitSeq(names, ";") {
		if name != "" && !present[name] {
			return nil, fmt.Errorf("incomplete: %s lists the class %q, which has no entry", metadataEntry, name)
		}
	}
	text.current = bufio.NewReader(strings.NewReader(header))
	return text, nil
}

// readMetadata returns the list of entries and the header. Both are empty if
// the entry is of another form, as the classes can be read without them.
func readMetadata(entry *zip.File) (names, header string, err error) {
	if entry.UncompressedSize64 > maxMetadataSize {
		return "", "", fmt.Errorf("larger than the limit of %d MiB", maxMetadataSize>>20)
	}
	r, err := entry.Open()
	if err != nil {
		return "", "", err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	data, known := bytes.CutPrefix(data, []byte(metadataStart))
	if err != nil || !known {
		return "", "", err
	}
	number := func(width int) int {
		var wide [8]byte
		if len(data) < width {
			err = io.ErrUnexpectedEOF
			return 0
		}
		copy(wide[8-width:], data[:width])
		data = data[width:]
		return int(min(binary.BigEndian.Uint64(wide[:]), maxMetadataSize))
	}
	counted := func(width int) (field string) {
		if n := number(width); n > len(data) {
			err = io.ErrUnexpectedEOF
		} else {
			field, data = string(data[:n]), data[n:]
		}
		return field
	}
	counted(2) // the format's version, which the header repeats
	if len(data) == 0 {
		return "", "", err // no more than the older form has
	}
	names = counted(4)
	number(4) // the size of the rest
	for count := number(2); count > 0 && err == nil; count-- {
		if kind, section := number(2), counted(4); kind == 0 {
			header = section
		}
	}
	return names, header, err
}

func (t *joinedText) Read(p []byte) (int, error) {
	for len(p) > 0 {
		n, err := t.current.Read(p)
		switch {
		case n > 0:
			t.lines += bytes.Count(p[:n], []byte("\n"))
			t.inLine = p[n-1] != '\n'
			return n, nil
		case err != io.EOF:
		case t.inLine:
			p[0], t.inLine = '\n', false
			t.lines++
			return 1, nil
		case len(t.waiting) == 0:
			return 0, io.EOF
		default:
			err = t.nextEntry()
		}
		if err != nil {
			return 0, fmt.Errorf("%s: %w", t.parts[len(t.parts)-1].entry, err)
		}
	}
	return 0, nil
}

func (t *joinedText) nextEntry() error {
	t.closeEntry()
	entry := t.waiting[0]
	t.waiting = t.waiting[1:]
	t.parts = append(t.parts, part{entry: entry.Name, linesBefore: t.lines})
	r, err := entry.Open()
	if err != nil {
		return err
	}
	t.open = r
	t.current.Reset(r)
	start, err := t.current.Peek(len(partitionComment))
	if string(start) == partitionComment {
		// The hash in the header is of the text without it.
		t.parts[len(t.parts)-1].dropped = 1
		for err = bufio.ErrBufferFull; err == bufio.ErrBufferFull; {
			_, err = t.current.ReadSlice('\n')
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}

func (t *joinedText) closeEntry() {
	if t.open != nil {
		t.open.Close()
	}
}

// locate returns the entry that holds a line of the joined text, and the line's
// number there.
func (t *joinedText) locate(line int) (string, int) {
	p := t.parts[sort.Search(len(t.parts), func(i int) bool { return t.parts[i].linesBefore >= line })-1]
	return p.entry, line - p.linesBefore + p.dropped
}

package report

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"
)

// packed is named sections of bytes, joined and compressed. As JSON, the millions
// of numbers in a large app would make a page that is slow to send and to open.
// packed.js reads it.
type packed struct {
	Sections map[string][2]int `json:"sections"` // start and end, once inflated
	Bytes    []byte            `json:"bytes"`
}

type section struct {
	name  string
	bytes []byte
}

func pack(sections []section) (packed, error) {
	var out bytes.Buffer
	w, err := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	if err != nil {
		return packed{}, err
	}
	bounds, end := map[string][2]int{}, 0
	for _, s := range sections {
		bounds[s.name] = [2]int{end, end + len(s.bytes)}
		end += len(s.bytes)
		if _, err := w.Write(s.bytes); err != nil {
			return packed{}, err
		}
	}
	err = w.Close()
	return packed{bounds, out.Bytes()}, err
}

// A column is a section of numbers. Each is stored as the step from the one
// before, in a signed varint, so that positions which count up compress well.
type column struct {
	bytes []byte
	last  int32
}

func (c *column) add(n int32) {
	step := n - c.last
	if c.last = n; uint32(step+64) < 128 && len(c.bytes) < cap(c.bytes) { // as nearly all are
		c.bytes = append(c.bytes, byte(step<<1^step>>31))
		return
	}
	c.bytes = binary.AppendVarint(roomFor(c.bytes, binary.MaxVarintLen64), int64(step))
}

// followedBy returns c with the numbers of more after its own, each plus shift.
func (c column) followedBy(more column, shift int32) column {
	if first, size := binary.Varint(more.bytes); size > 0 {
		c.add(int32(first) + shift)
		c.bytes, c.last = append(c.bytes, more.bytes[size:]...), more.last+shift
	}
	return c
}

// roomFor doubles a buffer that lacks room for n more bytes. The smaller steps of
// append would leave four times its size behind as garbage.
func roomFor(b []byte, n int) []byte {
	if cap(b)-len(b) < n {
		return slices.Grow(b, len(b)+n)
	}
	return b
}

// A dictionary numbers distinct strings. Its section has a line for each.
type dictionary struct {
	spell     func(string) string // must leave no line break
	lines     []byte
	positions map[string]int32
}

func newDictionary(spell func(string) string, size int) *dictionary {
	return &dictionary{spell: spell, positions: make(map[string]int32, size)}
}

func (d *dictionary) len() int32 { return int32(len(d.positions)) }

func (d *dictionary) position(s string) (at int32, isNew bool) {
	at, known := d.positions[s]
	if !known {
		at = d.len()
		line := d.spell(s)
		d.positions[s], d.lines = at, append(append(roomFor(d.lines, len(line)+1), line...), '\n')
	}
	return at, !known
}

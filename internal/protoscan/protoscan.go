// Package protoscan walks the fields of protobuf messages without decoding them
// into values, and says at which offset one is malformed.
package protoscan

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// Document is some messages that share a section of a file. The first failure in
// any of them sticks, and ends every scan.
type Document struct {
	Section string // what offsets count from, for errors
	err     error
}

// Err returns the first failure, a [*safebuf.FormatError], or nil.
func (d *Document) Err() error { return d.err }

// Fail rejects what lies at offset, unless there is a failure already.
func (d *Document) Fail(offset int, field string, cause error) {
	if d.err == nil {
		d.err = &safebuf.FormatError{Section: d.Section, Offset: offset, Field: field, Err: cause}
	}
}

// Message starts a scan of b, which lies at the given offset.
func (d *Document) Message(b []byte, offset int) Message {
	return Message{doc: d, buf: b, base: offset}
}

// Message is a position among the fields of a message. A field that is read as
// another type than it has gives zero, since protobuf takes it for an unknown one.
type Message struct {
	Field protowire.Number

	doc        *Document
	buf        []byte
	base       int
	start, end int // of the current field's bytes; the next field is at end
	value      uint64
	kind       protowire.Type
}

// Next moves to the next field, and reports whether there is one.
func (m *Message) Next() bool {
	if m.end == len(m.buf) || m.doc.err != nil {
		return false
	}
	rest := m.buf[m.end:]
	tag, n := varint(rest)
	m.Field, m.kind = protowire.DecodeTag(tag)
	if n < 0 || m.Field <= 0 {
		return m.fail("field tag", errors.New("malformed"))
	}
	rest = rest[n:]
	var header, size int
	switch m.kind {
	case protowire.VarintType:
		m.value, header = varint(rest)
	case protowire.BytesType:
		var length uint64
		if length, header = varint(rest); header >= 0 && length > uint64(len(rest)-header) {
			return m.failField(fmt.Errorf("its %d bytes run past the end of its message", length))
		}
		size = int(length)
	case protowire.Fixed32Type, protowire.Fixed64Type:
		header = protowire.ConsumeFieldValue(m.Field, m.kind, rest)
	default:
		return m.failField(fmt.Errorf("unknown wire type %d", m.kind))
	}
	if header < 0 {
		return m.failField(errBadNumber)
	}
	m.start = m.end + n + header
	m.end = m.start + size
	return true
}

var errBadNumber = errors.New("a number is malformed or cut short")

// varint spares most tags and lengths a call.
func varint(b []byte) (uint64, int) {
	if len(b) > 0 && b[0] < 0x80 {
		return uint64(b[0]), 1
	}
	return protowire.ConsumeVarint(b)
}

func (m *Message) fail(what string, cause error) bool {
	m.doc.Fail(m.base+m.end, what, cause)
	return false
}

func (m *Message) failField(cause error) bool { return m.fail(fmt.Sprint("field ", m.Field), cause) }

// Offset returns where the current field's bytes start.
func (m *Message) Offset() int { return m.base + m.start }

// Uint returns the value of a varint field.
func (m *Message) Uint() uint64 {
	if m.kind != protowire.VarintType {
		return 0
	}
	return m.value
}

// Bytes returns the content of a field that has a length, without copying it.
func (m *Message) Bytes() []byte { return m.buf[m.start:m.end] }

// Message starts a scan of the current field.
func (m *Message) Message() Message { return m.doc.Message(m.Bytes(), m.Offset()) }

// AppendUints appends the current part of a repeated varint field, packed or not.
func (m *Message) AppendUints(values []uint64) []uint64 {
	if m.kind == protowire.VarintType {
		return append(values, m.value)
	}
	for at := m.start; at < m.end; {
		value, n := varint(m.buf[at:m.end])
		if n < 0 {
			m.doc.Fail(m.base+at, fmt.Sprint("field ", m.Field), errBadNumber)
			break
		}
		values, at = append(values, value), at+n
	}
	return values
}

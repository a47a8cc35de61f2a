package trace

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

const (
	slotSize = 16 << 10
	// A slot starts with the number of the next one and its own length.
	slotHeader  = 8
	memorySlots = 512
)

// spool stores numbered slots: the first few in memory, the rest in a temporary
// file. Its first failure sticks.
type spool struct {
	slots  uint32
	memory [memorySlots][]byte
	file   *os.File
	err    error
}

func (s *spool) reserve() uint32 {
	s.slots++
	return s.slots - 1
}

func (s *spool) fail(err error) {
	if s.err == nil && err != nil {
		s.err = fmt.Errorf("cannot keep the trace in a temporary file (TMPDIR chooses where): %w", err)
	}
}

func (s *spool) put(slot uint32, data []byte) {
	if slot < memorySlots {
		s.memory[slot] = append([]byte(nil), data...)
		return
	}
	if s.file == nil && s.err == nil {
		file, err := os.CreateTemp("", "jitsim-")
		if s.fail(err); err == nil {
			s.file = file
			// Where an open file can be removed, even a kill leaves nothing behind.
			_ = os.Remove(file.Name())
		}
	}
	if s.err == nil {
		_, err := s.file.WriteAt(data[:slotSize], int64(slot-memorySlots)*slotSize)
		s.fail(err)
	}
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	file := s.file
	s.file = nil
	s.fail(os.ErrClosed)
	err := file.Close()
	if removal := os.Remove(file.Name()); !errors.Is(removal, os.ErrNotExist) {
		err = errors.Join(err, removal)
	}
	return err
}

// chain is a sequence of bytes in linked slots. Only its tail needs memory.
type chain struct {
	tail        []byte
	full        int // slots written
	first, next uint32
}

// room makes sure that n more bytes can be appended to the tail.
func (c *chain) room(s *spool, n int) {
	if len(c.tail) == 0 || len(c.tail)+n > slotSize {
		c.flush(s)
	}
}

// write appends text of any length, over as many slots as it needs.
func (c *chain) write(s *spool, text string) {
	for text != "" {
		c.room(s, 1)
		n := min(len(text), slotSize-len(c.tail))
		c.tail, text = append(c.tail, text[:n]...), text[n:]
	}
}

func (c *chain) flush(s *spool) {
	if len(c.tail) == 0 {
		c.tail = make([]byte, slotHeader, 64)
		return
	}
	if c.full == 0 {
		c.first = s.reserve()
		c.next = c.first
		c.tail = append(make([]byte, 0, slotSize), c.tail...)
	}
	slot := c.next
	c.next = s.reserve()
	c.full++
	binary.LittleEndian.PutUint32(c.tail, c.next)
	binary.LittleEndian.PutUint32(c.tail[4:], uint32(len(c.tail)))
	s.put(slot, c.tail)
	c.tail = c.tail[:slotHeader]
}

// chainReader returns a chain's bytes a slot at a time.
type chainReader struct {
	chain
	buf []byte
}

// read returns the next piece, which is valid until the next call, or nothing
// at the end or after a failure of the spool.
func (r *chainReader) read(s *spool) []byte {
	if r.full == 0 {
		tail := r.tail
		r.tail = nil
		return tail[min(len(tail), slotHeader):]
	}
	r.full--
	var slot []byte
	if r.first < memorySlots {
		slot = s.memory[r.first]
	} else {
		if r.buf == nil {
			r.buf = make([]byte, slotSize)
		}
		slot = r.buf
		_, err := s.file.ReadAt(slot, int64(r.first-memorySlots)*slotSize)
		if s.fail(err); s.err != nil {
			return nil
		}
	}
	r.first = binary.LittleEndian.Uint32(slot)
	return slot[slotHeader:binary.LittleEndian.Uint32(slot[4:])]
}

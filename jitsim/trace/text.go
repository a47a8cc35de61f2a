package trace

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// textSection reads the lines from "*version" to "*end":
//
//	*version
//	3
//	key=value
//	*threads
//	id <tab> name
//	*methods
//	hex id <tab> class <tab> name <tab> signature [<tab> source file [<tab> line]]
//	*end
//
// Next returns each line in turn. Threads are named last, because the version
// says how many bits of an id the records keep.
func (r *reader) textSection(next func() (string, error)) (threads []Thread, err error) {
	section := ""
	for {
		line, err := next()
		if err == nil {
			err = r.countText(line)
		}
		if err != nil || line == "*end" {
			return threads, err
		}
		first, rest, _ := strings.Cut(line, "\t")
		switch {
		case line == "":
		case line[0] == '*':
			section = line
		case section == "*version":
			r.setting(line)
		case section == "*threads":
			if id, bad := strconv.ParseUint(first, 10, 32); bad != nil {
				r.skippedLines++
			} else if len(threads) < MaxThreads {
				threads = append(threads, Thread{uint32(id), rest})
			}
		case section == "*methods":
			if err := r.methodLine(line); err != nil {
				return nil, err
			}
		}
	}
}

func (r *reader) countText(text string) error {
	if r.textBytes += len(text) + 1; r.textBytes > MaxText {
		return fmt.Errorf("the trace has more than %d bytes of text", MaxText)
	}
	return nil
}

func (r *reader) setting(line string) {
	switch key, value, _ := strings.Cut(line, "="); key {
	case "data-file-overflow":
		r.Overflowed = value == "true"
	case "clock":
		r.Clock = Clock(value)
	case "vm":
		r.VM = value
	case "pid":
		r.PID, _ = strconv.Atoi(value)
	case "compilation-filter":
		r.CompilerFilter = value
	case "is_streaming":
		// ART 17 no longer marks it in the header.
		r.Streaming = r.Streaming || r.packets() && value == "true"
	case "num-method-calls":
		r.promised, _ = strconv.ParseInt(value, 10, 64)
	case "elapsed-time-usec":
		// Early writers of the packet format counted microseconds too.
		r.unit = time.Microsecond
	}
}

func (r *reader) methodLine(line string) error {
	first, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
	id, bad := strconv.ParseUint(strings.TrimPrefix(first, "0x"), 16, 64)
	if bad != nil || !wellFormed(rest) {
		r.skippedLines++
		return nil
	}
	return r.defineMethod(id, rest)
}

func (r *reader) defineMethod(id uint64, text string) error {
	index, err := r.method(id &^ 3)
	if err != nil {
		return err
	}
	return r.names.define(index, text)
}

// nameThreads names the threads that have no name yet.
func (r *reader) nameThreads(threads ...Thread) error {
	for _, t := range threads {
		switch {
		case r.Version == 1:
			t.ID &= 0xFF
		case !r.packets():
			t.ID &= 0xFFFF
		}
		l, err := r.thread(t.ID)
		if err != nil {
			return err
		}
		if name := &r.Threads[l.index].Name; *name == "" {
			*name = t.Name
		}
	}
	return nil
}

// summary reads the text section that ends a streaming file, of the given size.
func (r *reader) summary(size int64) error {
	end := r.in.offset() + size
	threads, err := r.textSection(func() (string, error) {
		if r.in.offset() >= end {
			return "*end", nil
		}
		return r.in.line("the summary")
	})
	// Reading on to the end has a gzip file's checksum verified.
	r.in.peek(inputSize)
	if naming := r.nameThreads(threads...); naming != nil {
		return naming
	}
	return err
}

// sizedText reads a 16-bit length and that much text.
func (r *reader) sizedText(what string) (string, error) {
	b, err := r.in.take(2, what)
	if err == nil {
		b, err = r.in.take(int(le.Uint16(b)), what)
	}
	if err != nil {
		return "", err
	}
	text := string(b)
	return text, r.countText(text)
}

// threadName reads an id of the given size and a name.
func (r *reader) threadName(idSize int) error {
	var id [4]byte
	b, err := r.in.take(idSize, "a thread's name")
	if err != nil {
		return err
	}
	copy(id[:], b)
	name, err := r.sizedText("a thread's name")
	if err != nil {
		return err
	}
	return r.nameThreads(Thread{le.Uint32(id[:]), name})
}

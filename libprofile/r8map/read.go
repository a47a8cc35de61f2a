package r8map

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/artprof/artprof/internal/textfile"
)

// A SyntaxError reports a line that no mapping file can hold.
type SyntaxError struct {
	File   string
	Line   int // from 1
	Reason string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason) }

// An EmptyError reports a mapping that lists no class, and has no hash to show
// that R8 wrote it so.
type EmptyError struct{ File string }

func (e *EmptyError) Error() string { return e.File + ": the mapping is empty: it lists no class" }

// ReadFile reads the mapping file at path, as [Read] does.
func ReadFile(path string) (*Mapping, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	return Read(path, f, info.Size())
}

// Read is [Parse] for a stream in UTF-8, or in UTF-16 with a byte-order mark. It
// holds only a few megabytes of the text at a time. size is the expected number
// of bytes, or 0.
func Read(name string, r io.Reader, size int64) (*Mapping, error) {
	if err := textfile.CheckSize(name, size); err != nil {
		return nil, err
	}
	return readChunks(name, textfile.NewReader(name, r), chunkSizeFor(size))
}

// Parse reads the text of a mapping; name is used in errors, which are of type
// [*SyntaxError] or [*EmptyError]. The result keeps no reference to text.
//
// The grammar, in which a JSON comment describes the line above it:
//
//	class  = original " -> " residual ":"
//	field  = type " " [class "."] name " -> " residual
//	method = [from ":" to ":"] type " " [class "."] name "(" types ")" [":" line [":" line]] " -> " residual
//
// Consecutive method lines with one range and residual name are an inline
// stack, innermost first.
func Parse(name, text string) (*Mapping, error) {
	return readChunks(name, strings.NewReader(text), chunkSizeFor(int64(len(text))))
}

// chunkSizeFor gives a small file a small buffer.
func chunkSizeFor(size int64) int {
	const least, most = 4 << 10, 1 << 20
	if size == 0 {
		return most
	}
	return int(min(size+least, most))
}

// readChunks cuts the text between classes, and parses the chunks on all cores.
func readChunks(name string, r io.Reader, chunkSize int) (*Mapping, error) {
	type job struct {
		text  []byte
		block *block
	}
	// More parsers than this would wait for the one goroutine that reads and hashes.
	const maxParsers = 8
	parsers := min(runtime.GOMAXPROCS(0), maxParsers)
	jobs, spare := make(chan job, parsers), make(chan []byte, 2*parsers+1)
	var failed atomic.Bool
	var running sync.WaitGroup
	for range parsers {
		running.Go(func() {
			var p parser
			for j := range jobs {
				if *j.block = p.parse(borrow(j.text)); j.block.fault != "" {
					failed.Store(true)
				}
				select {
				case spare <- j.text:
				default:
				}
			}
		})
	}

	var blocks []*block
	var sum digest
	var err error
	for chunks := (chunker{r: r, size: chunkSize, spare: spare}); err == nil && !failed.Load(); {
		var text []byte
		if text, err = chunks.next(); len(text) > 0 {
			sum.add(text)
			blocks = append(blocks, new(block))
			jobs <- job{text, blocks[len(blocks)-1]}
		}
	}
	close(jobs)
	running.Wait()

	// An error in the text read so far comes first, however far the reading got.
	m, syntaxErr := join(name, blocks)
	switch {
	case syntaxErr != nil:
		return nil, syntaxErr
	case err != io.EOF:
		return nil, err
	}
	if m.header.Integrity = sum.integrity(); len(m.classes) == 0 && m.header.Integrity != Intact {
		return nil, &EmptyError{name}
	}
	m.link()
	return m, nil
}

// borrow views a buffer as text, of which no part may be kept once the buffer is
// used again.
func borrow(buf []byte) string { return unsafe.String(unsafe.SliceData(buf), len(buf)) }

// A chunker cuts text just before the lines that start a class.
type chunker struct {
	r     io.Reader
	size  int
	spare <-chan []byte
	rest  []byte // read, but past the last cut
}

// next returns a chunk, and io.EOF with the last one.
func (c *chunker) next() ([]byte, error) {
	var long [][]byte // the start of a class that fills more than one buffer
	for {
		var buf []byte
		select {
		case buf = <-c.spare:
			buf = buf[:c.size]
		default:
			buf = make([]byte, c.size)
		}
		kept := copy(buf, c.rest)
		n, err := io.ReadFull(c.r, buf[kept:])
		cut := kept + n
		switch err {
		case nil:
			cut = lastClassLine(borrow(buf))
		case io.EOF, io.ErrUnexpectedEOF:
			err = io.EOF
		default:
			return nil, err
		}
		if err == nil && cut == 0 {
			long, c.rest = append(long, buf), nil
			continue
		}
		c.rest = append(c.rest[:0], buf[cut:kept+n]...)
		if long != nil {
			return bytes.Join(append(long, buf[:cut]), nil), err
		}
		return buf[:cut], err
	}
}

// lastClassLine returns the offset of the last whole line that starts a class, or 0.
func lastClassLine(text string) int {
	for end := strings.LastIndexAny(text, "\r\n"); end > 0; {
		before := strings.LastIndexAny(text[:end], "\r\n")
		if line := textfile.Trim(text[before+1 : end]); strings.HasSuffix(line, ":") && line[0] != '#' {
			return before + 1
		}
		end = before
	}
	return 0
}

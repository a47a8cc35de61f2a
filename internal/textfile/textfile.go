// Package textfile reads text files in the forms that people save them in.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode"
	"unsafe"

	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/internal/piped"
)

// MaxSize is the largest text file in bytes. Mappings of very large apps reach
// several hundred megabytes.
const MaxSize = 1 << 30

// ReadFile returns the text of the file at path, as [Read] does.
func ReadFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", err
	}
	return Read(path, f, info.Size())
}

// Read returns all of r as [NewReader] gives it. size is the expected number of
// bytes, or 0.
func Read(name string, r io.Reader, size int64) (string, error) {
	if err := CheckSize(name, size); err != nil {
		return "", err
	}
	r = NewReader(name, r)
	// Only after a look at the start, so that a large binary file is refused at no cost.
	var text strings.Builder
	if _, err := io.CopyN(&text, r, startSize); err == io.EOF {
		return text.String(), nil
	} else if err != nil {
		return "", err
	}
	if size == 0 {
		data, err := piped.Read(io.MultiReader(strings.NewReader(text.String()), r), MaxSize)
		if err != nil {
			return "", err
		}
		return data.String(), nil
	}
	whole := bytes.NewBuffer(append(pages.Make[byte](int(size) + bytes.MinRead)[:0], text.String()...))
	_, err := whole.ReadFrom(r)
	return unsafe.String(&whole.Bytes()[0], whole.Len()), err
}

const startSize = 4 << 10

// CheckSize refuses a file past [MaxSize] before any of it is read.
func CheckSize(name string, size int64) error {
	if size > MaxSize {
		return tooLarge(name)
	}
	return nil
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: larger than the limit of %d MiB for a text file", name, MaxSize>>20)
}

// NewReader returns r as UTF-8, obeying and dropping a byte-order mark. It fails
// past [MaxSize], and with a [*BinaryError] at a NUL. Every error has the name.
func NewReader(name string, r io.Reader) io.Reader {
	decoded := transform.NewReader(bufio.NewReaderSize(r, 64<<10), xunicode.BOMOverride(encoding.Nop.NewDecoder()))
	return &reader{name: name, decoded: decoded}
}

type reader struct {
	name    string
	decoded io.Reader
	start   []byte
	size    int64
	lines   int // ended so far
}

func (r *reader) Read(p []byte) (int, error) {
	n, err := r.decoded.Read(p)
	r.start = append(r.start, p[:min(n, startSize-len(r.start))]...)
	before, _, binary := bytes.Cut(p[:n], []byte{0})
	r.lines += bytes.Count(before, []byte{'\n'})
	switch r.size += int64(n); {
	case binary:
		return 0, newBinaryError(r.name, r.lines+1, r.start)
	case r.size > MaxSize:
		return 0, tooLarge(r.name)
	case err != nil && err != io.EOF:
		return n, fmt.Errorf("%s: %w", r.name, err)
	}
	return n, err
}

// Lines yields each line of text, without its ending, and its number from 1.
// LF, CRLF and a lone CR all end a line.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for run := range strings.Lines(text) {
			run = strings.TrimRight(strings.TrimSuffix(run, "\n"), "\r")
			for more := true; more; {
				var line string
				line, run, more = strings.Cut(run, "\r")
				if number++; !yield(number, line) {
					return
				}
			}
		}
	}
}

// IsBlank reports whether r is invisible padding: white space, a zero-width
// space, the byte-order mark of a concatenated file, or a DOS end-of-file mark.
func IsBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}

// Trim removes what [IsBlank] accepts from both ends of s.
func Trim(s string) string {
	for s != "" && s[0] == ' ' {
		s = s[1:]
	}
	// Nearly every line of a large file ends here.
	if visible := func(c byte) bool { return '!' <= c && c <= '~' }; s != "" && visible(s[0]) && visible(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, IsBlank)
}

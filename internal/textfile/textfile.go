// Package textfile reads text files in the forms that people save them in.
package textfile

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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

// Read returns all of r as UTF-8, obeying and dropping a byte-order mark. name
// is for errors, and size is the expected number of bytes, or 0.
func Read(name string, r io.Reader, size int64) (string, error) {
	tooLarge := fmt.Errorf("%s: larger than the limit of %d MiB for a text file", name, MaxSize>>20)
	if size > MaxSize {
		return "", tooLarge
	}
	r = transform.NewReader(bufio.NewReaderSize(r, 64<<10), xunicode.BOMOverride(encoding.Nop.NewDecoder()))
	var text strings.Builder
	for chunk := make([]byte, 4<<10); ; {
		n, err := r.Read(chunk)
		start := text.Len()
		text.Write(chunk[:n])
		if at := strings.IndexByte(text.String()[start:], 0); at >= 0 {
			line := 1 + strings.Count(text.String()[:start+at], "\n")
			return "", fmt.Errorf("%s:%d: holds a NUL byte: this is a binary file, or UTF-16 without a byte-order mark; save it as UTF-8", name, line)
		}
		switch {
		case text.Len() > MaxSize:
			return "", tooLarge
		case err == io.EOF:
			return text.String(), nil
		case err != nil:
			return "", fmt.Errorf("%s: %w", name, err)
		case start == 0:
			// Only now, so that a large binary file is refused at no cost.
			text.Grow(int(size))
		}
	}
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
func Trim(s string) string { return strings.TrimFunc(s, IsBlank) }

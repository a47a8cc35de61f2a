// Package term keeps names from users' files harmless on a terminal.
package term

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns s with control characters, line breaks, direction overrides and
// bytes that are not UTF-8 replaced by Go escapes, so that it prints as text.
func Safe(s string) string { return escape(s, "") }

// SafeLines is [Safe] for a message of several lines: it keeps LF and tab.
func SafeLines(s string) string { return escape(s, "\n\t") }

func escape(s, keep string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(s); {
		if ' ' <= s[i] && s[i] <= '~' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		invalid := r == utf8.RuneError && size == 1
		acts := unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		if invalid || acts && !strings.ContainsRune(keep, r) {
			quoted := strconv.QuoteToASCII(s[i : i+size])
			out.WriteString(s[done:i])
			out.WriteString(quoted[1 : len(quoted)-1])
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}

// Is reports whether w is a terminal or another character device.
func Is(w io.Writer) bool {
	f, ok := w.(interface{ Stat() (os.FileInfo, error) })
	if !ok {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// WriteData writes text that other programs may parse: exactly as it is, except
// on a terminal, where it goes through [SafeLines].
func WriteData(w io.Writer, text []byte) error {
	if Is(w) {
		text = []byte(SafeLines(string(text)))
	}
	_, err := w.Write(text)
	return err
}

package dex

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Modified UTF-8 differs from UTF-8 in two ways: a character beyond U+FFFF is
// two surrogates of three bytes each, and U+0000 is two bytes.
const modifiedNUL = "\xc0\x80"

// ToUTF8 converts modified UTF-8 to UTF-8. Anything else, an unpaired surrogate
// included, is left as it is.
func ToUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	b := make([]byte, 0, len(s))
	for s != "" {
		if len(s) >= 6 {
			if r := utf16.DecodeRune(surrogate(s), surrogate(s[3:])); r != utf8.RuneError {
				b, s = utf8.AppendRune(b, r), s[6:]
				continue
			}
		}
		if strings.HasPrefix(s, modifiedNUL) {
			b, s = append(b, 0), s[2:]
		} else {
			b, s = append(b, s[0]), s[1:]
		}
	}
	return string(b)
}

// surrogate decodes the surrogate that starts s, or returns 0.
func surrogate(s string) rune {
	if s[0] != 0xed || s[1]&0xe0 != 0xa0 || s[2]&0xc0 != 0x80 {
		return 0
	}
	return 0xd000 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f)
}

// FromUTF8 converts UTF-8 to modified UTF-8. Text that is modified UTF-8 already
// is left as it is.
func FromUTF8(s string) string {
	// Only these bytes start a character that changes. One search for each is
	// much faster than a loop over the bytes.
	changes := false
	for _, lead := range []byte{0, 0xf0, 0xf1, 0xf2, 0xf3, 0xf4} {
		changes = changes || strings.IndexByte(s, lead) >= 0
	}
	if !changes {
		return s
	}
	b := make([]byte, 0, len(s)+8)
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == 0:
			b = append(b, modifiedNUL...)
		case size == 4:
			high, low := utf16.EncodeRune(r)
			for _, half := range []rune{high, low} {
				b = append(b, 0xed, 0x80|byte(half>>6&0x3f), 0x80|byte(half&0x3f))
			}
		default:
			b = append(b, s[:size]...)
		}
		s = s[size:]
	}
	return string(b)
}

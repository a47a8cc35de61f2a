package interp

import (
	"iter"
	"unicode/utf16"
	"unicode/utf8"
)

// A String keeps its UTF-16 code units in object.data. The functions here call such
// bytes "units".

// appendUTF16 decodes UTF-8 or modified UTF-8.
func appendUTF16(units []byte, text string) []byte {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case size > 1 || r != utf8.RuneError:
		case len(text) >= 2 && text[:2] == "\xc0\x80":
			r, size = 0, 2
		case len(text) >= 3 && text[0] == 0xed: // one half of a surrogate pair
			r, size = 0xd000|rune(text[1]&0x3f)<<6|rune(text[2]&0x3f), 3
		}
		units, text = appendRune(units, r), text[size:]
	}
	return units
}

// decodeUTF8 decodes a program's bytes as the JDK does, with U+FFFD for each malformed sequence.
func decodeUTF8(b []byte) (units []byte) {
	units = make([]byte, 0, 2*len(b))
	for len(b) > 0 {
		r, size := utf8.DecodeRune(b)
		if r == utf8.RuneError && size == 1 {
			size = malformedSize(b)
		}
		units, b = appendRune(units, r), b[size:]
	}
	return units
}

// malformedSize returns how many bytes one U+FFFD stands for: as many as a character could
// start with, and at least one. The JDK counts an encoded surrogate as a character here.
func malformedSize(b []byte) int {
	var head [utf8.UTFMax - 1]byte
	n := copy(head[:], b)
	if head[0] == 0xed {
		head[0] = 0xee // which any two continuation bytes may follow
	}
	for ; n > 1; n-- {
		if _, size := utf8.DecodeRune(head[:n]); size == n || !utf8.FullRune(head[:n]) {
			break
		}
	}
	return n
}

func appendRune(units []byte, r rune) []byte {
	if r > 0xffff {
		high, low := utf16.EncodeRune(r)
		return le.AppendUint16(le.AppendUint16(units, uint16(high)), uint16(low))
	}
	return le.AppendUint16(units, uint16(r))
}

// decodeRune returns the first code point and how many code units it takes. An
// unpaired surrogate is returned as it is.
func decodeRune(units []byte) (rune, int) {
	r := rune(le.Uint16(units))
	if utf16.IsSurrogate(r) && len(units) >= 4 {
		if pair := utf16.DecodeRune(r, rune(le.Uint16(units[2:]))); pair != utf8.RuneError {
			return pair, 2
		}
	}
	return r, 1
}

func runes(units []byte) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for len(units) > 0 {
			r, size := decodeRune(units)
			if units = units[2*size:]; !yield(r) {
				return
			}
		}
	}
}

// appendUTF8 encodes as Java does, with '?' for an unpaired surrogate.
func appendUTF8(b, units []byte) []byte {
	for r := range runes(units) {
		if utf16.IsSurrogate(r) {
			r = '?'
		}
		b = utf8.AppendRune(b, r)
	}
	return b
}

// text returns the contents of a String.
func (o *object) text() string { return string(appendUTF8(make([]byte, 0, len(o.data)/2), o.data)) }

func (vm *vm) newString(units []byte) (*object, error) {
	o, err := vm.allocate(vm.core.string, 0, int64(len(units)))
	if err == nil {
		copy(o.data, units)
	}
	return o, err
}

func (vm *vm) newText(text string) (*object, error) {
	return vm.newString(appendUTF16(make([]byte, 0, 128), text))
}

func (vm *vm) internText(text string) (*object, error) {
	units := appendUTF16(make([]byte, 0, 128), text)
	if o := vm.interned[string(units)]; o != nil {
		return o, nil
	}
	o, err := vm.newString(units)
	if err == nil {
		vm.interned[string(units)] = o
	}
	return o, err
}

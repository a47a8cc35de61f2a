package interp

import (
	"bytes"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// scan charges for a pass over bytes, one at a time.
func (vm *vm) scan(data []byte) []byte {
	vm.steps += int64(len(data) / 4)
	return data
}

var stringNatives = natives{
	"length": func(_ *vm, a args) (value, error) { return intValue(len(a[0].ref.data) / 2), nil },
	"charAt": func(vm *vm, a args) (value, error) {
		units, i := a[0].ref.data, a.int(1)
		if !inRange(i, 1, len(units)/2) {
			return value{}, vm.throwf("StringIndexOutOfBoundsException", "length=%d; index=%d", len(units)/2, i)
		}
		return intValue(int(le.Uint16(units[2*i:]))), nil
	},
	"fill": func(vm *vm, a args) (value, error) {
		chars, offset, count := a[1].ref, a.int(2), a.int(3)
		if !inRange(offset, count, chars.length()) {
			return value{}, vm.outOfBounds("String", chars.length(), offset, count)
		}
		if err := vm.charge(int64(2 * count)); err != nil {
			return value{}, err
		}
		s := a[0].ref
		s.data = append(s.data[:0], chars.data[2*offset:][:2*count]...)
		return value{}, nil
	},
	"valueOf": func(vm *vm, a args) (value, error) {
		return asValue(vm.newString([]byte{byte(a[0].bits), byte(a[0].bits >> 8)}))
	},
	"fromUtf8": func(vm *vm, a args) (value, error) {
		data, offset, count := a[0].ref.data, a.int(1), a.int(2)
		if !inRange(offset, count, len(data)) {
			return value{}, vm.outOfBounds("String", len(data), offset, count)
		}
		return asValue(vm.newString(decodeUTF8(vm.scan(data[offset:][:count]))))
	},
	"getBytes": func(vm *vm, a args) (value, error) {
		encoded := appendUTF8(make([]byte, 0, 128), vm.scan(a[0].ref.data))
		array, err := vm.newArrayOf("[B", len(encoded))
		if err == nil {
			copy(array.data, encoded)
		}
		return value{ref: array}, err
	},
	"getChars": func(vm *vm, a args) (value, error) {
		units, start, count, to, at := a[0].ref.data, a.int(1), a.int(2)-a.int(1), a[3].ref, a.int(4)
		switch {
		case !inRange(start, count, len(units)/2):
			return value{}, vm.outOfBounds("String", len(units)/2, start, count)
		case !inRange(at, count, to.length()):
			return value{}, vm.outOfBounds("Array", to.length(), at, count)
		}
		vm.steps += int64(copy(to.data[2*at:], units[2*start:][:2*count]) / bytesPerStep)
		return value{}, nil
	},
	"equals": func(vm *vm, a args) (value, error) {
		s, other := a[0].ref, a[1].ref
		vm.steps += int64(len(s.data) / bytesPerStep)
		return boolValue(other != nil && other.class == s.class && bytes.Equal(s.data, other.data)), nil
	},
	"hashCode": func(vm *vm, a args) (value, error) {
		var hash int32
		for units := vm.scan(a[0].ref.data); len(units) >= 2; units = units[2:] {
			hash = 31*hash + int32(le.Uint16(units))
		}
		return intValue(int(hash)), nil
	},
	"compareTo": func(vm *vm, a args) (value, error) {
		x, y := a[0].ref.data, a[1].ref.data
		for ; len(x) >= 2 && len(y) >= 2; x, y = x[2:], y[2:] {
			if vm.steps++; le.Uint16(x) != le.Uint16(y) {
				return intValue(int(le.Uint16(x)) - int(le.Uint16(y))), nil
			}
		}
		return intValue((len(x) - len(y)) / 2), nil
	},
	"indexOf": func(vm *vm, a args) (value, error) {
		units, part := a[0].ref.data, a[1].ref.data
		for at := min(2*max(a.int(2), 0), len(units)); ; at++ {
			skip := bytes.Index(units[at:], part)
			if skip < 0 {
				vm.scan(units[at:])
				return intValue(-1), nil
			}
			vm.scan(units[at:][:skip+len(part)])
			if at += skip; at%2 == 0 { // otherwise the match straddles code units
				return intValue(at / 2), nil
			}
			if err := vm.poll(); err != nil {
				return value{}, err
			}
		}
	},
	"substring": func(vm *vm, a args) (value, error) {
		units, start, end := a[0].ref.data, a.int(1), a.int(2)
		switch {
		case !inRange(start, end-start, len(units)/2):
			return value{}, vm.throwf("StringIndexOutOfBoundsException", "begin %d, end %d, length %d", start, end, len(units)/2)
		case end-start == len(units)/2:
			return a[0], nil
		}
		return asValue(vm.newString(units[2*start : 2*end]))
	},
	"concat": func(vm *vm, a args) (value, error) {
		x, y := a[0].ref.data, a[1].ref.data
		if len(y) == 0 {
			return a[0], nil
		}
		o, err := vm.allocate(vm.core.string, 0, int64(len(x))+int64(len(y)))
		if err == nil {
			copy(o.data[copy(o.data, x):], y)
		}
		return value{ref: o}, err
	},
	"intern": func(vm *vm, a args) (value, error) {
		s := a[0].ref
		if o := vm.interned[string(vm.scan(s.data))]; o != nil {
			return value{ref: o}, nil
		}
		vm.interned[string(s.data)] = s
		return a[0], vm.charge(int64(len(s.data)))
	},
	"toUpperCase": changeCase(cases.Upper),
	"toLowerCase": changeCase(cases.Lower),
}

func changeCase(caser func(language.Tag, ...cases.Option) cases.Caser) native {
	return func(vm *vm, a args) (value, error) {
		vm.scan(a[0].ref.data)
		// UTF-8 cannot hold an unpaired surrogate, so the text is changed between those.
		var changed, run []byte
		flush := func() { changed, run = appendUTF16(changed, caser(language.Und).String(string(run))), run[:0] }
		for r := range runes(a[0].ref.data) {
			if utf16.IsSurrogate(r) {
				flush()
				changed = appendRune(changed, r)
			} else {
				run = utf8.AppendRune(run, r)
			}
		}
		if flush(); !bytes.Equal(changed, a[0].ref.data) {
			return asValue(vm.newString(changed))
		}
		return a[0], nil
	}
}

func isIn(tables ...*unicode.RangeTable) native {
	return func(_ *vm, a args) (value, error) { return boolValue(unicode.In(a[0].int(), tables...)), nil }
}

func mapRune(f func(rune) rune) native {
	return func(_ *vm, a args) (value, error) { return intValue(int(f(a[0].int()))), nil }
}

var characterNatives = natives{
	"isDigit":       isIn(unicode.Nd),
	"isLetter":      isIn(unicode.L),
	"isAlphabetic":  isIn(unicode.L, unicode.Nl, unicode.Other_Alphabetic),
	"isUpperCase":   isIn(unicode.Lu, unicode.Other_Uppercase),
	"isLowerCase":   isIn(unicode.Ll, unicode.Other_Lowercase),
	"isOtherNumber": isIn(unicode.Nl, unicode.No),
	"isSpaceChar":   isIn(unicode.Z),
	"toUpperCase":   mapRune(unicode.ToUpper),
	"toLowerCase":   mapRune(unicode.ToLower),
	"toTitleCase":   mapRune(unicode.ToTitle),
	"digit":         func(_ *vm, a args) (value, error) { return intValue(digitValue(a[0].int(), a.int(1))), nil },
}

// digitValue is Character.digit.
func digitValue(r rune, radix int) int {
	digit := -1
	switch {
	case r|0x20 >= 'a' && r|0x20 <= 'z':
		digit = int(r|0x20-'a') + 10
	case r >= 'Ａ' && r <= 'Ｚ', r >= 'ａ' && r <= 'ｚ': // the full-width letters
		digit = int(unicode.ToLower(r)-'ａ') + 10
	case unicode.IsDigit(r):
		// Each script's digits come as a run of ten, from its zero.
		for digit = 0; unicode.IsDigit(r - rune(digit) - 1); {
			digit++
		}
		digit %= 10
	}
	if radix < 2 || radix > 36 || digit >= radix {
		return -1
	}
	return digit
}

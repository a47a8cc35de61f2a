package interp

import (
	"cmp"
	"unicode"
)

var charSetsNatives = natives{
	"property": func(_ *vm, a args) (value, error) {
		name := a[0].ref.text()
		switch table := cmp.Or(unicode.Categories[name], unicode.Scripts[name]); {
		case table == nil:
			return intValue(-1), nil
		case unicode.Is(table, rune(a.int(1))):
			return intValue(1), nil
		}
		return intValue(0), nil
	},
}

var patternParserNatives = natives{
	"stop": func(vm *vm, a args) (value, error) {
		return value{}, vm.stopf("%w: %.80s in the regular expression %.80q", ErrUnsupported, a[1].ref.text(), a[0].ref.text())
	},
}

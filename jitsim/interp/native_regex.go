package interp

import (
	"io"
	"regexp"
	"strings"
)

// The flags of java.util.regex.Pattern.
const (
	patternIgnoreCase  = 2
	patternMultiline   = 8
	patternLiteral     = 16
	patternDotAll      = 32
	patternUnicodeCase = 64
)

// Limits on what compiled patterns can take outside the program's heap.
const (
	maxPatternLength = 10_000
	maxPatterns      = 64
)

// patternKey identifies one way to search with a pattern.
type patternKey struct {
	source         string
	flags          int
	atStart, toEnd bool
	// resumed says that the input starts one character early. Package regexp cannot
	// start in mid-text, yet ^ and \b need to see what came before.
	resumed bool
}

// posixClasses respells Java's ASCII classes.
var posixClasses = strings.NewReplacer(`\\`, `\\`,
	`\p{Alpha}`, `[[:alpha:]]`, `\p{Digit}`, `[[:digit:]]`, `\p{Alnum}`, `[[:alnum:]]`, `\p{Punct}`, `[[:punct:]]`,
	`\p{Upper}`, `[[:upper:]]`, `\p{Lower}`, `[[:lower:]]`, `\p{Space}`, `[[:space:]]`, `\p{XDigit}`, `[[:xdigit:]]`)

// compile returns an expression whose group 1 is the pattern's whole match.
func (vm *vm) compile(key patternKey) (*regexp.Regexp, error) {
	if re := vm.patterns[key]; re != nil {
		return re, nil
	}
	body := posixClasses.Replace(key.source)
	if key.flags&patternLiteral != 0 {
		body = regexp.QuoteMeta(key.source)
	}
	for flag, spelling := range []string{patternIgnoreCase: "(?i)", patternMultiline: "(?m)", patternDotAll: "(?s)"} {
		if key.flags&flag != 0 {
			body = spelling + body
		}
	}
	unknownFlags := key.flags &^ (patternIgnoreCase | patternMultiline | patternLiteral | patternDotAll | patternUnicodeCase)
	if len(key.source) > maxPatternLength || unknownFlags != 0 || key.flags&patternLiteral == 0 && differsInRE2(key.source) {
		return nil, vm.stopf("%w: the regular expression %.80q with flags %d", ErrUnsupported, key.source, key.flags)
	}
	prefix, suffix := `\A`, ""
	if key.resumed {
		prefix += `(?s:.)`
	}
	if !key.atStart {
		prefix += `(?s:.*?)`
	}
	if key.toEnd {
		suffix = `\z`
	}
	re, err := regexp.Compile(body) // alone, so that it cannot close the group around it
	if err == nil {
		re, err = regexp.Compile(prefix + "(" + body + ")" + suffix)
	}
	if err != nil {
		return nil, vm.stopf("%w: the regular expression %.80q: %w", ErrUnsupported, key.source, err)
	}
	if len(vm.patterns) == maxPatterns {
		clear(vm.patterns)
	}
	vm.patterns[key] = re
	vm.steps += 1000 * int64(len(body))
	return re, nil
}

// nestedClass matches a character class with another class or an intersection in it.
var nestedClass = regexp.MustCompile(`^(?:\\.|[^\\\[]|\[(?:\\.|[^\\\[\]])*\])*\[(?:\\.|[^\\\[\]])*(?:\[|&&|\\p\{[A-Z][a-zA-Z]{3,}\})`)

// differsInRE2 reports syntax that both dialects accept, with different meanings.
func differsInRE2(source string) bool {
	return !strings.HasPrefix(source, `\Q`) && nestedClass.MatchString(source)
}

// unitReader feeds a String to package regexp, so that its indexes count code units.
type unitReader struct{ units []byte }

func (r *unitReader) ReadRune() (rune, int, error) {
	if len(r.units) == 0 {
		return 0, 0, io.EOF
	}
	c, size := decodeRune(r.units)
	r.units = r.units[2*size:]
	return c, size, nil
}

var patternNatives = natives{
	"search": func(vm *vm, a args) (value, error) {
		units, from := a[2].ref.data, a.int(3)
		if !inRange(from, 0, len(units)/2) {
			return value{}, nil
		}
		key := patternKey{a[0].ref.text(), a.int(1), a.int(4) != 0, a.int(5) != 0, from > 0}
		re, err := vm.compile(key)
		if err != nil {
			return value{}, err
		}
		start := max(from-1, 0)
		input := unitReader{units[2*start:]}
		bounds := re.FindReaderSubmatchIndex(&input)
		vm.steps += int64(len(units)-2*start-len(input.units)) * int64(8+len(key.source))
		if bounds == nil {
			return value{}, nil
		}
		array, err := vm.newArrayOf("[I", len(bounds)-2)
		if err != nil {
			return value{}, err
		}
		for i, bound := range bounds[2:] {
			if bound >= 0 {
				bound += start
			}
			array.setElement(i, intValue(bound))
		}
		return value{ref: array}, nil
	},
	"groupNumber": func(vm *vm, a args) (value, error) {
		re, err := vm.compile(patternKey{source: a[0].ref.text(), flags: a.int(1)})
		switch {
		case err != nil:
			return value{}, err
		case a[2].ref == nil:
			return intValue(re.NumSubexp() - 1), nil
		}
		return intValue(re.SubexpIndex(a[2].ref.text()) - 1), nil
	},
}

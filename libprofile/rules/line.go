package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// lineParser reads one line. The first problem sticks and ends the line.
type lineParser struct {
	dialect Dialect
	rule    Rule

	text string // the line, up to the end of the rule
	at   int

	problem   string
	problemAt int

	spelling Fault // the last form met that Gradle lacks, and that rule does not show
}

func (p *lineParser) fail(at int, format string, args ...any) {
	if p.problem == "" {
		p.problem, p.problemAt = fmt.Sprintf(format, args...), at
	}
	p.at = len(p.text)
}

func (p *lineParser) rest() string { return p.text[p.at:] }

func (p *lineParser) take(n int) string {
	p.at += n
	return p.text[p.at-n : p.at]
}

func (p *lineParser) accept(prefix string) bool {
	ok := strings.HasPrefix(p.rest(), prefix)
	if ok {
		p.at += len(prefix)
	}
	return ok
}

func (p *lineParser) expect(prefix, where string) {
	switch r, _ := utf8.DecodeRuneInString(p.rest()); {
	case p.accept(prefix):
	case p.rest() == "":
		p.fail(p.at, "the line ends; want %q %s", prefix, where)
	default:
		p.fail(p.at, "unexpected %q; want %q %s", r, prefix, where)
	}
}

// stops marks the bytes that end each part of a rule.
var stops = [256]stop{
	';': endsClass | endsName | endsReturn,
	'(': endsClass | endsName | endsParams | endsReturn,
	')': endsClass | endsName | endsParams | endsReturn,
	'>': endsClass | endsName | endsParams | endsReturn, // only as part of "->"
	'+': endsReturn,
}

type stop uint8

const (
	endsClass stop = 1 << iota
	endsName
	endsParams
	endsReturn
)

// span returns the length of the part at the cursor.
func (p *lineParser) span(end stop) int {
	rest := p.rest()
	for i := range len(rest) {
		switch {
		case stops[rest[i]]&end == 0:
		case rest[i] != '>':
			return i
		case i > 0 && rest[i-1] == '-':
			return i - 1
		}
	}
	return len(rest)
}

// takeType reads up to and including the first ";", or else to the part's end.
func (p *lineParser) takeType(end stop) string {
	n := p.span(end)
	if strings.HasPrefix(p.rest()[n:], ";") {
		n++
	}
	return p.take(n)
}

// parse fills in p.rule or p.problem, and returns false for a line with neither.
func (p *lineParser) parse(line string) bool {
	// No name holds "#", so the first one starts a comment.
	p.text, _, _ = strings.Cut(line, "#")
	p.text = strings.TrimRightFunc(p.text, textfile.IsBlank)
	p.at = len(p.text) - len(strings.TrimLeftFunc(p.text, textfile.IsBlank))
	if p.rest() == "" || p.dialect == Profgen && p.rest()[0] == '[' {
		return false
	}
	// To AOSP's profman, a type and an arrow is a type.
	if name, ok := strings.CutSuffix(p.rest(), "->"); ok && name != "" && p.dialect != Profgen {
		p.text, p.spelling = strings.TrimRightFunc(p.text[:p.at+len(name)], textfile.IsBlank), BareArrow
	}
	if len(p.text) > MaxLineSize {
		p.fail(p.at, "the line is longer than the limit of %d bytes", MaxLineSize)
	}
	ascii := p.checkEncoding()
	if p.dialect != Profgen && p.accept("{") {
		if end := strings.IndexByte(p.rest(), '}'); end >= 0 {
			p.rule.Annotation = p.take(end)
		} else {
			p.at = len(p.text)
		}
		p.expect("}", "after the annotation")
	}
	if p.dialect != Profgen && isPlainName(p.rest()) {
		p.plainName()
	} else {
		p.flaggedRule()
	}
	if r := &p.rule; !ascii {
		r.Class, r.Name = dex.FromUTF8(r.Class), dex.FromUTF8(r.Name)
		r.Params, r.Return = dex.FromUTF8(r.Params), dex.FromUTF8(r.Return)
	}
	return true
}

// checkEncoding accepts UTF-8 and modified UTF-8, and reports whether the line
// is plain ASCII.
func (p *lineParser) checkEncoding() (ascii bool) {
	if at := strings.IndexByte(p.text, 0); at >= 0 {
		p.fail(at, "a NUL byte is not text")
	}
	if isASCII(p.text) {
		return true
	}
	for at := p.at; at < len(p.text); {
		r, size := utf8.DecodeRuneInString(p.text[at:])
		if r == utf8.RuneError && size == 1 {
			if size = 6; !utf8.ValidString(dex.ToUTF8(p.text[at:min(at+size, len(p.text))])) || p.text[at] != 0xed {
				p.fail(at, "byte %#x is not UTF-8; save the file as UTF-8", p.text[at])
			}
		}
		at += size
	}
	return false
}

func isASCII(s string) bool {
	var seen byte
	for i := range len(s) {
		seen |= s[i]
	}
	return seen < utf8.RuneSelf
}

// isPlainName tells a class list's line, or a primitive or an array type, from
// a rule that starts with flags or with a class descriptor. A pattern without a
// dot, such as "L**", is one for descriptors, as it is to Gradle.
func isPlainName(s string) bool {
	if strings.HasPrefix(s, "[") {
		return !strings.Contains(s, "->")
	}
	return strings.IndexByte(s, '/') < 0 && !strings.ContainsAny(s, ";([>") && (!isPattern(s) || strings.Contains(s, "."))
}

func (p *lineParser) plainName() {
	start := p.at
	name := p.take(len(p.rest()))
	p.rule.Class, p.spelling = dex.FromDotName(name), DottedName
	// Names may hold spaces, but a line of words is much more likely to be prose.
	prose := strings.Contains(name, " ") && !strings.ContainsAny(name, "./")
	if prose || !isTypeOrPattern(p.rule.Class) {
		p.fail(start, "not a class name (a.B), a type (La/B;) or a method rule (HSPLa/B;->f()V)")
	}
}

func isTypeOrPattern(descriptor string) bool {
	return dex.ValidDescriptor(strings.ReplaceAll(strings.ReplaceAll(descriptor, "*", "x"), "?", "x"))
}

func (p *lineParser) flaggedRule() {
	start := p.at
	p.flags()
	flags, classAt := p.rule.Flags, p.at
	p.rule.Class = p.takeType(endsClass)
	afterClass, _ := utf8.DecodeRuneInString(p.rest())

	switch {
	case p.dialect == Profgen && textfile.IsBlank(afterClass):
		p.at = len(p.text)
		fallthrough
	case p.rest() == "":
		if p.rule.Flags = 0; flags != 0 && p.dialect != Profman {
			p.fail(start, "a class rule takes no flags; for the class's methods write %s%s->**(**)**", flags, p.rule.Class)
		}
	case p.dialect != Profgen && p.rest() == "->*":
		p.rule.Kind = AllMethodsRule
	default:
		p.rule.Kind = MethodRule
		p.method()
	}
	if p.checkType(classAt, p.rule.Class); strings.HasPrefix(p.rule.Class, "[") && !isTypeOrPattern(p.rule.Class) {
		p.fail(classAt, "not an array type, such as [I or [La/B;")
	}
	if p.rule.Kind != ClassRule && flags == 0 {
		if p.spelling != InlineCaches { // Gradle drops such a line before it misses the flags.
			p.spelling = NoFlags
		}
		if p.rule.Flags = profile.Hot; p.dialect == Profgen {
			p.fail(start, "a method rule needs at least one of the flags H, S and P")
		}
	}
}

func (p *lineParser) flags() {
	for ; p.rest() != ""; p.at++ {
		switch c := p.text[p.at]; {
		case c == 'H':
			p.rule.Flags |= profile.Hot
		case c == 'S':
			p.rule.Flags |= profile.Startup
		case c == 'P':
			p.rule.Flags |= profile.PostStartup
		case c == 'L' || c == '*' || c == '?' || c == '[' && p.dialect != Profgen:
			return
		default:
			r, _ := utf8.DecodeRuneInString(p.rest())
			p.fail(p.at, "unknown flag %q (want H, S or P, then a class such as La/B;)", r)
			return
		}
	}
	p.fail(p.at, "the line ends; want a class such as La/B;")
}

// checkType catches the slips that people make in a descriptor. Any other
// invalid one simply matches nothing.
func (p *lineParser) checkType(at int, descriptor string) {
	if p.dialect == Profgen || p.problem != "" {
		return
	}
	if dot := strings.IndexByte(descriptor, '.'); dot >= 0 {
		p.fail(at+dot, `a descriptor separates packages with "/", not "."`)
	} else if element := dex.ElementType(descriptor); element == "" {
		p.fail(at+len(descriptor), "want a type, such as V, I or La/B;")
	} else if element[0] == 'L' && !strings.HasSuffix(element, ";") && !isPattern(element) {
		p.fail(at+len(descriptor), `want ";" at the end of the class`)
	} else if element[0] != 'L' && !isPattern(element) && len(element) > 1 {
		p.fail(at+len(descriptor)-len(element)+1, "unexpected text after the type")
	} else if trimmed := strings.TrimRightFunc(descriptor, textfile.IsBlank); trimmed != descriptor && isPattern(element) {
		p.fail(at+len(trimmed), "a blank after the pattern makes it match nothing; remove it")
	}
}

func (p *lineParser) method() {
	p.expect("->", "or the end of the line after the class")
	if p.rule.Name = p.take(p.span(endsName)); p.rule.Name == "" && strings.HasPrefix(p.rest(), "(") {
		p.fail(p.at, "the method has no name")
	}
	p.expect("(", "after the method's name")
	p.rule.Params = p.take(p.span(endsParams))
	p.expect(")", "after the parameters")

	returnAt := p.at
	p.rule.Return = p.takeType(endsReturn)
	// Only a class's name can hold a space.
	if !strings.HasPrefix(dex.ElementType(p.rule.Return), "L") || !strings.HasSuffix(p.rule.Return, ";") {
		if blank := strings.IndexFunc(p.rule.Return, textfile.IsBlank); blank >= 0 && p.problem == "" {
			p.rule.Return, p.at = p.rule.Return[:blank], returnAt+blank
		}
	}
	p.checkType(returnAt, p.rule.Return)
	if p.accept("+") {
		p.spelling = InlineCaches
		p.caches()
	}
	if extra := strings.TrimLeftFunc(p.rest(), textfile.IsBlank); extra != "" {
		p.fail(len(p.text)-len(extra), `unexpected text after the rule (a comment starts with "#")`)
	}
}

func (p *lineParser) caches() {
	if !strings.HasPrefix(p.rest(), "]") {
		if c := p.cacheTypes(); len(c.Types) > 0 || c.Megamorphic || c.MissingTypes {
			p.rule.Caches = []Cache{c}
		}
		return
	}
	for p.accept("]") {
		// Nothing separates the receiver from the first type.
		element := dex.ElementType(p.rest())
		n := min(len(p.rest())-len(element)+1, len(p.rest()))
		if strings.HasPrefix(element, "L") {
			n += max(strings.IndexByte(element, ';'), 0)
		}
		receiver := p.cacheType(n)
		c := p.cacheTypes()
		c.Receiver = receiver
		p.rule.Caches = append(p.rule.Caches, c)
	}
}

// cacheTypes reads a list up to the next "]". As in AOSP's profman, a marker counts
// only in first place, where it overrides whatever follows.
func (p *lineParser) cacheTypes() (c Cache) {
	for p.rest() != "" && p.rest()[0] != ']' {
		n := strings.IndexAny(p.rest(), ",]")
		if n < 0 {
			n = len(p.rest())
		}
		switch item := p.rest()[:n]; {
		case item == "" || c.Megamorphic || c.MissingTypes:
			p.take(n)
		case item != megamorphicMarker && item != missingTypesMarker:
			c.Types = append(c.Types, p.cacheType(n))
		case len(c.Types) > 0:
			p.fail(p.at, "%s takes the place of the types, and cannot follow one", item)
		default:
			c.Megamorphic, c.MissingTypes = item == megamorphicMarker, item == missingTypesMarker
			p.take(n)
		}
		p.accept(",")
	}
	return c
}

func (p *lineParser) cacheType(n int) string {
	at := p.at
	descriptor := dex.FromUTF8(p.take(n))
	if !dex.ValidDescriptor(descriptor) {
		p.fail(at, "%.80q in the inline cache is not a type, %s or %s", descriptor, megamorphicMarker, missingTypesMarker)
	}
	return descriptor
}

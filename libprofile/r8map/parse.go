package r8map

import (
	"strings"

	"github.com/artprof/artprof/internal/textfile"
)

// A parser reads the lines of one chunk of a mapping at a time. It keeps no part
// of a chunk's text past that chunk.
type parser struct {
	builder
	fieldType string // of the field that a comment here is about, or ""
	scratch   []byte // for the prototype being put together
}

func (p *parser) parse(text string) block {
	p.startBlock()
	p.fieldType = ""
	for number, line := range textfile.Lines(text) {
		p.lines = number
		if p.fault = p.parseLine(textfile.Trim(line)); p.fault != "" {
			break
		}
	}
	return p.endBlock()
}

// parseLine returns why the line is wrong, or "". It goes by content, not
// indentation, which editors and mail programs change.
func (p *parser) parseLine(line string) string {
	if line == "" {
		return ""
	}
	if line[0] == '#' {
		p.parseComment(trimLeft(line[1:]))
		return ""
	}
	arrow := len(line) - 2
	for arrow >= 0 && line[arrow:arrow+2] != "->" {
		arrow--
	}
	if arrow < 0 {
		return `no "->" in this line; a mapping file has lines like "com.example.Main -> a.b:"`
	}
	left := trimRight(line[:arrow])
	right, isClass := strings.CutSuffix(trimLeft(line[arrow+2:]), ":")
	switch {
	case left == "" || right == "":
		return `a name is missing beside "->"`
	case isClass:
		p.startClass(left, trimRight(right))
		p.fieldType = ""
		return ""
	case strings.HasSuffix(left, ";"):
		return "this is a profile rule, not a line of a mapping file"
	case indexSpace(left) < 0:
		return `a class line must end in ":", and a member line must start with a type`
	case p.class == nil:
		return "a member comes before the first class"
	case strings.Contains(left, "("):
		return p.parseMethod(left, right)
	}
	p.parseField(left, right)
	return ""
}

func (p *parser) parseField(left, residual string) {
	p.endStack()
	p.fieldType = left[:indexSpace(left)]
	name := left[strings.LastIndexAny(left, " \t")+1:]
	switch dot := strings.LastIndexByte(name, '.'); {
	case name[dot+1:] == "$r8$classId":
		p.class.IDField = p.keep(residual)
	case dot >= 0 && !strings.HasPrefix(name[dot+1:], "$r8$"):
		p.addFieldOrigin(name[:dot])
	}
}

func (p *parser) parseMethod(left, name string) string {
	var start int
	var from, to, number uint32
	for i := 0; i < len(left) && isLineSyntax(left[i]); i++ {
		if left[i] != ':' {
			number = 10*number + uint32(left[i]-'0')
			continue
		}
		if start == 0 {
			from = number
		}
		start, to, number = i+1, number, 0
	}
	end := len(left)
	for end > 0 && isLineSyntax(left[end-1]) {
		end--
	}
	switch {
	case end > 0 && left[end-1] == ')':
	case strings.Contains(left, ")"):
		return `only line numbers may follow ")"`
	default:
		return `the parameter list has no ")"`
	}
	f, ok := p.frame(left[start:end])
	if !ok {
		return `a method must look like "void name(int,java.lang.String)"`
	}
	// A caller's frame always has its source line. Without one, this is an
	// overload that ProGuard found on the same line.
	s := &p.stack
	if lineRange := left[:start]; lineRange == "" || end == len(left) || lineRange != s.lineRange || name != s.name {
		p.endStack()
		s.lineRange, s.name, s.from, s.to = lineRange, name, from, to
	}
	s.frames = append(s.frames, f)
	p.fieldType = ""
	return ""
}

func isLineSyntax(c byte) bool { return '0' <= c && c <= ':' }

// frame numbers "type [class.]name(types)", and reports whether text is that.
func (p *parser) frame(text string) (frameID, bool) {
	if id, ok := p.knownFrame(text); ok {
		return id, true
	}
	head, params, _ := strings.Cut(text[:len(text)-1], "(")
	space := indexSpace(head)
	if space <= 0 {
		return 0, false
	}
	name := trimLeft(head[space:])
	dot := strings.LastIndexByte(name, '.')
	if dot == len(name)-1 {
		return 0, false
	}
	m := Method{Name: p.keep(name[dot+1:])}
	if dot >= 0 {
		m.Class = p.classDescriptor(name[:dot])
	}
	proto := append(p.scratch[:0], '(')
	for param := range strings.SplitSeq(params, ",") {
		if param = strings.TrimSpace(param); param != "" {
			proto = appendDescriptor(proto, param)
		}
	}
	p.scratch = appendDescriptor(append(proto, ')'), head[:space])
	m.Proto = p.keep(borrow(p.scratch))
	return p.addFrame(text, m), true
}

func (p *parser) parseComment(text string) {
	if !strings.HasPrefix(text, "{") {
		if key, value, ok := strings.Cut(text, ":"); ok && p.class == nil {
			switch value = strings.Clone(strings.TrimSpace(value)); key {
			case "compiler":
				p.header.Compiler = value
			case "compiler_version":
				p.header.CompilerVersion = value
			case "pg_map_id":
				p.header.MapID = value
			}
		}
		return
	}
	frames := p.stack.frames
	switch jsonString(text, "id") {
	case "com.android.tools.r8.mapping":
		p.header.FormatVersion = strings.Clone(jsonString(text, "version"))
	case "com.android.tools.r8.residualsignature":
		if len(frames) > 0 {
			p.stack.proto = jsonString(text, "signature")
		} else if signature := jsonString(text, "signature"); p.fieldType != "" && strings.HasPrefix(signature, "L") {
			p.retyped = append(p.retyped, retyping{p.classDescriptor(p.fieldType), p.keep(signature)})
		}
	case "com.android.tools.r8.outline":
		p.stack.outline = len(frames) > 0
	case "com.android.tools.r8.synthesized":
		if len(frames) > 0 {
			p.notes[frames[len(frames)-1]].synthesizedIn = len(p.classes)
		} else if p.class != nil && p.fieldType == "" {
			p.class.Synthesized = true
		}
	}
}

// The strings package takes longer to look at a set of two bytes than these take
// to finish.

func trimLeft(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	return s
}

func trimRight(s string) string {
	for s != "" && (s[len(s)-1] == ' ' || s[len(s)-1] == '\t') {
		s = s[:len(s)-1]
	}
	return s
}

func indexSpace(s string) int {
	if at := strings.IndexByte(s, ' '); at >= 0 {
		return at
	}
	return strings.IndexByte(s, '\t')
}

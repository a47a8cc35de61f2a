package r8map

import (
	"fmt"
	"io"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/dex"
)

// A SyntaxError reports a line that no mapping file can hold.
type SyntaxError struct {
	File   string
	Line   int // from 1
	Reason string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason) }

// An EmptyError reports a mapping that lists no class, and has no hash to show
// that R8 wrote it so.
type EmptyError struct{ File string }

func (e *EmptyError) Error() string { return e.File + ": the mapping is empty: it lists no class" }

// ReadFile reads the mapping file at path, as [Read] does.
func ReadFile(path string) (*Mapping, error) {
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Read reads a mapping in UTF-8, or in UTF-16 with a byte-order mark. name is
// for errors, and size is the expected number of bytes, or 0.
func Read(name string, r io.Reader, size int64) (*Mapping, error) {
	text, err := textfile.Read(name, r, size)
	if err != nil {
		return nil, err
	}
	return Parse(name, text)
}

// Parse reads the text of a mapping; name is used in errors, which are of type
// [*SyntaxError] or [*EmptyError]. The result keeps no reference to text.
//
// The grammar, in which a JSON comment describes the line above it:
//
//	class  = original " -> " residual ":"
//	field  = type " " [class "."] name " -> " residual
//	method = [from ":" to ":"] type " " [class "."] name "(" types ")" [":" line [":" line]] " -> " residual
//
// Consecutive method lines with one range and residual name are an inline
// stack, innermost first.
func Parse(name, text string) (*Mapping, error) {
	p := parser{
		mapping: &Mapping{byResidual: map[string]*Class{}, byOriginal: map[string]*Class{}},
		strings: map[string]string{},
		frames:  map[frameKey]*frame{},
	}
	integrity := make(chan Integrity, 1)
	go func() { integrity <- checkHash(text) }()
	for number, line := range textfile.Lines(text) {
		if reason := p.parseLine(textfile.Trim(line)); reason != "" {
			return nil, &SyntaxError{name, number, reason}
		}
	}
	p.endStack()
	p.mapping.link(p.runs)
	p.mapping.header.Integrity = <-integrity
	if len(p.mapping.classes) == 0 && p.mapping.header.Integrity != Intact {
		return nil, &EmptyError{name}
	}
	return p.mapping, nil
}

// A frame is a method as lines of the mapping name it.
type frame struct {
	Method
	synthesized bool
	inlined     bool
	lastRun     *run // spares a search of the run's lists for a repeat
	lastIsEntry bool
}

// frameKey is a frame's text. class is set if the text leaves it out.
type frameKey struct{ class, text string }

// A run is a stretch of stacks with one residual name and outermost frame.
type run struct {
	class   *Class
	name    string
	proto   string // from a residualsignature comment
	outer   *frame
	entries []*frame // inlined directly into outer
	deeper  []*frame
}

// A stack is the inline stack being read.
type stack struct {
	lineRange, name string
	frames          []*frame
	proto           string
}

type parser struct {
	mapping *Mapping
	strings map[string]string
	frames  map[frameKey]*frame
	runs    []*run
	scratch []byte

	class        *Class
	afterField   bool // a comment here is about a field
	fieldOrigins map[string]bool
	stack        stack
}

// parseLine returns why the line is wrong, or "". It goes by content, not
// indentation, which editors and mail programs change.
func (p *parser) parseLine(line string) string {
	if line == "" {
		return ""
	}
	if line[0] == '#' {
		p.parseComment(strings.TrimLeft(line[1:], " \t"))
		return ""
	}
	arrow := strings.LastIndex(line, "->")
	if arrow < 0 {
		return `no "->" in this line; a mapping file has lines like "com.example.Main -> a.b:"`
	}
	left, right := strings.TrimRight(line[:arrow], " \t"), strings.TrimLeft(line[arrow+2:], " \t")
	right, isClass := strings.CutSuffix(right, ":")
	switch {
	case left == "" || right == "":
		return `a name is missing beside "->"`
	case isClass:
		return p.parseClass(left, strings.TrimRight(right, " \t"))
	case strings.HasSuffix(left, ";"):
		return "this is a profile rule, not a line of a mapping file"
	case !strings.ContainsAny(left, " \t"):
		return `a class line must end in ":", and a member line must start with a type`
	case p.class == nil:
		return "a member comes before the first class"
	case strings.Contains(left, "("):
		return p.parseMethod(left, right)
	}
	p.parseField(left)
	return ""
}

func (p *parser) parseClass(original, residual string) string {
	p.endStack()
	class := &Class{Original: p.classDescriptor(original), Residual: p.classDescriptor(residual)}
	switch earlier := p.mapping.byResidual[class.Residual]; {
	case class.Removed():
		// Gradle appends the mapping of the desugared library, which numbers its
		// removed classes from 0 again.
		p.mapping.classes = append(p.mapping.classes, class)
	case earlier == nil:
		p.mapping.classes = append(p.mapping.classes, class)
		p.mapping.byResidual[class.Residual] = class
		p.mapping.byOriginal[class.Original] = class
	case earlier.Original == class.Original:
		class = earlier
	default:
		return fmt.Sprintf("%q is already the new name of %q; are two mappings joined in this file?", residual, dex.DotName(earlier.Original))
	}
	p.class, p.afterField, p.fieldOrigins = class, false, nil
	return ""
}

func (p *parser) parseField(left string) {
	p.endStack()
	p.afterField = true
	name := left[strings.LastIndexAny(left, " \t")+1:]
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || strings.HasPrefix(name[dot+1:], "$r8$") {
		return
	}
	origin := p.classDescriptor(name[:dot])
	if origin == p.class.Original || p.fieldOrigins[origin] {
		return
	}
	if p.fieldOrigins == nil {
		p.fieldOrigins = map[string]bool{}
	}
	p.fieldOrigins[origin] = true
	p.class.FieldOrigins = append(p.class.FieldOrigins, origin)
}

func (p *parser) parseMethod(left, name string) string {
	start := 0
	for i := 0; i < len(left) && (left[i] == ':' || left[i] >= '0' && left[i] <= '9'); i++ {
		if left[i] == ':' {
			start = i + 1
		}
	}
	end := strings.LastIndexByte(left, ')') + 1
	if end == 0 {
		return `the parameter list has no ")"`
	}
	lineRange, sourceLines := left[:start], left[end:]
	if strings.Trim(sourceLines, ":0123456789") != "" {
		return `only line numbers may follow ")"`
	}
	f := p.frame(left[start:end])
	if f == nil {
		return `a method must look like "void name(int,java.lang.String)"`
	}
	// A caller's frame always has its source line. Without one, this is an
	// overload that ProGuard found on the same line.
	if lineRange == "" || sourceLines == "" || lineRange != p.stack.lineRange || name != p.stack.name {
		p.endStack()
	}
	p.stack.lineRange, p.stack.name = lineRange, name
	p.stack.frames = append(p.stack.frames, f)
	p.afterField = false
	return ""
}

// frame interns "type [class.]name(types)". It returns nil for other text.
func (p *parser) frame(text string) *frame {
	head, params, _ := strings.Cut(text[:len(text)-1], "(")
	space := strings.IndexByte(head, ' ')
	if space < 0 {
		space = strings.IndexByte(head, '\t')
	}
	if space <= 0 {
		return nil
	}
	name := strings.TrimLeft(head[space:], " \t")
	dot := strings.LastIndexByte(name, '.')
	key := frameKey{text: text}
	if dot < 0 {
		key.class = p.class.Original
	}
	if f := p.frames[key]; f != nil {
		return f
	}
	if dot == len(name)-1 {
		return nil
	}

	f := &frame{Method: Method{Class: key.class, Name: p.intern(name[dot+1:])}}
	if dot >= 0 {
		f.Class = p.classDescriptor(name[:dot])
	}
	proto := append(p.scratch[:0], '(')
	for param := range strings.SplitSeq(params, ",") {
		if param = strings.TrimSpace(param); param != "" {
			proto = appendDescriptor(proto, param)
		}
	}
	p.scratch = appendDescriptor(append(proto, ')'), head[:space])
	f.Proto = p.internScratch()
	p.frames[key] = f
	p.mapping.frames = append(p.mapping.frames, f)
	return f
}

func (p *parser) parseComment(text string) {
	header := &p.mapping.header
	if !strings.HasPrefix(text, "{") {
		if key, value, ok := strings.Cut(text, ":"); ok && p.class == nil {
			switch value = strings.Clone(strings.TrimSpace(value)); key {
			case "compiler":
				header.Compiler = value
			case "compiler_version":
				header.CompilerVersion = value
			case "pg_map_id":
				header.MapID = value
			}
		}
		return
	}
	frames := p.stack.frames
	switch jsonString(text, "id") {
	case "com.android.tools.r8.mapping":
		header.FormatVersion = strings.Clone(jsonString(text, "version"))
	case "com.android.tools.r8.residualsignature":
		if len(frames) > 0 {
			p.stack.proto = p.intern(jsonString(text, "signature"))
		}
	case "com.android.tools.r8.synthesized":
		if len(frames) > 0 {
			frames[len(frames)-1].synthesized = true
		} else if p.class != nil && !p.afterField {
			p.class.Synthesized = true
		}
	}
}

// endStack adds the stack that has been read to the current run, or to a new one.
func (p *parser) endStack() {
	s := p.stack
	p.stack = stack{frames: s.frames[:0]}
	if len(s.frames) == 0 {
		return
	}
	inner, outer := s.frames[:len(s.frames)-1], s.frames[len(s.frames)-1]
	var r *run
	if len(p.runs) > 0 {
		r = p.runs[len(p.runs)-1]
	}
	if r == nil || r.class != p.class || r.name != s.name || r.outer != outer || s.proto != "" && s.proto != r.proto {
		r = &run{class: p.class, name: p.intern(s.name), proto: s.proto, outer: outer}
		p.runs = append(p.runs, r)
	}
	isEntry := true
	for i := len(inner) - 1; i >= 0; i-- {
		f := inner[i]
		f.inlined = true
		if IsSynthetic(f.Class, f.Name) {
			continue
		}
		if isEntry && (f.lastRun != r || !f.lastIsEntry) {
			r.entries = append(r.entries, f)
			f.lastRun, f.lastIsEntry = r, true
		} else if f.lastRun != r {
			r.deeper = append(r.deeper, f)
			f.lastRun, f.lastIsEntry = r, false
		}
		isEntry = false
	}
}

func (p *parser) classDescriptor(javaName string) string {
	p.scratch = appendClassDescriptor(p.scratch[:0], javaName)
	return p.internScratch()
}

// intern returns a copy of s that does not keep the whole file alive.
func (p *parser) intern(s string) string {
	p.scratch = append(p.scratch[:0], s...)
	return p.internScratch()
}

func (p *parser) internScratch() string {
	s, ok := p.strings[string(p.scratch)]
	if !ok {
		text := string(p.scratch)
		s = dex.FromUTF8(text)
		p.strings[text] = s
	}
	return s
}

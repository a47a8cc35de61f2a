package r8map

// An Entry is what the mapping says of one method of a residual class. It is a
// small view of the mapping's tables. The zero Entry stands for a method that the
// mapping does not list, and only Listed and Member may be called on it.
type Entry struct {
	class      *Class
	first, end uint32 // in class.runs; those with another name than the first do not count
}

// A frame is a method as lines of the mapping name it.
type frame struct {
	Method              // without a Class if the line has none
	renamedProto string // Proto with its classes renamed; only for an outermost frame
}

type (
	frameID uint32 // in Mapping.frames
	wordID  uint32 // in Mapping.words
)

// A run is a stretch of inline stacks with one residual name and outermost frame.
type run struct {
	name  wordID
	proto wordID // from a residualsignature comment, or 0
	outer frameID
	// Offsets in Class.inner: of the methods inlined directly into outer, of the
	// others, and of their end.
	entries, deeper, endInner uint32
	spans, endSpans           uint32 // in Class.spans

	synthesized bool // the compiler made outer
	outline     bool
	continues   bool // the method of the run before
	mixed       bool // the runs that continue it stand for other methods
}

// A span is a range of residual lines whose code has one [Source].
type span struct {
	from, to       uint32
	source, origin frameID
}

func (c *Class) method(id frameID) Method {
	m := c.mapping.frames[id].Method
	if m.Class == "" {
		m.Class = c.Original
	}
	return m
}

func (c *Class) signature(r *run) (name, proto string) {
	m := c.mapping
	if r.proto != 0 {
		return m.words[r.name], m.words[r.proto]
	}
	return m.words[r.name], m.frames[r.outer].renamedProto
}

func (c *Class) original(r *run) Method {
	outer := c.method(r.outer)
	if !r.synthesized {
		return outer
	}
	if r.deeper-r.entries == 1 {
		if wrapped := c.method(c.inner[r.entries]); wrapped.Name == outer.Name {
			// R8 only wrapped a source method, to change its signature or its class.
			return wrapped
		}
	}
	// R8 spells a method that it made with the names of the moment, such as a
	// class's source name in its obfuscated package.
	_, proto := c.signature(r)
	return c.mapping.OriginalTypes(Method{c.Residual, outer.Name, proto})
}

func (e Entry) head() *run { return &e.class.runs[e.first] }

func (e Entry) runs(yield func(*run) bool) {
	c := e.class
	for i := e.first; i < e.end; i++ {
		if r := &c.runs[i]; (i == e.first || c.mapping.words[r.name] == e.Name()) && !yield(r) {
			return
		}
	}
}

// Listed reports whether the mapping has lines for the method.
func (e Entry) Listed() bool { return e.class != nil }

// Name returns the residual name.
func (e Entry) Name() string { return e.class.mapping.words[e.head().name] }

// Proto returns the residual proto. Unless the mapping states it, that is the
// original one with its classes renamed.
func (e Entry) Proto() string {
	_, proto := e.class.signature(e.head())
	return proto
}

// Original returns the outermost frame: the method that this one was before R8.
// If R8 made the method, it is the name that R8 gave it.
func (e Entry) Original() Method { return e.class.original(e.head()) }

// Synthesized reports whether the compiler made the method: a lambda's entry
// point, an outline, a bridge, or the switch over merged methods. Only such a
// method can have more than one outermost frame.
func (e Entry) Synthesized() bool {
	if head := e.head(); head.synthesized || head.mixed || e.end == e.first+1 {
		return head.synthesized || head.mixed
	}
	for r := range e.runs {
		if !r.continues && e.class.original(r) != e.Original() {
			return true
		}
	}
	return false
}

// StartsSynthesized reports whether the compiler made the first outermost frame.
// The switch over merged methods may start with that of a source method.
func (e Entry) StartsSynthesized() bool { return e.head().synthesized }

// Outline reports whether the mapping marks the method as code that R8 cut out
// of finished methods, to share it among them.
func (e Entry) Outline() bool { return e.head().outline }

// Origins yields the source methods that this one stands for. That is
// [Entry.Original] alone, unless the compiler made the method: then it is the
// methods inlined directly into it, of which there may be none.
func (e Entry) Origins(yield func(Method) bool) {
	for r := range e.runs {
		if r.synthesized && !e.class.yieldInner(r.entries, r.deeper, yield) || !r.synthesized && !yield(e.class.method(r.outer)) {
			return
		}
	}
}

// Inlined yields the other source methods that have code in this one.
func (e Entry) Inlined(yield func(Method) bool) {
	for r := range e.runs {
		start := r.entries
		if r.synthesized {
			start = r.deeper
		}
		if !e.class.yieldInner(start, r.endInner, yield) {
			return
		}
	}
}

func (c *Class) yieldInner(start, end uint32, yield func(Method) bool) bool {
	for _, id := range c.inner[start:end] {
		if !yield(c.method(id)) {
			return false
		}
	}
	return true
}

// A Source says where the code on some lines of a residual method came from.
// For code that the compiler made, both methods are the outermost frame.
type Source struct {
	From, To int    // residual lines, inclusive
	Method   Method // the source method whose body had the code
	Origin   Method // the one of [Entry.Origins] that it was inlined into, or Method
}

// Sources yields where the method's code came from, in file order. It leaves out
// the lines of the first outermost frame's own code.
func (e Entry) Sources(yield func(Source) bool) {
	c := e.class
	for r := range e.runs {
		for _, s := range c.spans[r.spans:r.endSpans] {
			if !yield(Source{int(s.from), int(s.to), c.method(s.source), c.method(s.origin)}) {
				return
			}
		}
	}
}

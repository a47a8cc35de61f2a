package r8map

import (
	"slices"

	"github.com/artprof/artprof/internal/arena"
	"github.com/artprof/artprof/libprofile/dex"
)

// A block is what one chunk of a mapping says. Its ids are its own until [join]
// renumbers them.
type block struct {
	header     Header
	classes    []Class
	classLines []int
	frames     []frame
	words      []string // from id 1
	inlined    []Method
	retyped    []retyping

	lines int    // that were read
	fault string // why the last of them is wrong

	firstFrame frameID // in the whole mapping
	firstWord  wordID
}

// A builder packs the classes and inline stacks of a chunk into a block. Its
// buffers serve one chunk after another.
type builder struct {
	block
	text arena.Strings

	frameIDs map[string]frameID // by text
	notes    []frameNote        // by id
	wordIDs  map[string]wordID

	class          *Class // the last of block.classes
	classSynthetic bool
	fieldOrigins   map[string]bool
	// These hold the tables of all the block's classes, end to end.
	runs   []run
	inner  []frameID
	spans  []span
	starts []tableStarts // by class

	stack     stack
	open      bool      // the last run may grow
	runName   string    // as the text has it
	runProto  string    // likewise
	deeper    []frameID // of the open run
	ownLines  bool      // the open run needs spans for its outermost frame too
	lastOuter frameID
}

type tableStarts struct{ runs, inner, spans int }

// A frameNote is what a builder remembers of a frame. Classes and runs count from 1.
type frameNote struct {
	text          string
	synthetic     bool // by its name
	synthesizedIn int  // the last class with a comment that says so
	inlinedIn     int  // the last class that listed it as inlined
	lastRun       int  // spares a search of the run's lists for a repeat
	lastIsEntry   bool
}

// A stack is the inline stack being read.
type stack struct {
	lineRange, name, proto string
	from, to               uint32
	outline                bool
	frames                 []frameID
}

func (b *builder) startBlock() {
	if b.frameIDs == nil {
		b.frameIDs, b.wordIDs = map[string]frameID{}, map[string]wordID{}
	}
	b.block = block{classes: b.classes[:0], frames: b.frames[:0], inlined: b.inlined[:0]}
	b.class, b.notes, b.runs, b.inner, b.spans, b.starts = nil, b.notes[:0], b.runs[:0], b.inner[:0], b.spans[:0], b.starts[:0]
}

// endBlock returns the block, with tables of just the size that they need.
func (b *builder) endBlock() block {
	b.endClass()
	clear(b.frameIDs)
	clear(b.wordIDs)
	done := b.block
	done.classes, done.frames, done.inlined = slices.Clone(b.classes), slices.Clone(b.frames), slices.Clone(b.inlined)
	runs, inner, spans := slices.Clone(b.runs), slices.Clone(b.inner), slices.Clone(b.spans)
	for i, start := range slices.Backward(b.starts) {
		c := &done.classes[i]
		c.runs, c.inner, c.spans = slices.Clip(runs[start.runs:]), slices.Clip(inner[start.inner:]), slices.Clip(spans[start.spans:])
		runs, inner, spans = runs[:start.runs], inner[:start.inner], spans[:start.spans]
	}
	return done
}

func (b *builder) startClass(original, residual string) {
	b.endClass()
	b.classes = append(b.classes, Class{
		Original: b.classDescriptor(original),
		Residual: b.classDescriptor(residual),
	})
	b.class = &b.classes[len(b.classes)-1]
	b.classSynthetic, b.fieldOrigins = IsSynthetic(b.class.Original, ""), nil
	b.classLines = append(b.classLines, b.lines)
	b.starts = append(b.starts, tableStarts{len(b.runs), len(b.inner), len(b.spans)})
}

func (b *builder) endClass() {
	b.endStack()
	b.endRun()
	if b.class == nil {
		return
	}
	// A comment that marks a frame may follow any of its lines.
	for i := b.start().runs; i < len(b.runs); i++ {
		b.runs[i].synthesized = b.isSynthesized(b.runs[i].outer)
	}
}

func (b *builder) start() tableStarts { return b.starts[len(b.starts)-1] }

func (b *builder) hasSyntheticName(id frameID) bool {
	return b.notes[id].synthetic || b.classSynthetic && b.frames[id].Class == ""
}

func (b *builder) isSynthesized(id frameID) bool {
	return b.notes[id].synthesizedIn == len(b.classes) || b.hasSyntheticName(id)
}

func (b *builder) addFieldOrigin(javaName string) {
	origin := b.classDescriptor(javaName)
	if origin == b.class.Original || b.fieldOrigins[origin] {
		return
	}
	if b.fieldOrigins == nil {
		b.fieldOrigins = map[string]bool{}
	}
	b.fieldOrigins[origin] = true
	b.class.FieldOrigins = append(b.class.FieldOrigins, origin)
}

func (b *builder) knownFrame(text string) (frameID, bool) {
	if int(b.lastOuter) < len(b.notes) && b.notes[b.lastOuter].text == text {
		return b.lastOuter, true
	}
	id, ok := b.frameIDs[text]
	return id, ok
}

func (b *builder) addFrame(text string, m Method) frameID {
	id := frameID(len(b.frames))
	b.frames = append(b.frames, frame{Method: m})
	b.notes = append(b.notes, frameNote{text: text, synthetic: IsSynthetic(m.Class, m.Name)})
	b.frameIDs[text] = id
	return id
}

// endStack adds the stack that has been read to the open run, or to a new one.
func (b *builder) endStack() {
	s := &b.stack
	if len(s.frames) == 0 {
		return
	}
	inner, outer := s.frames[:len(s.frames)-1], s.frames[len(s.frames)-1]
	if !b.open || b.runName != s.name || b.lastOuter != outer || s.proto != "" && s.proto != b.runProto {
		b.startRun(outer)
	}
	r := &b.runs[len(b.runs)-1]
	r.outline = r.outline || s.outline
	for _, id := range inner {
		b.noteInlined(id)
	}
	entry, source := outer, outer
	isEntry := true
	for _, id := range slices.Backward(inner) {
		if b.hasSyntheticName(id) {
			continue
		}
		if note := &b.notes[id]; isEntry && (note.lastRun != len(b.runs) || !note.lastIsEntry) {
			b.inner = append(b.inner, id)
			note.lastRun, note.lastIsEntry = len(b.runs), true
		} else if note.lastRun != len(b.runs) {
			b.deeper = append(b.deeper, id)
			note.lastRun, note.lastIsEntry = len(b.runs), false
		}
		if source = id; isEntry {
			entry, isEntry = id, false
		}
	}
	if s.lineRange != "" && (source != outer || b.ownLines) {
		if !b.isSynthesized(outer) {
			entry = outer
		}
		b.addSpan(r, span{s.from, s.to, source, entry})
	}
	s.frames, s.lineRange, s.proto, s.outline = s.frames[:0], "", "", false
}

func (b *builder) noteInlined(id frameID) {
	note, m := &b.notes[id], &b.frames[id].Method
	if note.inlinedIn == len(b.classes) || note.inlinedIn != 0 && m.Class != "" {
		return
	}
	note.inlinedIn = len(b.classes)
	if b.inlined = append(b.inlined, *m); m.Class == "" {
		b.inlined[len(b.inlined)-1].Class = b.class.Original
	}
}

// addSpan joins s to the span before it where it can.
func (b *builder) addSpan(r *run, s span) {
	if len(b.spans)-b.start().spans > int(r.spans) {
		if last := &b.spans[len(b.spans)-1]; last.to+1 == s.from && last.source == s.source && last.origin == s.origin {
			last.to = s.to
			return
		}
	}
	b.spans = append(b.spans, s)
}

func (b *builder) startRun(outer frameID) {
	s, start := &b.stack, b.start()
	b.ownLines = b.open && b.runName == s.name
	b.endRun()
	b.open, b.runName, b.runProto, b.lastOuter = true, s.name, s.proto, outer
	b.frames[outer].renamedProto = b.frames[outer].Proto // until all classes are known
	b.runs = append(b.runs, run{
		name: b.word(s.name), proto: b.word(s.proto), outer: outer,
		entries: uint32(len(b.inner) - start.inner), spans: uint32(len(b.spans) - start.spans),
	})
}

func (b *builder) endRun() {
	if !b.open {
		return
	}
	r, start := &b.runs[len(b.runs)-1], b.start()
	r.deeper = uint32(len(b.inner) - start.inner)
	b.inner = append(b.inner, b.deeper...)
	r.endInner, r.endSpans = uint32(len(b.inner)-start.inner), uint32(len(b.spans)-start.spans)
	b.open, b.deeper = false, b.deeper[:0]
}

func (b *builder) word(text string) wordID {
	if text == "" {
		return 0
	}
	id, ok := b.wordIDs[text]
	if !ok {
		b.words = append(b.words, b.keep(text))
		id = wordID(len(b.words))
		b.wordIDs[text] = id
	}
	return id
}

func (b *builder) classDescriptor(javaName string) string {
	return dex.FromUTF8(b.text.Keep(appendClassDescriptor(b.text.Start(), javaName)))
}

// keep returns a lasting copy of text, in modified UTF-8.
func (b *builder) keep(text string) string {
	return dex.FromUTF8(b.text.Keep(append(b.text.Start(), text...)))
}

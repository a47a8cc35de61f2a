package r8map

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/dex"
)

// join makes one mapping of the blocks of a file, or returns its first error.
func join(name string, blocks []*block) (*Mapping, error) {
	var classes, frames, words int
	for _, b := range blocks {
		b.firstFrame, b.firstWord = frameID(frames), wordID(words)
		classes, frames, words = classes+len(b.classes), frames+len(b.frames), words+len(b.words)
	}
	m := &Mapping{
		classes:    make([]*Class, 0, classes),
		byResidual: make(map[string]*Class, classes),
		byOriginal: make(map[string]*Class, classes),
		frames:     pages.Make[frame](frames),
		words:      make([]string, 1+words),
	}
	parallel.Each(len(blocks), func(i int) { blocks[i].moveTo(m) })
	lines := 0
	for _, b := range blocks {
		for i := range b.classes {
			if reason := m.addClass(&b.classes[i]); reason != "" {
				return nil, &SyntaxError{name, lines + b.classLines[i], reason}
			}
		}
		if lines += b.lines; b.fault != "" {
			return nil, &SyntaxError{name, lines, b.fault}
		}
		// A block after the first starts with a class, so it can only change the format.
		format := cmp.Or(b.header.FormatVersion, m.header.FormatVersion)
		m.header = cmp.Or(m.header, b.header)
		m.header.FormatVersion = format
		m.inlined, m.retyped = append(m.inlined, b.inlined), append(m.retyped, b.retyped)
	}
	return m, nil
}

// moveTo copies the block's tables into those of m, and renumbers what refers to them.
func (b *block) moveTo(m *Mapping) {
	copy(m.frames[b.firstFrame:], b.frames)
	copy(m.words[1+b.firstWord:], b.words)
	b.frames, b.words = nil, nil
	for i := range b.classes {
		c := &b.classes[i]
		c.mapping = m
		for k := range c.runs {
			r := &c.runs[k]
			r.name += b.firstWord
			r.outer += b.firstFrame
			if r.proto != 0 {
				r.proto += b.firstWord
			}
		}
		for k := range c.inner {
			c.inner[k] += b.firstFrame
		}
		for k := range c.spans {
			c.spans[k].source += b.firstFrame
			c.spans[k].origin += b.firstFrame
		}
	}
}

// addClass returns why the class cannot be added, or "".
func (m *Mapping) addClass(c *Class) string {
	switch earlier := m.byResidual[c.Residual]; {
	case c.Removed():
		// Gradle appends the mapping of the desugared library, which numbers its
		// removed classes from 0 again.
		m.classes = append(m.classes, c)
	case earlier == nil:
		m.classes = append(m.classes, c)
		m.byResidual[c.Residual], m.byOriginal[c.Original] = c, c
	case earlier.Original == c.Original:
		earlier.extend(c)
	default:
		return fmt.Sprintf("%q is already the new name of %q; are two mappings joined in this file?", dex.DotName(c.Residual), dex.DotName(earlier.Original))
	}
	return ""
}

// extend adds a later mention of the same class.
func (c *Class) extend(more *Class) {
	for _, r := range more.runs {
		inner, spans := uint32(len(c.inner)), uint32(len(c.spans))
		r.entries, r.deeper, r.endInner = r.entries+inner, r.deeper+inner, r.endInner+inner
		r.spans, r.endSpans = r.spans+spans, r.endSpans+spans
		c.runs = append(c.runs, r)
	}
	c.inner, c.spans = append(c.inner, more.inner...), append(c.spans, more.spans...)
	c.FieldOrigins = append(c.FieldOrigins, more.FieldOrigins...)
	c.Synthesized, c.IDField = c.Synthesized || more.Synthesized, cmp.Or(c.IDField, more.IDField)
}

// link groups runs into methods. It needs the whole class table, because a
// residual proto that the file does not state follows from the renamed classes.
func (m *Mapping) link() {
	const least = 1000
	parallel.Runs(len(m.frames), least, func(start, end int) (_ struct{}) {
		for i := start; i < end; i++ {
			if f := &m.frames[i]; f.renamedProto != "" {
				f.renamedProto = mapTypes(f.Proto, m.ResidualClass)
			}
		}
		return
	})
	// From format 2.2 on, R8 states each proto that differs from the original.
	statesProtos := versionAtLeast(m.header.FormatVersion, 2, 2)
	parallel.Runs(len(m.classes), least, func(start, end int) (_ struct{}) {
		for _, c := range m.classes[start:end] {
			c.link(statesProtos)
		}
		return
	})
}

func (c *Class) link(statesProtos bool) {
	c.bySignature = make([]uint32, 0, len(c.runs))
	var name, proto string // of the method that the last run went to
	for i := range c.runs {
		r := &c.runs[i]
		ownName, ownProto := c.signature(r)
		// R8 leaves out a synthesized outermost frame where it can, so one method
		// may have several.
		r.continues = i > 0 && ownName == name && r.proto == 0 &&
			(ownProto == proto || statesProtos && ownProto != c.mapping.frames[r.outer].Proto)
		if !r.continues {
			name, proto = ownName, ownProto
			c.bySignature = append(c.bySignature, uint32(i))
		}
	}
	slices.SortStableFunc(c.bySignature, c.compareRuns)
	for i := 1; i < len(c.bySignature); i++ {
		if c.compareRuns(c.bySignature[i-1], c.bySignature[i]) == 0 {
			c.joinRepeats()
			break
		}
	}
	for _, first := range c.bySignature {
		e := c.entryAt(first)
		for i := e.first + 1; i < e.end && !c.runs[first].mixed; i++ {
			c.runs[first].mixed = c.original(&c.runs[i]) != e.Original()
		}
	}
}

func (c *Class) compareRuns(a, b uint32) int {
	name, proto := c.signature(&c.runs[b])
	return c.compareRun(a, name, proto)
}

func (c *Class) compareRun(i uint32, name, proto string) int {
	ownName, ownProto := c.signature(&c.runs[i])
	if order := strings.Compare(ownName, name); order != 0 {
		return order
	}
	return strings.Compare(ownProto, proto)
}

// joinRepeats moves the later mentions of each method up to its first one.
func (c *Class) joinRepeats() {
	repeats := make(map[uint32][]uint32) // by the first mention
	var first uint32
	for i, mention := range c.bySignature {
		if i == 0 || c.compareRuns(first, mention) != 0 {
			first = mention
		}
		repeats[first] = append(repeats[first], mention)
	}
	runs := make([]run, 0, len(c.runs))
	c.bySignature = c.bySignature[:0]
	for i := range uint32(len(c.runs)) {
		for k, mention := range repeats[i] {
			start := len(runs)
			runs = append(runs, c.runs[mention:c.entryAt(mention).end]...)
			if runs[start].continues = k > 0; k == 0 {
				c.bySignature = append(c.bySignature, uint32(start))
			}
		}
	}
	c.runs = runs
	slices.SortFunc(c.bySignature, c.compareRuns)
}

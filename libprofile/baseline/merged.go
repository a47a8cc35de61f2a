package baseline

import (
	"math"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A mergedClass is a class that R8 made out of several. Each instance keeps in a
// field the id of the class that it would have been, and the methods that several
// of those had switch on that id.
type mergedClass struct {
	parts       map[int32]*part // by id
	dispatches  map[*method]bool
	ids         map[*method]idSource // by constructor
	constructed map[string]bool      // the original classes whose constructor the mapping shows
}

// A part is one of the classes in a mergedClass.
type part struct {
	source     string    // its original name; "" for a lambda
	dispatches []*method // those with a case for it
	bodyless   []*method // those whose case shows no source method
}

// An idSource says where a constructor gets the id.
type idSource struct {
	argument int // in registers, after the receiver's 0; or 0 for the constant
	constant int32
}

// readMerged returns nil for a class without an id.
func (x *Index) readMerged(c *class, b *body) (*mergedClass, error) {
	if c.entry == nil || c.entry.IDField == "" {
		return nil, nil
	}
	merged := &mergedClass{map[int32]*part{}, map[*method]bool{}, map[*method]idSource{}, map[string]bool{}}
	for i := range c.methods {
		m := &c.methods[i]
		if err := b.read(m); err != nil {
			return nil, err
		}
		for origin := range m.origins {
			if origin.Name == "<init>" {
				merged.constructed[origin.Class] = true
			}
		}
		at := slices.IndexFunc(b.instructions, c.touchesID)
		switch {
		case at < 0:
		case b.instructions[at].Opcode == dex.OpIput:
			merged.readID(b, at)
		case m.isInstanceMethod():
			merged.readDispatch(x, b, at)
		}
	}
	return merged, nil
}

func (c *class) touchesID(in instruction) bool {
	file := c.in.file
	if in.Opcode != dex.OpIget && in.Opcode != dex.OpIput || int(in.Index) >= file.NumFields() {
		return false
	}
	field := file.Field(dex.FieldIndex(in.Index))
	return field.Class == c.Type && file.String(field.Name) == c.entry.IDField
}

// readID notes what a constructor stores with instruction number at.
func (c *mergedClass) readID(b *body, at int) {
	register := b.decode(at).A
	if argument := int(register) - (int(b.Registers) - int(b.Ins)); argument > 0 {
		c.ids[b.method] = idSource{argument: argument}
	} else if id, ok := b.constantBefore(at, register); ok {
		c.ids[b.method] = idSource{constant: id}
	}
}

// readDispatch reads the switch on the id that instruction number load fetches.
func (c *mergedClass) readDispatch(x *Index, b *body, load int) {
	at := slices.IndexFunc(b.instructions, func(in instruction) bool {
		return in.Opcode == dex.OpPackedSwitch || in.Opcode == dex.OpSparseSwitch || in.Opcode.Ref() == dex.RefMethod ||
			in.Opcode >= dex.OpIfEq && in.Opcode <= dex.OpIfLez
	})
	// A switch after other work is that of an inlined method.
	if at < load || b.instructions[at].Opcode != dex.OpPackedSwitch && b.instructions[at].Opcode != dex.OpSparseSwitch {
		return
	}
	in := b.decode(at)
	ids, offsets, err := b.Switch(in)
	if err != nil || len(ids) == 0 || in.A != b.decode(load).A {
		return
	}
	c.dispatches[b.method] = true
	// The last class has no key of its own.
	byDefault := int32(in.Width)
	ids, offsets = append(ids, ids[len(ids)-1]+1), append(offsets, byDefault)
	starts := slices.Compact(slices.Sorted(slices.Values(offsets)))
	cases := make([]dispatchCase, len(starts))
	for _, next := range b.instructions[at+1:] {
		if after, _ := slices.BinarySearch(starts, int32(next.PC-in.PC)+1); after > 0 {
			cases[after-1].add(x, b, next)
		}
	}
	for i, id := range ids {
		if isGap := i < len(ids)-1 && offsets[i] == byDefault; !isGap {
			k, _ := slices.BinarySearch(starts, offsets[i])
			c.addCase(b.method, id, cases[k])
		}
	}
}

func (c *mergedClass) addCase(dispatch *method, id int32, shown dispatchCase) {
	p := c.parts[id]
	if p == nil {
		p = new(part)
		c.parts[id] = p
		if id == 0 && !dispatch.owner.synthesized {
			p.source = dispatch.owner.name // which the others were merged into
		}
	}
	if p.source == "" {
		p.source = shown.source
	}
	if p.dispatches = append(p.dispatches, dispatch); shown == (dispatchCase{}) {
		p.bodyless = append(p.bodyless, dispatch)
	}
}

// A dispatchCase is what one case of a switch on the id shows of its class.
type dispatchCase struct {
	source  string
	hasBody bool // of a lambda
}

// add reads an instruction of the case, unless an earlier one has told enough.
func (d *dispatchCase) add(x *Index, b *body, in instruction) {
	if *d != (dispatchCase{}) {
		return
	}
	note := func(origin r8map.Method) {
		if isLambdaName(origin.Name) {
			d.hasBody = true
		} else if *d == (dispatchCase{}) && origin.Name == b.original().Name && (origin.Class == b.owner.name || !x.survives(origin.Class)) {
			d.source = origin.Class
		}
	}
	if s, ok := b.sourceAt(in.PC); ok {
		note(s.Origin)
	}
	// A case that is too long to inline calls the method that it stands for.
	if callee := x.callee(b.owner.in, in); callee != nil {
		if callee.owner == b.owner && callee.Access&dex.Private != 0 {
			for origin := range callee.origins {
				note(origin)
				break
			}
		}
		d.hasBody = d.hasBody || isLambdaName(callee.original().Name)
	}
}

const unknownID = math.MinInt32

// idPassedAt returns the id that instruction number at of b, a call to constructor,
// gives the new instance. c may be nil.
func (c *mergedClass) idPassedAt(b *body, at int, constructor *method) (id int32, takesID bool) {
	if c == nil {
		return unknownID, false
	}
	from, takesID := c.ids[constructor]
	if takesID && from.argument == 0 {
		return from.constant, true
	}
	if args := b.decode(at).Args; takesID && from.argument < len(args) {
		if id, known := b.constantBefore(at, args[from.argument]); known {
			return id, true
		}
	}
	return unknownID, takesID
}

// showsOneOtherClass reports whether m stands for a single method, which is not of
// the class that m's own is named after.
func (m *method) showsOneOtherClass() bool {
	origins := 0
	for origin := range m.origins {
		if origins++; origins > 1 || origin.Class == m.owner.name {
			return false
		}
	}
	return origins == 1
}

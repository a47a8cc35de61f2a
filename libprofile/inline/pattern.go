package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// isTrivial reports whether m has one of the shapes that Android 16 substitutes for a
// call before it looks at any limit: it returns nothing, a constant or an argument,
// it gets or sets a field of its receiver, or it is a plain constructor.
func isTrivial(m *Method) bool {
	g := m.flow()
	if g == nil || len(g.blocks) > 1 || !g.blocks[0].last().Opcode.Returns() {
		return false
	}
	code := g.blocks[0].code
	first, this := &code[0], m.code.Registers-m.code.Ins
	switch {
	case len(code) == 1:
		return true
	case m.Name == "<init>":
		_, ok := constructorStores(m, 0)
		return ok
	case len(code) > 2:
		return false
	case within(first.Opcode, dex.OpConst4, dex.OpConstHigh16):
		return code[1].A == first.A
	case m.is(dex.Static) || first.B != this:
		return false
	case getsInstanceField(first.Opcode):
		return code[1].Opcode != dex.OpReturnVoid && code[1].A == first.A
	}
	return putsInstanceField(first.Opcode)
}

// constructorStores counts the fields that a plain constructor sets to its arguments.
// Such a one is short, and apart from that only clears fields and passes its first
// arguments on to another plain constructor.
func constructorStores(m *Method, depth int) (stores int, plain bool) {
	const maxCodeUnits, maxStores = 16, 3
	if m != nil && m.Class.Descriptor == objectType {
		return 0, true
	}
	if m == nil || depth > maxSupertypes || m.code.Len() > maxCodeUnits || m.flow() == nil || len(m.flow().blocks) > 1 {
		return 0, false
	}
	this, chained := m.code.Registers-m.code.Ins, false
	var zeros []uint16
	for _, in := range m.flow().blocks[0].code {
		switch {
		case in.Opcode == dex.OpReturnVoid:
		case isConst(in.Opcode) && in.Literal == 0 && in.A != this:
			zeros = append(zeros, in.A, in.A+1)
			if in.Opcode < dex.OpConstWide16 {
				zeros = zeros[:len(zeros)-1]
			}
		case putsInstanceField(in.Opcode) && in.B == this && chained:
			if !slices.Contains(zeros, in.A) {
				stores++
			}
		case in.Opcode == dex.OpInvokeDirect && !chained:
			for i, r := range in.Args {
				if r != this+uint16(i) && !slices.Contains(zeros, r) {
					return 0, false
				}
			}
			inherited, ok := constructorStores(m.resolve(&in), depth+1)
			if stores, chained = stores+inherited, true; !ok {
				return 0, false
			}
		default:
			return 0, false
		}
	}
	return stores, stores <= maxStores
}

package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// HoistsChecks reports whether the compiler probably checks the array access at pc in
// advance, together with others. JIT code then deoptimizes where the access would throw.
func (m *Method) HoistsChecks(pc int) bool {
	g := m.flow()
	if g == nil {
		return false
	}
	at := g.blockAt(pc)
	if at == nil {
		return false
	}
	i := slices.IndexFunc(at.code, func(in dex.Instruction) bool { return in.PC == pc })
	return i >= 0 && accessesArray(at.code[i].Opcode) && (g.checkedBeforeLoop(at, i) || checkedWithNeighbours(at, i))
}

// checkedBeforeLoop is for instruction i of at. It takes a counted loop which only its
// header leaves, an access in every round, an array that stays the same, and an index
// that is fixed or follows the counter.
func (g *graph) checkedBeforeLoop(at *block, i int) bool {
	var l *loop
	for _, candidate := range g.findLoops() {
		if candidate.has[at.order] {
			l = candidate
		}
	}
	if l == nil || l.irreducible || !slices.Equal(g.exits(l), []*block{l.header}) ||
		at != l.header && g.leadingTo(l.latches, at)[l.header.order] {
		return false
	}
	v := variation{g: g, loop: l}
	access, test, end := &at.code[i], l.header.last(), len(l.header.code)-1
	counted := isIf(test.Opcode) && v.of(test.A, l.header, end) <= linear &&
		(test.Opcode >= dex.OpIfEqz || v.of(test.B, l.header, end) <= linear)
	return counted && v.of(access.B, at, i) == fixed && v.of(access.C, at, i) <= linear
}

// checkedWithNeighbours is for instruction i of b. It takes accesses to one array at two
// constant indexes, or at three constant distances from one index, within the block.
func checkedWithNeighbours(b *block, i int) bool {
	// A term is a constant plus the value that some instruction or register first gave, if any.
	type term struct {
		base   int
		offset int64
	}
	terms := map[uint16]term{}
	get := func(register uint16) term {
		if t, ok := terms[register]; ok {
			return t
		}
		return term{base: -1 - int(register)}
	}
	type group struct{ array, base int }
	var own group
	offsets := map[group]map[int64]bool{}
	for j, in := range b.code {
		if accessesArray(in.Opcode) {
			index := get(in.C)
			key := group{get(in.B).base, index.base}
			if offsets[key] == nil {
				offsets[key] = map[int64]bool{}
			}
			if offsets[key][index.offset] = true; j == i {
				own = key
			}
		}
		switch from := get(in.B); {
		case isConst(in.Opcode):
			terms[in.A] = term{offset: in.Literal}
		case isMove(in.Opcode):
			terms[in.A] = from
		case addsLiteral(in.Opcode):
			terms[in.A] = term{from.base, from.offset + in.Literal}
		case writesA(in.Opcode):
			terms[in.A] = term{base: 1 + j}
		}
	}
	n := len(offsets[own])
	return n >= 3 || n == 2 && own.base == 0
}

// change is how a register's value differs from one round of a loop to the next.
type change uint8

const (
	fixed change = iota
	linear
	irregular
)

type variation struct {
	g     *graph
	loop  *loop
	steps int
}

// of returns the change of a register before instruction i of b.
func (v *variation) of(register uint16, b *block, i int) change {
	const maxSteps = 32
	if v.steps++; v.steps > maxSteps {
		return irregular
	}
	for i--; i >= 0; i-- {
		if in := &b.code[i]; writesA(in.Opcode) && in.A == register {
			return v.ofResult(b, i)
		}
	}
	result := fixed
	for _, other := range v.g.blocks {
		for _, in := range other.code {
			if !v.loop.has[other.order] || !writesA(in.Opcode) || in.A != register {
				continue
			}
			if !addsLiteral(in.Opcode) || in.B != register || result != fixed {
				return irregular
			}
			result = linear
		}
	}
	return result
}

func (v *variation) ofResult(b *block, i int) change {
	switch in := &b.code[i]; {
	case isConst(in.Opcode):
		return fixed
	case isMove(in.Opcode), addsLiteral(in.Opcode), in.Opcode == dex.OpMulIntLit8:
		return v.of(in.B, b, i)
	case in.Opcode == dex.OpAddInt, in.Opcode == dex.OpSubInt:
		return max(v.of(in.B, b, i), v.of(in.C, b, i))
	case in.Opcode == dex.OpAddInt2addr, in.Opcode == dex.OpSubInt2addr:
		return max(v.of(in.A, b, i), v.of(in.B, b, i))
	case in.Opcode == dex.OpArrayLength, in.Opcode == dex.OpIget, in.Opcode == dex.OpIgetObject:
		if v.of(in.B, b, i) == fixed {
			return fixed
		}
	case in.Opcode == dex.OpSget, in.Opcode == dex.OpSgetObject:
		return fixed
	}
	return irregular
}

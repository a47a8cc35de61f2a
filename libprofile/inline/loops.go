package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

type loop struct {
	header      *block
	latches     []*block // those that go back to the header
	has         []bool   // by block.order
	irreducible bool     // it can be entered other than at its header
}

// findLoops returns the loops of g, each before those inside it.
func (g *graph) findLoops() []*loop {
	if g.loops != nil {
		return g.loops
	}
	g.loops = []*loop{}
	for _, header := range g.blocks {
		latches := slices.DeleteFunc(slices.Clone(header.from), func(b *block) bool { return b.order < header.order })
		if len(latches) > 0 {
			l := &loop{header: header, latches: latches}
			l.has = g.leadingTo(latches, header)
			l.irreducible = header.order > 0 && l.has[0]
			l.has[header.order] = true
			g.loops = append(g.loops, l)
		}
	}
	return g.loops
}

// leadingTo marks the blocks from which one of ends can be reached without passing avoid.
func (g *graph) leadingTo(ends []*block, avoid *block) []bool {
	marked := make([]bool, len(g.blocks))
	for stack := slices.Clone(ends); len(stack) > 0; {
		b := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; b != avoid && !marked[b.order] {
			marked[b.order] = true
			stack = append(stack, b.from...)
		}
	}
	return marked
}

// exits returns the blocks of l from which control can leave it.
func (g *graph) exits(l *loop) []*block {
	var exits []*block
	for _, b := range g.blocks {
		if l.has[b.order] && slices.ContainsFunc(slices.Concat(b.handlers, b.successors()), func(to *block) bool { return !l.has[to.order] }) {
			exits = append(exits, b)
		}
	}
	return exits
}

// CountsBackEdge reports whether compiled code of m counts the backward branch at pc.
// The interpreter counts them all, but compiled code counts rounds of loops, and a
// dexer also jumps back to rejoin code that it has moved out of line.
func (m *Method) CountsBackEdge(pc int) bool {
	g := m.flow()
	if g == nil {
		return true
	}
	at := g.blockAt(pc)
	for _, l := range g.findLoops() {
		for _, latch := range l.latches {
			// A loop that is tested at its bottom goes back somewhere other than to its header.
			rotated := latch.last().PC < l.header.code[0].PC
			if latch == at || rotated && at == l.header {
				return true
			}
		}
	}
	return false
}

func (g *graph) blockAt(pc int) *block {
	for _, b := range g.blocks {
		if b.code[0].PC <= pc && pc <= b.last().PC {
			return b
		}
	}
	return nil
}

// HoistsChecks reports whether the compiler probably moves the checks of the array
// access at pc out of its loop. JIT code then deoptimizes where the access would throw.
//
// That takes a counted loop which only its header leaves, an access in every round,
// an array that stays the same, and an index that is fixed or follows the counter.
func (m *Method) HoistsChecks(pc int) bool {
	g := m.flow()
	if g == nil {
		return false
	}
	at := g.blockAt(pc)
	if at == nil {
		return false
	}
	var l *loop
	for _, candidate := range g.findLoops() {
		if candidate.has[at.order] {
			l = candidate
		}
	}
	i := slices.IndexFunc(at.code, func(in dex.Instruction) bool { return in.PC == pc })
	if l == nil || l.irreducible || i < 0 || !accessesArray(at.code[i].Opcode) ||
		!slices.Equal(g.exits(l), []*block{l.header}) || at != l.header && g.leadingTo(l.latches, at)[l.header.order] {
		return false
	}
	v := variation{g: g, loop: l}
	access, test, end := &at.code[i], l.header.last(), len(l.header.code)-1
	counted := isIf(test.Opcode) && v.of(test.A, l.header, end) <= linear &&
		(test.Opcode >= dex.OpIfEqz || v.of(test.B, l.header, end) <= linear)
	return counted && v.of(access.B, at, i) == fixed && v.of(access.C, at, i) <= linear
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

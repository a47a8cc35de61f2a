package inline

import "slices"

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

package inline

import (
	"slices"
	"sort"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
)

// maxGraphSize bounds the edges of a method's graph, and its blocks times its
// registers. Nothing is inlined into a method above it.
const maxGraphSize = 1 << 18

// graph is a method's control flow.
type graph struct {
	blocks   []*block // those that can be reached, each before those that only it leads to
	hasTries bool
	loops    []*loop // nil until they are asked for
}

type block struct {
	code     []dex.Instruction
	next     *block   // where control falls through to, if it can
	targets  []*block // of its branch or switch
	keys     []int32
	handlers []*block
	from     []*block
	order    int // its index in graph.blocks
	visited  bool
}

func (b *block) last() *dex.Instruction { return &b.code[len(b.code)-1] }

func (b *block) inTry() bool { return len(b.handlers) > 0 }

// successors leaves out the handlers.
func (b *block) successors() []*block {
	if b.next == nil {
		return b.targets
	}
	return append(slices.Clip(b.targets), b.next)
}

// flow returns the graph of an app's method, or nil if no compiler would build one.
func (m *Method) flow() *graph {
	m = m.original
	if m.graph == nil && !m.malformed && !m.Class.Platform && m.code.Len() > 0 && m.code.Len() <= android.MaxCodeUnits {
		m.graph = buildGraph(m.File, m.code)
		m.malformed = m.graph == nil
	}
	return m.graph
}

func buildGraph(f *dex.File, code dex.Code) *graph {
	tries, err := f.Tries(code)
	if err != nil || code.Ins > code.Registers {
		return nil
	}
	blocks := splitBlocks(f, code, tries)
	if blocks == nil || len(blocks)*int(code.Registers) > maxGraphSize {
		return nil
	}
	g, edges := &graph{hasTries: len(tries) > 0}, 0
	at := func(pc int) *block {
		edges++
		if i, found := sort.Find(len(blocks), func(i int) int { return pc - blocks[i].code[0].PC }); found {
			return blocks[i]
		}
		return nil
	}
	var visit func(b *block) bool
	visit = func(b *block) bool {
		if b == nil || b.visited {
			return b != nil
		}
		b.visited = true
		last := b.last()
		keys, offsets, _ := code.Targets(*last) // splitBlocks has read them
		b.keys = keys
		for _, offset := range offsets {
			b.targets = append(b.targets, at(last.PC+int(offset)))
		}
		if last.Opcode.Continues() {
			if b.next = at(last.PC + last.Width); b.next == nil {
				return false
			}
		}
		if slices.ContainsFunc(b.code, func(in dex.Instruction) bool { return reachesHandler(in.Opcode) }) {
			for _, h := range dex.HandlersAt(tries, last.PC) {
				b.handlers = append(b.handlers, at(h.PC))
			}
		}
		for _, to := range slices.Concat(b.handlers, b.successors()) {
			if edges > maxGraphSize || !visit(to) {
				return false
			}
			to.from = append(to.from, b)
		}
		g.blocks = append(g.blocks, b)
		return true
	}
	if !visit(blocks[0]) {
		return nil
	}
	slices.Reverse(g.blocks)
	for i, b := range g.blocks {
		b.order = i
	}
	return g
}

// splitBlocks returns the blocks in order of pc, or nil if an instruction is malformed.
func splitBlocks(f *dex.File, code dex.Code, tries []dex.Try) []*block {
	starts, edges := map[int]bool{}, 0
	for _, try := range tries {
		starts[try.Start], starts[try.End] = true, true
		if edges += len(try.Handlers); edges > maxGraphSize {
			return nil
		}
		for _, h := range try.Handlers {
			starts[h.PC] = true
		}
	}
	var all []dex.Instruction
	for pc := 0; pc < code.Len(); {
		in, err := code.Instruction(pc)
		if err != nil || !f.Holds(in.Opcode.Ref(), in.Index) {
			return nil
		}
		_, offsets, err := code.Targets(in)
		if edges += len(offsets); err != nil || edges > maxGraphSize {
			return nil
		}
		for _, offset := range offsets {
			starts[pc+int(offset)] = true
		}
		if pc += in.Width; len(offsets) > 0 || !in.Opcode.Continues() {
			starts[pc] = true
		}
		all = append(all, in)
	}
	var blocks []*block
	for first, i := 0, 1; i <= len(all); i++ {
		if i == len(all) || starts[all[i].PC] {
			blocks, first = append(blocks, &block{code: all[first:i]}), i
		}
	}
	return blocks
}

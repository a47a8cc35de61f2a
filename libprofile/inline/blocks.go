package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// Block is a run of instructions that control enters only at the first.
type Block struct {
	Code []dex.Instruction
	Next []int // where control can go without an exception
}

// Blocks is a method's control flow, for those who must guess from a recording what
// the method did. The entry comes first, and only a loop leads to an earlier block.
type Blocks []Block

// Blocks returns nothing for a method that is malformed or too large to compile.
func (m *Method) Blocks() Blocks {
	g := m.flow()
	if g == nil {
		return nil
	}
	blocks := make(Blocks, len(g.blocks))
	for i, b := range g.blocks {
		blocks[i].Code = b.code
		for _, to := range b.successors() {
			blocks[i].Next = append(blocks[i].Next, to.order)
		}
	}
	return blocks
}

// Loops returns the loops of m, each as a mark for every one of its [Method.Blocks].
func (m *Method) Loops() (loops [][]bool) {
	if g := m.flow(); g != nil {
		for _, l := range g.findLoops() {
			loops = append(loops, l.has)
		}
	}
	return loops
}

// Evidence is what is known of a block.
type Evidence int8

// The kinds of evidence.
const (
	Unknown Evidence = iota
	Entered
	NeverFinished
)

// Certain marks the blocks that ran, if the method was called and returned without
// catching anything: those on every path to a return, or to a block that was entered.
// evidence is by block, and may be nil.
func (blocks Blocks) Certain(evidence []Evidence) []bool {
	if len(blocks) == 0 {
		return nil
	}
	exit := len(blocks)
	dominators := dominators(exit+1, func(b int) []int {
		if b == exit || evidence != nil && evidence[b] == NeverFinished {
			return nil
		}
		if op := blocks[b].Code[len(blocks[b].Code)-1].Opcode; op >= dex.OpReturnVoid && op <= dex.OpReturnObject {
			return []int{exit}
		}
		return blocks[b].Next
	})
	certain := make([]bool, exit+1)
	for last := range certain {
		if last == 0 || last == exit || evidence != nil && evidence[last] == Entered {
			for b := last; b >= 0 && !certain[b]; b = dominators[b] {
				certain[b] = true
			}
		}
	}
	return certain[:exit]
}

// dominators returns each node's immediate dominator in a graph that is entered at
// node 0. It is 0 for that node, and -1 for one that cannot be reached.
func dominators(n int, next func(int) []int) []int {
	var finished []int
	from, rank, visited := make([][]int, n), make([]int, n), make([]bool, n)
	var visit func(int)
	visit = func(node int) {
		visited[node] = true
		for _, to := range next(node) {
			if from[to] = append(from[to], node); !visited[to] {
				visit(to)
			}
		}
		rank[node], finished = len(finished), append(finished, node)
	}
	visit(0)
	result := slices.Repeat([]int{-1}, n)
	common := func(a, b int) int {
		for a != b {
			if rank[a] < rank[b] {
				a = result[a]
			} else {
				b = result[b]
			}
		}
		return a
	}
	result[0] = 0
	for changed := true; changed; {
		changed = false
		for _, node := range slices.Backward(finished[:len(finished)-1]) {
			best := -1
			for _, p := range from[node] {
				if result[p] >= 0 && best < 0 {
					best = p
				} else if result[p] >= 0 {
					best = common(p, best)
				}
			}
			changed, result[node] = changed || result[node] != best, best
		}
	}
	return result
}

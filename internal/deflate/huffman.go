package deflate

import "math/bits"

const maxCodeBits = 15

// A code is a canonical Huffman code over at most litLenSymbols symbols.
type code struct {
	symbols int // one more than the last symbol that has a word
	lengths [litLenSymbols]uint8
	words   [litLenSymbols]uint16 // first bit lowest, as they are written
}

func (c *code) put(w *bitWriter, symbol uint8) {
	w.put(uint64(c.words[symbol]), uint(c.lengths[symbol]))
}

// cost returns the bits that symbols with these counts take.
func (c *code) cost(counts []uint16) int {
	total := 0
	for symbol, n := range counts {
		total += int(n) * int(c.lengths[symbol])
	}
	return total
}

// assignWords derives the words from the lengths.
func (c *code) assignWords() {
	var perLength, next [maxCodeBits + 1]uint16
	for _, length := range c.lengths[:c.symbols] {
		perLength[length]++
	}
	for length := 1; length < maxCodeBits; length++ {
		next[length+1] = (next[length] + perLength[length]) << 1
	}
	for symbol, length := range c.lengths[:c.symbols] {
		c.words[symbol] = bits.Reverse16(next[length]) >> (16 - length)
		next[length]++
	}
}

// A subtree packs a weight, a height and a node number, from the top down. A
// leaf's number is its symbol.
type subtree uint64

func newSubtree(weight, height, node int) subtree {
	return subtree(weight)<<32 | subtree(height)<<16 | subtree(node)
}

func (s subtree) weight() int { return int(s >> 32) }
func (s subtree) height() int { return int(uint16(s >> 16)) }
func (s subtree) node() int   { return int(uint16(s)) }

// lighter orders by weight, then height. Node numbers break no ties.
func (s subtree) lighter(t subtree) bool { return s>>16 < t>>16 }

// A forest is a binary min-heap. Which of two equal subtrees comes out first
// shows in the output, so container/heap, which orders its moves differently,
// cannot stand in for it.
type forest []subtree

// sink moves the subtree at i down while a child is strictly lighter. Of two
// equal children, the right one rises.
func (f forest) sink(i int) {
	s := f[i]
	for child := 2*i + 1; child < len(f); i, child = child, 2*child+1 {
		if child+1 < len(f) && !f[child].lighter(f[child+1]) {
			child++
		}
		if !f[child].lighter(s) {
			break
		}
		f[i] = f[child]
	}
	f[i] = s
}

// plant appends a leaf for each symbol in use. A code gets at least two words,
// so it adds unused symbols if it must: the one after the last while that is at
// most 2, and otherwise 0.
func (f forest) plant(counts []uint16) (planted forest, symbols int) {
	for symbol, n := range counts {
		if n > 0 {
			f = append(f, newSubtree(int(n), 0, symbol))
			symbols = symbol + 1
		}
	}
	for len(f) < 2 {
		filler := 0
		if symbols <= 2 {
			filler = symbols
			symbols++
		}
		f = append(f, newSubtree(1, 0, filler))
	}
	for i := len(f)/2 - 1; i >= 0; i-- {
		f.sink(i)
	}
	return f, symbols
}

// fit makes c the code for these counts, with no word longer than limit.
func (c *code) fit(counts []uint16, limit uint8) {
	var leaves [litLenSymbols]subtree
	var f forest
	f, c.symbols = forest(leaves[:0]).plant(counts)

	// Join the two lightest until one tree is left. Inner node litLenSymbols+i
	// has the children joined[2*i] and joined[2*i+1].
	joined := make([]int, 0, 2*litLenSymbols)
	for len(f) > 1 {
		a := f[0]
		f[0], f = f[len(f)-1], f[:len(f)-1]
		f.sink(0)
		b := f[0]
		f[0] = newSubtree(a.weight()+b.weight(), max(a.height(), b.height())+1, litLenSymbols+len(joined)/2)
		f.sink(0)
		joined = append(joined, a.node(), b.node())
	}

	var depths [2 * litLenSymbols]uint8
	var perLength [maxCodeBits + 1]int
	excess := -1 << limit // how far the words overfill the code, in longest words
	for i := len(joined) - 1; i >= 0; i-- {
		node, depth := joined[i], min(depths[litLenSymbols+i/2]+1, limit)
		depths[node] = depth
		if node < litLenSymbols {
			perLength[depth]++
			excess += 1 << (limit - depth)
		}
	}
	copy(c.lengths[:], depths[:])
	if excess > 0 {
		c.relieve(joined, perLength[:limit+1], excess)
	}
	c.assignWords()
}

// relieve repairs a code that was overfilled by cutting its words to the limit.
// Each step pairs one word of the limit's length with the longest shorter word.
// The lengths are then dealt out again, longest first, in the order of joining.
func (c *code) relieve(joined, perLength []int, excess int) {
	limit := len(perLength) - 1
	for range excess {
		shorter := limit - 1
		for perLength[shorter] == 0 {
			shorter--
		}
		perLength[shorter]--
		perLength[limit]--
		perLength[shorter+1] += 2
	}
	length := limit
	for _, node := range joined {
		if node < litLenSymbols {
			for perLength[length] == 0 {
				length--
			}
			perLength[length]--
			c.lengths[node] = uint8(length)
		}
	}
}

// extend gives one length to all further symbols before end.
func (c *code) extend(end int, length uint8) {
	for ; c.symbols < end; c.symbols++ {
		c.lengths[c.symbols] = length
	}
}

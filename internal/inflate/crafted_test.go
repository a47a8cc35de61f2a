package inflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A craft is a stream built bit by bit, to hold what no compressor writes.
type craft struct {
	bytes []byte
	bits  int
}

// number writes the low n bits of value, lowest first.
func (c *craft) number(value, n int) *craft {
	for i := range n {
		if c.bits%8 == 0 {
			c.bytes = append(c.bytes, 0)
		}
		c.bytes[c.bits/8] |= byte(value>>i&1) << (c.bits % 8)
		c.bits++
	}
	return c
}

// symbol writes a symbol's word in the canonical code with these lengths.
func (c *craft) symbol(lengths []int, symbol int) *craft {
	word := 0
	for other, length := range lengths {
		if length > 0 && (length < lengths[symbol] || length == lengths[symbol] && other < symbol) {
			word += 1 << (lengths[symbol] - length)
		}
	}
	for i := lengths[symbol] - 1; i >= 0; i-- {
		c.number(word>>i, 1)
	}
	return c
}

// header starts a final dynamic block, up to where its code lengths begin.
func header(litLens, distances int, lengthCode []int) *craft {
	c := new(craft).number(1, 1).number(2, 2).number(litLens-257, 5).number(distances-1, 5).number(15, 4)
	for _, symbol := range lengthCodeOrder {
		c.number(lengthCode[symbol], 3)
	}
	return c
}

// anyLengthCode is a complete code that has every code-length symbol.
var anyLengthCode = slices.Concat(slices.Repeat([]int{4}, 13), slices.Repeat([]int{5}, 6))

// dynamic starts a final block with the given codes.
func dynamic(litLen, distance []int) *craft {
	c := header(len(litLen), len(distance), anyLengthCode)
	for _, length := range slices.Concat(litLen, distance) {
		c.symbol(anyLengthCode, length)
	}
	return c
}

var (
	fixedLitLen = slices.Concat(slices.Repeat([]int{8}, 144), slices.Repeat([]int{9}, 112),
		slices.Repeat([]int{7}, 24), slices.Repeat([]int{8}, 8))
	fixedDistance = slices.Repeat([]int{5}, 32)
)

// fixed starts a final fixed block with 300 literals.
func fixed() *craft {
	c := new(craft).number(1, 1).number(1, 2)
	for range 300 {
		c.symbol(fixedLitLen, 'a')
	}
	return c
}

func TestMalformedStreams(t *testing.T) {
	small := []int{'a': 1, 256: 2, 257: 2}
	fusing := []int{0: 2, 1: 2, 2: 2, 29: 2}
	for want, c := range map[string]*craft{
		"0x1: reserved block type 3":                                          new(craft).number(7, 3),
		"0x5: stored block's length 0x0001 does not match its complement":     new(craft).number(1, 8).number(1, 16).number(1, 16),
		"0x3: block has 287 literal/length and 1 distance codes":              header(287, 1, anyLengthCode),
		"0x3: block has 257 literal/length and 31 distance codes":             header(257, 31, anyLengthCode),
		"code-length code: more codes than their lengths allow":               header(257, 1, []int{1, 1, 18: 1}),
		"invalid code-length code":                                            header(257, 1, []int{18: 1}).number(1, 1),
		"the first code length repeats an earlier one":                        header(257, 1, anyLengthCode).symbol(anyLengthCode, 16),
		"a run of code lengths passes the last code":                          header(257, 1, []int{0: 1, 18: 1}).number(0xffff, 16),
		"block has no end-of-block code":                                      dynamic([]int{1, 1, 256: 0}, []int{1}),
		"literal/length code: more codes than their lengths allow":            dynamic([]int{1, 1, 256: 15}, []int{1}),
		"literal/length code: the lengths leave codes unassigned":             dynamic([]int{1, 256: 2}, []int{1}),
		"distance code: the lengths leave codes unassigned":                   dynamic(small, []int{2}),
		"0x12e: invalid literal/length code":                                  fixed().symbol(fixedLitLen, 286),
		"0x12e: invalid distance code":                                        fixed().symbol(fixedLitLen, 257).symbol(fixedDistance, 30),
		"0x12f: a match reaches 301 bytes back, but only 300 precede it":      fixed().symbol(fixedLitLen, 257).symbol(fixedDistance, 16).number(44, 7),
		"a match reaches 24577 bytes back, but only 1 precede it":             dynamic(small, fusing).symbol(small, 'a').symbol(small, 257).symbol(fusing, 29),
		"0x8c: invalid distance code" /* the block has no distance code */ :   dynamic(small, []int{0}).symbol(small, 'a').symbol(small, 257),
		"0x8d: invalid distance code" /* the other half of a lone code */ :    dynamic(small, []int{1}).number(0, 8).symbol(small, 257).number(1, 1),
		"0x8b: invalid literal/length code" /* likewise, with only an end */ : dynamic([]int{256: 1}, []int{0}).number(1, 1),
	} {
		// With room in both buffers, it is the bulk loops that meet the fault.
		src := append(c.bytes, make([]byte, 2*srcMargin)...)
		onEachPath(t, func(t *testing.T) {
			if err := Raw(make([]byte, 2*worthFusing), src); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
}

// randomCode returns the lengths of a complete code. The higher deep is, the
// more of its words are long.
func randomCode(r *rand.Rand, symbols, deep int) []int {
	lengths := []int{1, 1}
	for len(lengths) < symbols {
		i := r.IntN(len(lengths))
		if r.IntN(10) < deep {
			i = len(lengths) - 1
		}
		if lengths[i] < maxCodeBits {
			lengths[i]++
			lengths = append(lengths, lengths[i])
		}
	}
	r.Shuffle(symbols, func(i, j int) { lengths[i], lengths[j] = lengths[j], lengths[i] })
	return lengths
}

// randomBlock returns a stream that uses all the words of random codes, however
// long, and what the standard library makes of it.
func randomBlock(t *testing.T, r *rand.Rand, tokens int) (stream, data []byte) {
	t.Helper()
	litLen, distance := randomCode(r, usedLitLenSymbols, r.IntN(10)), randomCode(r, usedDistanceSymbols, r.IntN(10))
	c, size := dynamic(litLen, distance), 0
	for range tokens {
		lengthSymbol, distanceSymbol := 257+r.IntN(29), r.IntN(usedDistanceSymbols)
		length, far := meanings().litLen[lengthSymbol], meanings().distance[distanceSymbol]
		lengthExtra, farExtra := r.IntN(1<<length.width()), r.IntN(1<<far.width())
		if far.base()+farExtra > size || r.IntN(4) == 0 {
			c.symbol(litLen, r.IntN(256))
			size++
			continue
		}
		c.symbol(litLen, lengthSymbol).number(lengthExtra, int(length.width()))
		c.symbol(distance, distanceSymbol).number(farExtra, int(far.width()))
		size += length.base() + lengthExtra
	}
	c.symbol(litLen, endOfBlockSymbol)
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(c.bytes)))
	if err != nil {
		t.Fatal(err)
	}
	return c.bytes, data
}

func TestRandomCodes(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			stream, data := randomBlock(t, r, 2000)
			mustGive(t, Raw, stream, data)
		}
	})
}

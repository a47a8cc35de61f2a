// Package jmath does floating-point work as Java does where Go differs: printing,
// parsing and the elementary functions.
//
// Java promises results within one unit in the last place (ulp), and exact ones
// where they exist, such as pow(10, 15) and log10(1000). Package math is often further
// off, and differs between processors. The functions here work in about 100 bits and
// round once, so they all but always give the nearest double.
package jmath

import "math"

// extended is the sum of two doubles, where low is within half an ulp of high.
//
// The conversions to float64 below forbid the compiler to fuse a product into a sum.
type extended struct{ high, low float64 }

var (
	one    = extended{1, 0}
	ln2    = extended{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	log10e = extended{math.Log10E, math.Log10E - 0x1.bcb7b1526e50ep-2}
)

func exactly(x float64) extended { return extended{x, 0} }

// sum returns a + b without rounding.
func sum(a, b float64) extended {
	s := a + b
	fromB := s - a
	return extended{s, (a - (s - fromB)) + (b - fromB)}
}

// product returns a * b without rounding.
func product(a, b float64) extended {
	p := float64(a * b)
	return extended{p, math.FMA(a, b, -p)}
}

func (a extended) neg() extended { return extended{-a.high, -a.low} }

func (a extended) add(b extended) extended {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+(a.low+b.low))
}

func (a extended) sub(b extended) extended { return a.add(b.neg()) }

func (a extended) mul(b extended) extended {
	p := product(a.high, b.high)
	low := p.low + (float64(a.high*b.low) + float64(a.low*b.high))
	high := p.high + low
	return extended{high, low - (high - p.high)}
}

func (a extended) div(b extended) extended {
	q := a.high / b.high
	return sum(q, a.sub(b.mul(exactly(q))).high/b.high)
}

func (a extended) sqrt() extended {
	root := math.Sqrt(a.high)
	if root == 0 {
		return extended{}
	}
	return sum(root, a.sub(product(root, root)).high/(2*root))
}

func (a extended) scale(power int) extended {
	return extended{math.Ldexp(a.high, power), math.Ldexp(a.low, power)}
}

// inverseFactorials holds 1/n!.
var inverseFactorials = func() (table [24]extended) {
	table[0] = one
	for n := 1; n < len(table); n++ {
		table[n] = table[n-1].div(exactly(float64(n)))
	}
	return table
}()

// series sums x^k / (first + k*stride)! for k from 0. Only its leading terms need
// extended precision.
func series(x extended, first, stride int) extended {
	const preciseBelow = 8
	n := first + (len(inverseFactorials)-1-first)/stride*stride
	var tail float64
	for ; n >= preciseBelow; n -= stride {
		tail = math.FMA(tail, x.high, inverseFactorials[n].high)
	}
	total := exactly(tail)
	for ; n >= first; n -= stride {
		total = total.mul(x).add(inverseFactorials[n])
	}
	return total
}

// FMA32 returns x*y + z, rounded once.
func FMA32(x, y, z float32) float32 {
	s := sum(float64(float64(x)*float64(y)), float64(z))
	// Rounding to an odd double first keeps the second rounding from erring.
	if s.low != 0 && !math.IsNaN(s.low) && math.Float64bits(s.high)&1 == 0 {
		s.high = math.Nextafter(s.high, math.Copysign(math.Inf(1), s.low))
	}
	return float32(s.high)
}

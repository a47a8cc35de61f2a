package jmath

import (
	"math"
	"math/big"
	"sync"
)

// reductionBits of pi reduce the largest double and leave 200 to spare.
const reductionBits = 1280

// halfPi is computed by Machin's formula: pi/4 = 4 atan(1/5) - atan(1/239).
var halfPi = sync.OnceValue(func() *big.Float {
	arccot := func(factor, n int64) *big.Int {
		total, power := new(big.Int), new(big.Int).Lsh(big.NewInt(factor), reductionBits)
		power.Quo(power, big.NewInt(n))
		for k := int64(1); power.Sign() != 0; k += 2 {
			total.Add(total, new(big.Int).Quo(power, big.NewInt(k)))
			power.Quo(power, big.NewInt(-n*n))
		}
		return total
	}
	scaled := new(big.Float).SetInt(new(big.Int).Sub(arccot(8, 5), arccot(2, 239)))
	return scaled.SetMantExp(scaled, -reductionBits)
})

// The first three doubles of pi/2.
const (
	halfPi1 = 0x1.921fb54442d18p0
	halfPi2 = 0x1.1a62633145c07p-54
	halfPi3 = math.Pi/2 - halfPi1 - halfPi2
)

// reduce returns x as so many quarter turns, modulo 4, and a rest within ±pi/4.
func reduce(x float64) (quarters int, rest extended) {
	if math.Abs(x) < 0x1p30 {
		k := math.Round(x / halfPi1)
		return int(k) & 3, exactly(x).sub(product(k, halfPi1)).sub(product(k, halfPi2)).sub(product(k, halfPi3))
	}
	turns := new(big.Float).SetPrec(reductionBits).SetFloat64(x)
	turns.Quo(turns, halfPi())
	whole, _ := new(big.Float).Add(turns, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	turns.Sub(turns, new(big.Float).SetInt(whole)).Mul(turns, halfPi())
	rest.high, _ = turns.Float64()
	rest.low, _ = turns.Sub(turns, big.NewFloat(rest.high)).Float64()
	return int(whole.Bit(1)<<1 | whole.Bit(0)), rest
}

// sine returns the sine of so many quarter turns plus rest.
func sine(quarters int, rest extended) (s extended) {
	if minusSquare := rest.mul(rest).neg(); quarters&1 == 0 {
		s = rest.mul(series(minusSquare, 1, 2))
	} else {
		s = series(minusSquare, 0, 2)
	}
	if quarters&2 != 0 {
		return s.neg()
	}
	return s
}

func sinCos(x float64) (sin, cos extended) {
	quarters, rest := reduce(x)
	return sine(quarters, rest), sine(quarters+1, rest)
}

// isOrdinary excludes NaN, the infinities and what is next to zero.
func isOrdinary(x float64) bool { return math.Abs(x) > tiny && math.Abs(x) <= math.MaxFloat64 }

// Sin returns the sine.
func Sin(x float64) float64 {
	if !isOrdinary(x) {
		return math.Sin(x)
	}
	return sine(reduce(x)).high
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !isOrdinary(x) {
		return math.Cos(x)
	}
	quarters, rest := reduce(x)
	return sine(quarters+1, rest).high
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if !isOrdinary(x) {
		return math.Tan(x)
	}
	sin, cos := sinCos(x)
	return sin.div(cos).high
}

// angle corrects an estimate by how far (x, y) lies off its direction. The point is
// about 1 from the origin.
func angle(y, x extended) float64 {
	estimate := math.Atan2(y.high, x.high)
	if !isOrdinary(estimate) {
		return estimate
	}
	sin, cos := sinCos(estimate)
	return estimate + y.mul(cos).sub(x.mul(sin)).high/x.mul(cos).add(y.mul(sin)).high
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	larger := max(math.Abs(x), math.Abs(y))
	if !isPositiveFinite(larger) || x == 0 || y == 0 {
		return math.Atan2(y, x)
	}
	_, power := math.Frexp(larger)
	return angle(exactly(y).scale(-power), exactly(x).scale(-power))
}

// Atan returns the arc tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns the square root of 1 - x².
func otherLeg(x float64) extended { return sum(1, -x).mul(sum(1, x)).sqrt() }

// Asin returns the arc sine.
func Asin(x float64) float64 { return angle(exactly(x), otherLeg(x)) }

// Acos returns the arc cosine.
func Acos(x float64) float64 { return angle(otherLeg(x), exactly(x)) }

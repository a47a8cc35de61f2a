package jmath

import "math"

// tiny is where the functions that start out as the identity part from it.
const tiny = 0x1p-60

// expParts returns e^x as (1 + fraction) * 2^power. x is within ±800.
func expParts(x extended) (fraction extended, power int) {
	k := math.Round(x.high / math.Ln2)
	r := x.sub(ln2.mul(exactly(k)))
	return r.mul(series(r, 1, 1)), int(k)
}

func exp(x extended) float64 {
	if math.Abs(x.high) > 800 {
		return math.Exp(x.high)
	}
	fraction, power := expParts(x)
	return math.Ldexp(fraction.add(one).high, power)
}

func expm1(x float64) extended {
	fraction, power := expParts(exactly(x))
	if power == 0 {
		return fraction
	}
	return fraction.add(one).scale(power).sub(one)
}

// log1p improves an estimate by one step of Newton's method. x is within ±0.5.
func log1p(x extended) extended {
	estimate := math.Log1p(x.high)
	reached := expm1(estimate)
	return sum(estimate, x.sub(reached).high/(1+reached.high))
}

// log takes a positive finite number.
func log(x extended) extended {
	fraction, power := math.Frexp(x.high)
	if fraction < math.Sqrt2/2 {
		power--
	}
	return log1p(x.scale(-power).sub(one)).add(ln2.mul(exactly(float64(power))))
}

func isPositiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Exp returns e^x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return exp(exactly(x))
}

// Expm1 returns e^x - 1.
func Expm1(x float64) float64 {
	switch {
	case x > 100:
		return Exp(x)
	case math.Abs(x) > tiny && x > -100:
		return expm1(x).high
	}
	return math.Expm1(x)
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	return log(exactly(x)).high
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	return log(exactly(x)).mul(log10e).high
}

// Log1p returns the natural logarithm of 1 + x.
func Log1p(x float64) float64 {
	switch {
	case !isPositiveFinite(1+x) || math.Abs(x) < tiny:
		return math.Log1p(x)
	case math.Abs(x) < 0.25:
		return log1p(exactly(x)).high
	}
	return log(sum(1, x)).high
}

// Pow returns x^y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case math.Abs(x) == 1 && !isPositiveFinite(math.Abs(y)) && y != 0:
		return math.NaN() // C and Go say 1
	case !isPositiveFinite(math.Abs(x)) || !(math.Abs(y) < 0x1p70) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	}
	magnitude := exp(log(exactly(math.Abs(x))).mul(exactly(y)))
	if y > 0 && y <= 64 && y == math.Trunc(y) && magnitude > 0x1p-900 && magnitude < 0x1p900 {
		// A small whole power can fall exactly between two doubles, so multiply it out.
		power := one
		for range int(y) {
			power = power.mul(exactly(math.Abs(x)))
		}
		magnitude = power.high
	}
	if x < 0 && math.Mod(y, 2) != 0 {
		return -magnitude
	}
	return magnitude
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if !isPositiveFinite(math.Abs(x)) {
		return x
	}
	return math.Copysign(exp(log(exactly(math.Abs(x))).div(exactly(3))), x)
}

// Hypot returns the length of the vector (x, y).
func Hypot(x, y float64) float64 {
	larger := max(math.Abs(x), math.Abs(y))
	if !isPositiveFinite(larger) {
		return math.Hypot(x, y)
	}
	_, power := math.Frexp(larger)
	x, y = math.Ldexp(x, -power), math.Ldexp(y, -power)
	return math.Ldexp(product(x, x).add(product(y, y)).sqrt().high, power)
}

// Beyond ±oneSided, e^-|x| no longer shows in a hyperbolic function.
const oneSided = 40

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	switch magnitude := math.Abs(x); {
	case magnitude > oneSided:
		return math.Copysign(Cosh(x), x)
	case magnitude > tiny:
		return expm1(x).sub(expm1(-x)).high / 2
	}
	return x
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case !isPositiveFinite(x):
		return math.Cosh(x)
	case x > oneSided:
		return exp(exactly(x).sub(ln2))
	}
	return expm1(x).add(expm1(-x)).add(exactly(2)).high / 2
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	if magnitude := math.Abs(x); magnitude > tiny && magnitude < oneSided {
		grown := expm1(2 * x)
		return grown.div(grown.add(exactly(2))).high
	}
	return math.Tanh(x)
}

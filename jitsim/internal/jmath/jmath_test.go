package jmath

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestFormatReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		bits := random.Uint64()
		for size, x := range map[int]float64{64: math.Float64frombits(bits), 32: float64(math.Float32frombits(uint32(bits)))} {
			text := Format(x, size)
			if back, ok := Parse(text, size); !ok || back != x && !(math.IsNaN(x) && math.IsNaN(back)) {
				t.Fatalf("%x prints as %s, which reads as %x", x, text, back)
			}
		}
	}
}

func TestSpecialCases(t *testing.T) {
	nan, inf, minusZero := math.NaN(), math.Inf(1), math.Copysign(0, -1)
	for i, test := range [][2]float64{
		{Pow(1, nan), nan}, {Pow(-1, inf), nan}, {Pow(nan, 0), 1}, {Pow(-8, 1.0/3), nan}, {Pow(minusZero, -3), -inf},
		{Pow(2, 1024), inf}, {Pow(2, -1074), math.SmallestNonzeroFloat64}, {Pow(-1, 1e300), 1}, {Pow(0.5, 1e10), 0},
		{Exp(-inf), 0}, {Exp(710), inf}, {Exp(0), 1}, {Expm1(minusZero), minusZero}, {Expm1(-1000), -1},
		{Log(0), -inf}, {Log(-1), nan}, {Log(1), 0}, {Log1p(-1), -inf}, {Log(math.SmallestNonzeroFloat64), -1074 * math.Ln2},
		{Sin(minusZero), minusZero}, {Sin(inf), nan}, {Cos(0), 1}, {Sin(math.Pi), 1.2246467991473532e-16},
		{Asin(1), math.Pi / 2}, {Asin(minusZero), minusZero}, {Acos(1), 0}, {Acos(-1), math.Pi}, {Acos(2), nan},
		{Atan(inf), math.Pi / 2}, {Atan(minusZero), minusZero}, {Atan2(1, 1), math.Pi / 4}, {Atan2(-1e-300, -1e300), -math.Pi},
		{Sinh(-inf), -inf}, {Sinh(nan), nan}, {Cosh(0), 1}, {Tanh(-50), -1}, {Cbrt(minusZero), minusZero},
		{Hypot(inf, nan), inf}, {Hypot(3e300, 4e300), 5e300},
		// Rounding the exact sum to a double first would give 1.
		{float64(FMA32(0x1.001p-12, 0x1.ffe002p-13, 1)), 1 + 0x1p-23},
	} {
		if got, want := test[0], test[1]; math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(want)) {
			t.Errorf("case %d: got %v, want %v", i, got, want)
		}
	}
}

func TestExactResultsAreExact(t *testing.T) {
	for base := int64(-12); base <= 12; base++ {
		for power := int64(0); power <= 60; power++ {
			want, _ := new(big.Float).SetInt(new(big.Int).Exp(big.NewInt(base), big.NewInt(power), nil)).Float64()
			if got := Pow(float64(base), float64(power)); got != want {
				t.Errorf("Pow(%d, %d) = %v, want %v", base, power, got, want)
			}
			if base == 10 && power <= 22 && Log10(want) != float64(power) || power == 3 && Cbrt(want) != float64(base) {
				t.Errorf("%v does not lead back to %d and %d", want, base, power)
			}
		}
	}
}

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, pair := range map[string][2]func(float64) float64{
		"sin": {Sin, math.Sin}, "cos": {Cos, math.Cos}, "tan": {Tan, math.Tan}, "atan": {Atan, math.Atan},
		"asin": {Asin, math.Asin}, "acos": {Acos, math.Acos}, "exp": {Exp, math.Exp}, "expm1": {Expm1, math.Expm1},
		"log": {Log, math.Log}, "log1p": {Log1p, math.Log1p}, "log10": {Log10, math.Log10}, "cbrt": {Cbrt, math.Cbrt},
		"sinh": {Sinh, math.Sinh}, "cosh": {Cosh, math.Cosh}, "tanh": {Tanh, math.Tanh},
	} {
		for range 500 {
			x := math.Ldexp(random.NormFloat64(), random.IntN(80)-40)
			got, want := pair[0](x), pair[1](x)
			if math.IsNaN(got) != math.IsNaN(want) || got != want && math.Abs(got-want) > 1e-11*math.Abs(want) {
				t.Fatalf("%s(%v) = %v, want about %v", name, x, got, want)
			}
		}
	}
}

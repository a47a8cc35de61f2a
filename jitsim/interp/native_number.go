package interp

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/artprof/artprof/jitsim/internal/jmath"
)

// The bits of Java's NaNs. Go's has another payload.
const (
	floatNaN  = 0x7fc00000
	doubleNaN = 0x7ff8 << 48
)

func sameBits(_ *vm, a args) (value, error) { return value{bits: a[0].bits}, nil }

func parser(size int) native {
	return func(vm *vm, a args) (value, error) {
		vm.scan(a[0].ref.data)
		text := strings.TrimFunc(a[0].ref.text(), func(r rune) bool { return r <= ' ' })
		switch d, ok := jmath.Parse(text, size); {
		case text == "":
			return value{}, vm.throwf("NumberFormatException", "empty String")
		case !ok:
			return value{}, vm.throwf("NumberFormatException", "For input string: \"%s\"", text)
		case size == 32:
			return floatValue(float32(d)), nil
		default:
			return mathResult(d), nil
		}
	}
}

var floatNatives = natives{
	"floatToRawIntBits": sameBits,
	"intBitsToFloat":    sameBits,
	"parseFloat":        parser(32),
	"toString": func(vm *vm, a args) (value, error) {
		return asValue(vm.newText(jmath.Format(float64(a[0].float()), 32)))
	},
}

var doubleNatives = natives{
	"doubleToRawLongBits": sameBits,
	"longBitsToDouble":    sameBits,
	"parseDouble":         parser(64),
	"toString": func(vm *vm, a args) (value, error) {
		return asValue(vm.newText(jmath.Format(a[0].double(), 64)))
	},
}

var formatNatives = natives{
	"rounded": func(vm *vm, a args) (value, error) {
		precision := max(a.int(3), 0)
		if err := vm.charge(int64(precision)); err != nil {
			return value{}, err
		}
		return asValue(vm.newText(jmath.FormatRounded(a[0].double(), byte(a.int(2)), precision)))
	},
}

func ofBits[Result int | uint64](f func(uint64) Result) native {
	return func(_ *vm, a args) (value, error) { return value{bits: int64(f(uint64(a[0].bits)))}, nil }
}

// radixOrTen is the radix that toString uses.
func radixOrTen(radix int) int {
	if radix < 2 || radix > 36 {
		return 10
	}
	return radix
}

var longNatives = natives{
	"bitCount":              ofBits(bits.OnesCount64),
	"numberOfLeadingZeros":  ofBits(bits.LeadingZeros64),
	"numberOfTrailingZeros": ofBits(bits.TrailingZeros64),
	"reverse":               ofBits(bits.Reverse64),
	"reverseBytes":          ofBits(bits.ReverseBytes64),
	"divideUnsigned": func(vm *vm, a args) (value, error) {
		if a[2].bits == 0 {
			return value{}, vm.throwf("ArithmeticException", "divide by zero")
		}
		return value{bits: int64(uint64(a[0].bits) / uint64(a[2].bits))}, nil
	},
	"toString": func(vm *vm, a args) (value, error) {
		return asValue(vm.newText(strconv.FormatInt(a[0].bits, radixOrTen(a.int(2)))))
	},
	"toUnsignedString": func(vm *vm, a args) (value, error) {
		return asValue(vm.newText(strconv.FormatUint(uint64(a[0].bits), radixOrTen(a.int(2)))))
	},
	"parse": func(vm *vm, a args) (value, error) {
		return vm.parseInteger(a[0].ref, a.int(1), a.int(2), a.int(3) != 0)
	},
}

func (vm *vm) parseInteger(s *object, radix, size int, signed bool) (result value, err error) {
	switch {
	case s == nil:
		return value{}, vm.throwf("NumberFormatException", "s == null")
	case radix < 2:
		return value{}, vm.throwf("NumberFormatException", "radix %d less than Character.MIN_RADIX", radix)
	case radix > 36:
		return value{}, vm.throwf("NumberFormatException", "radix %d greater than Character.MAX_RADIX", radix)
	}
	vm.scan(s.data)
	ascii := strings.Map(func(r rune) rune {
		// Java reads one char at a time, so it knows no digit that takes two.
		if digit := digitValue(r, radix); digit >= 0 && r <= math.MaxUint16 {
			return rune("0123456789abcdefghijklmnopqrstuvwxyz"[digit])
		}
		return r
	}, s.text())
	if signed {
		result.bits, err = strconv.ParseInt(ascii, radix, size)
	} else {
		var u uint64
		u, err = strconv.ParseUint(strings.TrimPrefix(ascii, "+"), radix, size)
		result.bits = int64(u)
	}
	switch {
	case err == nil:
		return result, nil
	case radix == 10:
		return value{}, vm.throwf("NumberFormatException", "For input string: \"%s\"", s.text())
	}
	return value{}, vm.throwf("NumberFormatException", "For input string: \"%s\" under radix %d", s.text(), radix)
}

func mathResult(d float64) value {
	if math.IsNaN(d) {
		return value{bits: doubleNaN}
	}
	return doubleValue(d)
}

func unary(f func(float64) float64) native {
	return func(_ *vm, a args) (value, error) { return mathResult(f(a[0].double())), nil }
}

func binaryOp(f func(x, y float64) float64) native {
	return func(_ *vm, a args) (value, error) { return mathResult(f(a[0].double(), a[2].double())), nil }
}

var mathNatives = natives{
	"sqrt": unary(math.Sqrt), "floor": unary(math.Floor), "ceil": unary(math.Ceil), "rint": unary(math.RoundToEven),
	"cbrt": unary(jmath.Cbrt), "exp": unary(jmath.Exp), "expm1": unary(jmath.Expm1),
	"log": unary(jmath.Log), "log10": unary(jmath.Log10), "log1p": unary(jmath.Log1p),
	"sin": unary(jmath.Sin), "cos": unary(jmath.Cos), "tan": unary(jmath.Tan),
	"asin": unary(jmath.Asin), "acos": unary(jmath.Acos), "atan": unary(jmath.Atan),
	"sinh": unary(jmath.Sinh), "cosh": unary(jmath.Cosh), "tanh": unary(jmath.Tanh),
	"pow": binaryOp(jmath.Pow), "atan2": binaryOp(jmath.Atan2), "hypot": binaryOp(jmath.Hypot),
	"IEEEremainder": binaryOp(math.Remainder), "copySign": binaryOp(math.Copysign),
	// Unlike math.Min and math.Max, the built-in functions let NaN win over an infinity.
	"min": binaryOp(func(x, y float64) float64 { return min(x, y) }),
	"max": binaryOp(func(x, y float64) float64 { return max(x, y) }),
	"nextAfter": binaryOp(func(x, y float64) float64 {
		if x == y {
			return y // which may be the other zero
		}
		return math.Nextafter(x, y)
	}),
	"abs":   func(_ *vm, a args) (value, error) { return value{bits: a[0].bits & math.MaxInt64}, nil },
	"scalb": func(_ *vm, a args) (value, error) { return mathResult(math.Ldexp(a[0].double(), a.int(2))), nil },
	"fma(DDD)D": func(_ *vm, a args) (value, error) {
		return mathResult(math.FMA(a[0].double(), a[2].double(), a[4].double())), nil
	},
	"fma(FFF)F": func(_ *vm, a args) (value, error) {
		return floatValue(jmath.FMA32(a[0].float(), a[1].float(), a[2].float())), nil
	},
	"multiplyHigh": func(_ *vm, a args) (value, error) {
		x, y := a[0].bits, a[2].bits
		high, _ := bits.Mul64(uint64(x), uint64(y))
		return value{bits: int64(high) - x>>63&y - y>>63&x}, nil
	},
}

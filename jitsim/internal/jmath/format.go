package jmath

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// decimal is the number 0.digits times ten to the power point. Its digits neither
// start nor end with 0; zero has none.
type decimal struct {
	digits string
	point  int
}

func newDecimal(digits string, point int) decimal {
	return decimal{strings.TrimRight(digits, "0"), point}
}

// digitsOf returns the digits that ART and JDK 17 print for a positive finite number
// of the given size in bits. They always read back as the same number, but in three
// cases are not the shortest that do.
func digitsOf(x float64, size int) decimal {
	precision, minExponent := 53, -1074
	if size == 32 {
		precision, minExponent = 24, -149
	}
	fraction, exponent := math.Frexp(x)
	ulp := max(exponent-precision, minExponent) // as a power of two
	switch {
	case x < 1<<63 && x == math.Trunc(x):
		return integerDigits(uint64(x), ulp)
	case fraction == 0.5 || x >= 1<<63 || exponent-ulp < precision:
		return generateDigits(x, ulp-1-boolToInt(fraction == 0.5))
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, size), "e")
	point, _ := strconv.Atoi(power)
	return newDecimal(strings.Replace(mantissa, ".", "", 1), point+1)
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// integerDigits keeps each digit whose place is worth more than a fortieth of an ulp.
func integerDigits(n uint64, ulp int) decimal {
	unit, dropped := uint64(1), 0
	for ulp > 2 && unit*10 <= 1<<(ulp-2) {
		unit, dropped = unit*10, dropped+1
	}
	digits := strconv.FormatUint((n+unit/2)/unit, 10)
	return newDecimal(digits, len(digits)+dropped)
}

// generateDigits adds digits until the number that they spell, or the next above it,
// is closer to x than two to the power margin. Scientific notation gets at least two.
func generateDigits(x float64, margin int) decimal {
	exact := new(big.Rat).SetFloat64(x)
	tolerance, _ := new(big.Float).SetMantExp(big.NewFloat(1), margin).Rat(nil)
	_, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', 25, 64), "e")
	first, _ := strconv.Atoi(power)
	unit, _ := new(big.Rat).SetString("1e" + power)
	for count, ten := 1, big.NewRat(10, 1); ; count++ {
		scaled := new(big.Rat).Quo(exact, unit)
		whole := new(big.Int).Quo(scaled.Num(), scaled.Denom())
		below := new(big.Rat).Mul(unit, scaled.Sub(scaled, new(big.Rat).SetInt(whole)))
		above := new(big.Rat).Sub(unit, below)
		low, high := below.Cmp(tolerance) < 0, above.Cmp(tolerance) < 0
		if (low || high) && (count > 1 || first >= -3 && first < 8) {
			if order := below.Cmp(above); high && (!low || order > 0 || order == 0 && whole.Bit(0) == 1) {
				whole.Add(whole, big.NewInt(1))
			}
			digits := whole.String()
			return newDecimal(digits, first+1+len(digits)-count)
		}
		unit.Quo(unit, ten)
	}
}

// round keeps count digits, and rounds a half up.
func (d decimal) round(count int) decimal {
	switch {
	case count >= len(d.digits):
		return d
	case count < 0 || d.digits[count] < '5':
		return newDecimal(d.digits[:max(count, 0)], d.point)
	}
	kept := strings.TrimRight(d.digits[:count], "9")
	if kept == "" {
		return decimal{"1", d.point + 1}
	}
	return decimal{kept[:len(kept)-1] + string(kept[len(kept)-1]+1), d.point}
}

// fixed writes the number with so many digits after the point.
func (d decimal) fixed(places int) string {
	var b []byte
	for i := min(d.point-1, 0); i < d.point+places; i++ {
		if i == d.point {
			b = append(b, '.')
		}
		if i >= 0 && i < len(d.digits) {
			b = append(b, d.digits[i])
		} else {
			b = append(b, '0')
		}
	}
	return string(b)
}

// Format is Float.toString for size 32 and Double.toString for size 64.
func Format(x float64, size int) string {
	switch {
	case math.IsNaN(x):
		return "NaN"
	case math.Signbit(x):
		return "-" + Format(-x, size)
	case math.IsInf(x, 0):
		return "Infinity"
	case x == 0:
		return "0.0"
	}
	d := digitsOf(x, size)
	if d.point > -3 && d.point <= 7 {
		return d.fixed(max(len(d.digits)-d.point, 1))
	}
	return decimal{d.digits, 1}.fixed(max(len(d.digits)-1, 1)) + "E" + strconv.Itoa(d.point-1)
}

// FormatRounded writes the magnitude of a finite number as String.format does for the
// conversion 'e', 'f' or 'g'. Java rounds the printed digits and not the binary value,
// so 0.15 to one place is 0.2.
func FormatRounded(x float64, conversion byte, precision int) string {
	d := decimal{point: 1}
	if x = math.Abs(x); x > 0 && x <= math.MaxFloat64 {
		d = digitsOf(x, 64)
	}
	switch conversion {
	case 'f':
		return d.round(d.point + precision).fixed(precision)
	case 'g':
		precision = max(precision, 1)
		if d = d.round(precision); d.point > -4 && d.point <= precision {
			return d.fixed(precision - d.point)
		}
		precision--
	}
	d = d.round(precision + 1)
	sign, power := "e+", d.point-1
	if power < 0 {
		sign, power = "e-", -power
	}
	if power < 10 {
		sign += "0"
	}
	return decimal{d.digits, 1}.fixed(precision) + sign + strconv.Itoa(power)
}

var number = regexp.MustCompile(`^[+-]?(?:NaN|Infinity|(?i:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)p[+-]?\d+)[fFdD]?)$`)

// Parse is Float.parseFloat for size 32 and Double.parseDouble for size 64, on text
// that has been trimmed.
func Parse(text string, size int) (x float64, ok bool) {
	switch {
	case !number.MatchString(text):
		return 0, false
	case strings.HasSuffix(text, "NaN"):
		return math.NaN(), true
	}
	// The only error left is overflow, for which the result is the right infinity.
	x, _ = strconv.ParseFloat(strings.TrimRight(text, "fFdD"), size)
	return x, true
}

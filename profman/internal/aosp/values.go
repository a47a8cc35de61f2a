package aosp

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Each function here returns the setter for one kind of flag value. An error
// continues a sentence that starts with the value.

func on(to *bool) func(string) error {
	return func(string) error {
		*to = true
		return nil
	}
}

func text(to *string) func(string) error {
	return func(value string) error {
		*to = value
		return nil
	}
}

func oneOf[S ~string](value S, choices ...S) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("is not one of %s", choices)
	}
	return nil
}

func boolean(to *bool) func(string) error {
	return func(value string) error {
		*to = oneOf(value, "true", "1", "y", "yes", "on") == nil
		if !*to && oneOf(value, "false", "0", "n", "no", "off") != nil {
			return fmt.Errorf("is not true or false")
		}
		return nil
	}
}

// number reads decimal, in which leading zeros mean nothing, or hex after "0x".
func number[N int | uint64](to *N, most int64) func(string) error {
	return func(value string) error {
		digits, base := strings.TrimLeft(value, " \t\n\v\f\r"), 10
		if len(digits) > 2 && strings.EqualFold(digits[:2], "0x") && !strings.ContainsAny(digits, "+-") {
			digits, base = digits[2:], 16
		}
		n, err := strconv.ParseInt(digits, base, 64)
		if err != nil || n < 0 || n > most {
			return fmt.Errorf("is not a number from 0 to %d", most)
		}
		*to = N(n)
		return nil
	}
}

func descriptor(to *file) func(string) error {
	return func(value string) error {
		to.isFD = true
		return number(&to.fd, math.MaxInt32)(value)
	}
}

func addPath(to *[]file) func(string) error {
	return func(path string) error {
		*to = append(*to, file{path: path})
		return nil
	}
}

func addFD(to *[]file) func(string) error {
	return func(value string) error {
		*to = append(*to, file{})
		return descriptor(&(*to)[len(*to)-1])(value)
	}
}

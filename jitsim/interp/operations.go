package interp

import (
	"math"

	"github.com/artprof/artprof/libprofile/dex"
)

// The functions here are small enough to be inlined into execute.

// index returns an array index. A negative one becomes too large for any array.
func (v *value) index() uint64 { return uint64(uint32(v.bits)) }

// has reports whether o is an array of the given kind with an element at a byte offset.
func (o *object) has(kind storage, offset uint64) bool {
	return o != nil && o.holds == kind && offset < uint64(len(o.data))
}

func (o *object) hasRef(i uint64) bool {
	return o != nil && o.holds == storeRef && i < uint64(len(o.refs))
}

// compare returns -1, 0 or 1, or unordered if either operand is NaN.
func compare[T int64 | float32 | float64](a, b T, unordered int64) int64 {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	case a == b:
		return 0
	}
	return unordered
}

// toInt converts as Java does: it saturates, and NaN gives 0.
func toInt(d float64) int32 {
	switch {
	case d >= math.MaxInt32:
		return math.MaxInt32
	case d > math.MinInt32:
		return int32(d)
	case d < 0:
		return math.MinInt32
	}
	return 0
}

func toLong(d float64) int64 {
	switch {
	case d >= math.MaxInt64:
		return math.MaxInt64
	case d > math.MinInt64:
		return int64(d)
	case d < 0:
		return math.MinInt64
	}
	return 0
}

// caseOf returns the index of a switch's case for key. If there is none, the index is
// past the last case.
func (op *op) caseOf(key int32) uint {
	if op.code == dex.OpPackedSwitch {
		return uint(uint32(key - op.x))
	}
	keys := op.link.keys
	for low, high := 0, len(keys); low < high; {
		if middle := (low + high) >> 1; keys[middle] < key {
			low = middle + 1
		} else if high = middle; keys[middle] == key {
			return uint(middle)
		}
	}
	return math.MaxUint
}

// Package codecache models where compiled code is kept: ART's growing cache as
// of Android 11 and Android 16, and HotSpot's segmented or unsegmented one. It
// counts bytes, and leaves the choice of what to free to the cache's [Owner].
package codecache

// Sizes in bytes.
const (
	KiB = 1 << 10
	MiB = 1 << 20

	pageSize = 4 * KiB
	// Real addresses change from run to run; a fixed one keeps output repeatable.
	startAddress = 0x7F0000000000
)

// Kind says what a block holds.
type Kind uint8

// The kinds of block.
const (
	Profiled    Kind = iota // baseline code, and profiling records
	NonProfiled             // optimized and OSR code
)

// Block is one allocation.
type Block struct {
	Kind Kind
	Code int64 // bytes of machine code
	Data int64 // bytes of stack maps, roots or profiling record
	heap int   // where Allocate put it
}

// Owner knows which blocks are in use. Its methods release blocks with
// [Cache.Free].
type Owner interface {
	// Sweep frees the code that is neither a method's entry point nor on a stack.
	Sweep()
	// Poll starts watching which compiled methods are still called.
	Poll()
	// Evict frees the code that was not called since Poll, and the profiling
	// records of methods without code.
	Evict()
}

// Cache is a code cache policy.
type Cache interface {
	// Allocate finds room for b, collecting or growing as the policy allows, and
	// reports whether it did.
	Allocate(b *Block, owner Owner) bool
	// Free releases a block that Allocate accepted.
	Free(b *Block)
	// Retired says that code was just replaced or invalidated, and that Sweep
	// could now free up to the given number of bodies.
	Retired(bodies int, owner Owner)
	// Stats returns the cache's present state.
	Stats() Stats
	// Configuration returns the cache's sizes as HotSpot would report them.
	Configuration() Configuration
}

// Heap is the state of one address range of a cache.
type Heap struct {
	Name      string
	Start     uint64
	Reserved  int64
	Committed int64
	Used      int64
	Entries   int // bodies of compiled code
	FullCount int // allocations that failed
}

// Stats is the state of a cache.
type Stats struct {
	Heaps       []Heap // in address order
	Collections int
}

// Total adds up the heaps.
func (s Stats) Total() Heap {
	var sum Heap
	for _, h := range s.Heaps {
		sum.Reserved += h.Reserved
		sum.Committed += h.Committed
		sum.Used += h.Used
		sum.Entries += h.Entries
		sum.FullCount += h.FullCount
	}
	return sum
}

// Configuration has the fields of JFR's jdk.CodeCacheConfiguration event.
type Configuration struct {
	InitialSize        int64
	ReservedSize       int64
	NonNMethodSize     int64
	ProfiledSize       int64
	NonProfiledSize    int64
	ExpansionSize      int64
	MinBlockLength     int64
	StartAddress       uint64
	ReservedTopAddress uint64
}

// account adds b to the heap when sign is 1 and takes it out when sign is -1.
func (h *Heap) account(b *Block, bytes int64, sign int) {
	h.Used += int64(sign) * bytes
	if b.Code > 0 {
		h.Entries += sign
	}
}

func roundDown(n, unit int64) int64 { return n / unit * unit }
func roundUp(n, unit int64) int64   { return roundDown(n+unit-1, unit) }

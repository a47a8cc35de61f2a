package codecache

import "fmt"

const (
	artInitial     = 64 * KiB
	artMaximum     = 64 * MiB
	artLargest     = 1024 * MiB
	artGranularity = 2 * pageSize // a page of code and a page of data
	// Below this capacity Android 11 never evicts.
	alwaysPartialBelow = 256 * KiB
	// Android 16 sweeps once this many bodies may be garbage.
	sweepAtBodies = 1000
)

// artSpace is the capacity that both of ART's policies manage: half for code,
// half for data.
type artSpace struct {
	heap        Heap
	initial     int64
	code, data  int64
	collections int
}

func newARTSpace(maximum int64) (artSpace, error) {
	if maximum == 0 {
		maximum = artMaximum
	}
	if maximum < artGranularity || maximum > artLargest {
		return artSpace{}, fmt.Errorf("ART's code cache takes from 8k to 1g, not %d bytes", maximum)
	}
	maximum = roundDown(maximum, artGranularity)
	initial := min(artInitial, maximum)
	return artSpace{initial: initial, heap: Heap{Name: UnsegmentedHeap, Start: startAddress, Reserved: maximum, Committed: initial}}, nil
}

func (s *artSpace) take(b *Block) bool {
	half := s.heap.Committed / 2
	if s.code+b.Code > half || s.data+b.Data > half {
		return false
	}
	s.code += b.Code
	s.data += b.Data
	s.heap.account(b, b.Code+b.Data, 1)
	return true
}

func (s *artSpace) Free(b *Block) {
	s.code -= b.Code
	s.data -= b.Data
	s.heap.account(b, b.Code+b.Data, -1)
}

func (s *artSpace) atMaximum() bool { return s.heap.Committed == s.heap.Reserved }

func (s *artSpace) grow() {
	s.heap.Committed = min(s.heap.Committed+min(s.heap.Committed, MiB), s.heap.Reserved)
}

func (s *artSpace) Stats() Stats { return Stats{Heaps: []Heap{s.heap}, Collections: s.collections} }

// Configuration presents the cache as one unsegmented heap whose expansion size
// is the first growth step.
func (s *artSpace) Configuration() Configuration {
	return Configuration{
		InitialSize:        s.initial,
		ReservedSize:       s.heap.Reserved,
		ExpansionSize:      s.initial,
		MinBlockLength:     1,
		StartAddress:       startAddress,
		ReservedTopAddress: startAddress + uint64(s.heap.Reserved),
	}
}

// ART11 is Android 11's cache. A failed allocation causes one collection and one
// retry. Partial collections grow the cache and full ones evict cold code.
type ART11 struct {
	artSpace
	// NoCollection makes the cache only grow, as it does under method tracing.
	NoCollection   bool
	lastWasPartial bool
}

// NewART11 returns an empty cache that may grow to maximum bytes, or to 64 MiB
// if that is 0.
func NewART11(maximum int64) (*ART11, error) {
	space, err := newARTSpace(maximum)
	return &ART11{artSpace: space}, err
}

// Allocate implements [Cache].
func (c *ART11) Allocate(b *Block, owner Owner) bool {
	if c.take(b) {
		return true
	}
	c.collect(owner)
	if c.take(b) {
		return true
	}
	c.heap.FullCount++
	return false
}

func (c *ART11) nextIsFull() bool {
	return c.atMaximum() || c.heap.Committed >= alwaysPartialBelow && c.lastWasPartial
}

func (c *ART11) collect(owner Owner) {
	if c.NoCollection {
		c.grow()
		return
	}
	c.collections++
	full := c.nextIsFull()
	if full {
		owner.Evict()
	} else {
		c.grow()
	}
	owner.Sweep()
	c.lastWasPartial = !full
	if c.nextIsFull() {
		owner.Poll()
	}
}

// Retired implements [Cache]. Dead code waits for the next collection.
func (*ART11) Retired(int, Owner) {}

// ART16 is Android 16's cache. It grows until a request fits and never evicts
// cold code.
type ART16 struct{ artSpace }

// NewART16 returns an empty cache that may grow to maximum bytes, or to 64 MiB
// if that is 0.
func NewART16(maximum int64) (*ART16, error) {
	space, err := newARTSpace(maximum)
	return &ART16{space}, err
}

// Allocate implements [Cache].
func (c *ART16) Allocate(b *Block, _ Owner) bool {
	for !c.take(b) {
		if c.atMaximum() {
			c.heap.FullCount++
			return false
		}
		c.grow()
	}
	return true
}

// Retired implements [Cache].
func (c *ART16) Retired(bodies int, owner Owner) {
	if bodies >= sweepAtBodies {
		c.collections++
		owner.Sweep()
	}
}

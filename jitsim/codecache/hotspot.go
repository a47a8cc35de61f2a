package codecache

import (
	"cmp"
	"fmt"
)

// The heaps, by the names that HotSpot gives them.
const (
	UnsegmentedHeap = "CodeCache"
	ProfiledHeap    = "CodeHeap 'profiled nmethods'"
	NonNMethodHeap  = "CodeHeap 'non-nmethods'"
	NonProfiledHeap = "CodeHeap 'non-profiled nmethods'"
)

// OpenJDK 17's defaults on Linux x86-64.
const (
	hotSpotInitial     = 2555904
	hotSpotExpansion   = 64 * KiB
	hotSpotLargest     = 2048 * MiB
	tieredReserved     = 240 * MiB
	untieredReserved   = 48 * MiB
	nonNMethodBase     = 5 * MiB
	c1Buffer, c2Buffer = 576716, 6592 // per compiler thread
	segmentSize        = 128
	minBlockSegments   = 6
)

// Segmentation is the state of -XX:SegmentedCodeCache.
type Segmentation uint8

// By default the cache is segmented if both compilers run and it has 240 MiB.
const (
	DefaultSegmentation Segmentation = iota
	Segmented
	Unsegmented
)

// Compilers says which of HotSpot's compilers run.
type Compilers uint8

// The choices of compilers.
const (
	Tiered Compilers = iota
	C1Only           // -XX:TieredStopAtLevel=1
	C2Only           // -XX:-TieredCompilation
)

// HotSpotOptions mirrors the JVM's flags. A zero field means that flag's default.
type HotSpotOptions struct {
	Segmentation    Segmentation
	Compilers       Compilers
	CompilerThreads int64 // CICompilerCount; 2 by default
	Reserved        int64 // ReservedCodeCacheSize
	NonNMethod      int64 // NonNMethodCodeHeapSize
	Profiled        int64 // ProfiledCodeHeapSize
	NonProfiled     int64 // NonProfiledCodeHeapSize
}

// HotSpot is a cache sized as OpenJDK 17 sizes its own. Code goes to the heap
// for its kind, or to the other method heap when that one is full.
type HotSpot struct {
	config      Configuration
	heaps       []Heap
	choices     [2][]int // by Kind, the heaps to try
	collections int
}

// NewHotSpot returns an empty cache, or an error if the JVM would refuse to start.
func NewHotSpot(o HotSpotOptions) (*HotSpot, error) {
	reserved := cmp.Or(o.Reserved, untieredReserved)
	if o.Compilers == Tiered {
		reserved = cmp.Or(o.Reserved, tieredReserved)
	}
	if reserved < hotSpotInitial || reserved > hotSpotLargest {
		return nil, fmt.Errorf("HotSpot's code cache takes from 2496k to 2g, not %d bytes", reserved)
	}
	span := roundUp(reserved, pageSize)
	c := &HotSpot{config: Configuration{
		InitialSize:        hotSpotInitial,
		ReservedSize:       reserved,
		ExpansionSize:      hotSpotExpansion,
		MinBlockLength:     minBlockSegments,
		StartAddress:       startAddress,
		ReservedTopAddress: startAddress + uint64(span),
	}}
	segmentedByDefault := o.Compilers == Tiered && reserved >= tieredReserved
	if o.Segmentation == Unsegmented || o.Segmentation == DefaultSegmentation && !segmentedByDefault {
		// The JVM reports this flag's value although no such heap exists.
		c.config.NonNMethodSize = cmp.Or(o.NonNMethod, nonNMethodBase)
		c.addHeap(UnsegmentedHeap, span)
		c.choices = [2][]int{{0}, {0}}
		return c, nil
	}
	if err := c.config.divide(o); err != nil {
		return nil, err
	}
	profiled, nonNMethod := roundDown(c.config.ProfiledSize, pageSize), roundUp(c.config.NonNMethodSize, pageSize)
	c.addHeap(ProfiledHeap, profiled)
	c.addHeap(NonNMethodHeap, nonNMethod)
	c.addHeap(NonProfiledHeap, span-profiled-nonNMethod)
	c.choices = [2][]int{Profiled: {0, 2}, NonProfiled: {2, 0}}
	return c, nil
}

// divide shares the reserved size among the three heaps.
func (c *Configuration) divide(o HotSpotOptions) error {
	threads := cmp.Or(o.CompilerThreads, 2)
	c1 := [...]int64{Tiered: max(1, threads/3), C1Only: threads, C2Only: 0}[o.Compilers]
	c.NonNMethodSize = cmp.Or(o.NonNMethod, nonNMethodBase+c1*c1Buffer+(threads-c1)*c2Buffer)
	switch {
	case o.NonNMethod != 0:
	case o.Profiled != 0 && o.NonProfiled != 0:
		c.NonNMethodSize = c.ReservedSize - o.Profiled - o.NonProfiled
	default:
		c.NonNMethodSize = min(c.NonNMethodSize, c.ReservedSize-2*pageSize)
	}
	rest := c.ReservedSize - c.NonNMethodSize
	c.ProfiledSize = cmp.Or(o.Profiled, rest-cmp.Or(o.NonProfiled, rest-rest/2))
	c.NonProfiledSize = cmp.Or(o.NonProfiled, rest-c.ProfiledSize)
	if min(c.NonNMethodSize, c.ProfiledSize, c.NonProfiledSize) < pageSize || c.ProfiledSize+c.NonProfiledSize != rest {
		return fmt.Errorf("the code heap sizes do not add up to the reserved %d bytes", c.ReservedSize)
	}
	if o.Compilers != Tiered {
		c.ProfiledSize, c.NonProfiledSize = 0, rest
	}
	return nil
}

func (c *HotSpot) addHeap(name string, size int64) {
	start := uint64(startAddress + c.Stats().Total().Reserved)
	c.heaps = append(c.heaps, Heap{Name: name, Start: start, Reserved: size, Committed: min(size, hotSpotInitial)})
}

// hotSpotBytes is the room that b takes. HotSpot keeps profiling records outside
// the code cache.
func hotSpotBytes(b *Block) int64 {
	if b.Code == 0 {
		return 0
	}
	return max(roundUp(b.Code+b.Data, segmentSize), minBlockSegments*segmentSize)
}

func (c *HotSpot) take(b *Block) bool {
	bytes := hotSpotBytes(b)
	for _, i := range c.choices[b.Kind] {
		if h := &c.heaps[i]; h.Used+bytes <= h.Reserved {
			b.heap = i
			h.account(b, bytes, 1)
			h.Committed = min(max(h.Committed, roundUp(h.Used, hotSpotExpansion)), h.Reserved)
			return true
		}
	}
	return false
}

// Allocate implements [Cache]. A full cache is swept once before it refuses.
func (c *HotSpot) Allocate(b *Block, owner Owner) bool {
	if c.take(b) {
		return true
	}
	c.collections++
	owner.Sweep()
	if c.take(b) {
		return true
	}
	c.heaps[c.choices[b.Kind][0]].FullCount++
	return false
}

// Free implements [Cache].
func (c *HotSpot) Free(b *Block) { c.heaps[b.heap].account(b, hotSpotBytes(b), -1) }

// Retired implements [Cache]. Dead code stays until room runs out.
func (*HotSpot) Retired(int, Owner) {}

// Stats implements [Cache].
func (c *HotSpot) Stats() Stats {
	return Stats{Heaps: append([]Heap(nil), c.heaps...), Collections: c.collections}
}

// Configuration implements [Cache].
func (c *HotSpot) Configuration() Configuration { return c.config }

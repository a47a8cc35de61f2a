package codecache

import (
	"slices"
	"testing"
)

// script is an owner that frees nothing and notes what it was asked to do.
type script struct{ calls string }

func (s *script) Sweep() { s.calls += "S" }
func (s *script) Poll()  { s.calls += "P" }
func (s *script) Evict() { s.calls += "E" }

func hotSpot(t *testing.T, o HotSpotOptions) *HotSpot {
	t.Helper()
	c, err := NewHotSpot(o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The sizes were measured on OpenJDK 17.0.15 for Linux x86-64.
func TestHotSpotSizes(t *testing.T) {
	type options = HotSpotOptions
	for _, test := range []struct {
		options options
		want    [4]int64 // reserved, non-nmethod, profiled, non-profiled
	}{
		{options{}, [4]int64{251658240, 5826188, 122916026, 122916026}},
		{options{Segmentation: Segmented}, [4]int64{251658240, 5826188, 122916026, 122916026}},
		{options{Segmentation: Unsegmented}, [4]int64{251658240, 5242880, 0, 0}},
		{options{Segmentation: Segmented, Reserved: 64 * MiB}, [4]int64{67108864, 5826188, 30641338, 30641338}},
		{options{Segmentation: Unsegmented, Reserved: 64 * MiB}, [4]int64{67108864, 5242880, 0, 0}},
		{options{Reserved: 239 * MiB}, [4]int64{250609664, 5242880, 0, 0}},
		{options{Reserved: 512 * MiB}, [4]int64{536870912, 5826188, 265522362, 265522362}},
		{options{Segmentation: Unsegmented, Reserved: 512 * MiB}, [4]int64{536870912, 5242880, 0, 0}},
		{options{Segmentation: Segmented, Reserved: 50000001}, [4]int64{50000001, 5826188, 22086906, 22086907}},
		{options{Compilers: C2Only}, [4]int64{50331648, 5242880, 0, 0}},
		{options{Compilers: C2Only, Segmentation: Segmented}, [4]int64{50331648, 5256064, 0, 45075584}},
		{options{Compilers: C1Only, Segmentation: Segmented}, [4]int64{50331648, 6396312, 0, 43935336}},
		{options{CompilerThreads: 4}, [4]int64{251658240, 5839372, 122909434, 122909434}},
		{options{CompilerThreads: 12}, [4]int64{251658240, 7602480, 122027880, 122027880}},
		{options{Profiled: 50 * MiB}, [4]int64{251658240, 5826188, 52428800, 193403252}},
		{options{NonNMethod: 8 * MiB}, [4]int64{251658240, 8388608, 121634816, 121634816}},
		{options{Segmentation: Segmented, Reserved: 5 * MiB}, [4]int64{5242880, 5234688, 4096, 4096}},
	} {
		c := hotSpot(t, test.options).Configuration()
		got := [4]int64{c.ReservedSize, c.NonNMethodSize, c.ProfiledSize, c.NonProfiledSize}
		if got != test.want || c.InitialSize != 2555904 || c.ExpansionSize != 65536 || c.MinBlockLength != 6 {
			t.Errorf("%+v: got %+v, want sizes %v", test.options, c, test.want)
		}
		if span := int64(c.ReservedTopAddress - c.StartAddress); span%4096 != 0 || span < c.ReservedSize || span >= c.ReservedSize+4096 {
			t.Errorf("%+v: the addresses span %d bytes", test.options, span)
		}
	}
}

func TestHotSpotHeapsArePageAligned(t *testing.T) {
	heaps := hotSpot(t, HotSpotOptions{}).Stats().Heaps
	want := []Heap{
		{Name: ProfiledHeap, Start: startAddress, Reserved: 122912768, Committed: 2555904},
		{Name: NonNMethodHeap, Start: startAddress + 122912768, Reserved: 5828608, Committed: 2555904},
		{Name: NonProfiledHeap, Start: startAddress + 122912768 + 5828608, Reserved: 122916864, Committed: 2555904},
	}
	if !slices.Equal(heaps, want) {
		t.Errorf("got %+v, want %+v", heaps, want)
	}
}

func TestEveryPolicyHasASoundConfiguration(t *testing.T) {
	const reserved = 64 * MiB
	art11, _ := NewART11(reserved)
	art16, _ := NewART16(reserved)
	for _, cache := range []Cache{
		art11, art16,
		hotSpot(t, HotSpotOptions{Segmentation: Segmented, Reserved: reserved}),
		hotSpot(t, HotSpotOptions{Segmentation: Unsegmented, Reserved: reserved}),
	} {
		c := cache.Configuration()
		if c.InitialSize <= 1024 || c.ReservedSize != reserved || max(c.NonNMethodSize, c.ProfiledSize, c.NonProfiledSize) > reserved ||
			c.ExpansionSize < 1024 || c.MinBlockLength < 1 || c.StartAddress == 0 || c.ReservedTopAddress == 0 {
			t.Errorf("%T: %+v", cache, c)
		}
	}
}

func TestRefusedSizes(t *testing.T) {
	for _, o := range []HotSpotOptions{
		{Reserved: 2049 * MiB},
		{Reserved: 2 * MiB},
		{Reserved: 240 * MiB, NonNMethod: 8 * MiB, Profiled: 50 * MiB, NonProfiled: 50 * MiB},
		{Profiled: 240 * MiB},
	} {
		if _, err := NewHotSpot(o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	if _, err := NewART16(4 * KiB); err == nil {
		t.Error("ART accepted a single page")
	}
}

func TestHotSpotSpillsThenFills(t *testing.T) {
	c := hotSpot(t, HotSpotOptions{Segmentation: Segmented, Reserved: 5 * MiB})
	var owner script
	blocks := [3]Block{{Kind: Profiled, Code: 4000}, {Kind: Profiled, Code: 4000}, {Kind: Profiled, Code: 1}}
	for i, want := range []bool{true, true, false} {
		if got := c.Allocate(&blocks[i], &owner); got != want {
			t.Errorf("allocation %d: %v", i, got)
		}
	}
	if h := c.Stats().Heaps; h[0].Used != 4096 || h[2].Used != 4096 || h[0].FullCount != 1 || owner.calls != "S" {
		t.Errorf("heaps %+v after %q", h, owner.calls)
	}
	c.Free(&blocks[1])
	if !c.Allocate(&blocks[2], &owner) || c.Stats().Heaps[2].Used != 6*128 {
		t.Errorf("a tiny block should take six segments of the freed heap: %+v", c.Stats())
	}
}

func TestART11AlternatesCollections(t *testing.T) {
	c, _ := NewART11(0)
	var capacities []int64
	var kinds []string
	for range 10 {
		var owner script
		c.Allocate(&Block{Data: 40 * MiB}, &owner)
		capacities, kinds = append(capacities, c.Stats().Total().Committed/KiB), append(kinds, owner.calls)
	}
	if want := []int64{128, 256, 256, 512, 512, 1024, 1024, 2048, 2048, 3072}; !slices.Equal(capacities, want) {
		t.Errorf("capacities = %v, want %v", capacities, want)
	}
	if want := []string{"S", "SP", "ES", "SP", "ES", "SP", "ES", "SP", "ES", "SP"}; !slices.Equal(kinds, want) {
		t.Errorf("collections = %v, want %v", kinds, want)
	}
}

func TestART11OnlyGrowsWithoutCollection(t *testing.T) {
	c, _ := NewART11(0)
	c.NoCollection = true
	var owner script
	if !c.Allocate(&Block{Code: 33 * KiB}, &owner) || owner.calls != "" || c.Stats().Collections != 0 {
		t.Errorf("%+v after %q", c.Stats(), owner.calls)
	}
}

func TestART16GrowsToItsMaximumAndSweepsLate(t *testing.T) {
	c, _ := NewART16(3*MiB + 100)
	var owner script
	if !c.Allocate(&Block{Code: 600 * KiB}, &owner) || c.Stats().Total().Committed != 2*MiB {
		t.Errorf("600 KiB of code need a capacity of 2 MiB: %+v", c.Stats())
	}
	if c.Allocate(&Block{Code: MiB}, &owner) || c.Stats().Total().Committed != 3*MiB || c.Stats().Total().FullCount != 1 {
		t.Errorf("the code half should be full: %+v", c.Stats())
	}
	c.Retired(999, &owner)
	c.Retired(1000, &owner)
	if owner.calls != "S" {
		t.Errorf("calls = %q, want one sweep", owner.calls)
	}
}

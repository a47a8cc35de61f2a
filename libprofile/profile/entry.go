package profile

import (
	"fmt"
	"math/bits"
	"slices"
	"sort"

	"github.com/artprof/artprof/libprofile/dex"
)

// Unknown stands for a count that a profile's format does not store.
const Unknown = -1

// DexID says which DEX file an entry describes.
type DexID struct {
	Key        Key
	Checksum   uint32
	NumTypes   int // Unknown before format 015
	NumMethods int // Unknown before format 009
}

// SameDex reports whether the checksums are equal, and the counts too where
// both are known. It ignores the keys.
func (id DexID) SameDex(other DexID) bool {
	agree := func(a, b int) bool { return a == b || a == Unknown || b == Unknown }
	return id.Checksum == other.Checksum && agree(id.NumTypes, other.NumTypes) && agree(id.NumMethods, other.NumMethods)
}

// Fingerprint spells the checksum and the known counts, for messages.
func (id DexID) Fingerprint() string {
	s := fmt.Sprintf("checksum %08x", id.Checksum)
	if id.NumTypes != Unknown {
		s += fmt.Sprintf(", %d types", id.NumTypes)
	}
	if id.NumMethods != Unknown {
		s += fmt.Sprintf(", %d methods", id.NumMethods)
	}
	return s
}

// Entry is what a profile says about one DEX file.
type Entry struct {
	// Change Key only through [Profile.Rekey].
	DexID
	// Classes holds the classes that have a type id in this DEX file.
	Classes Set[dex.TypeIndex]
	// ExtraClasses holds those that have none, such as some array classes.
	ExtraClasses Set[DescriptorIndex]
	// ClassDefs holds Classes again, by position among the class definitions,
	// for format 001 and .profm files. It is empty where nothing gave them.
	ClassDefs Set[dex.ClassIndex]
	// NoPreload holds the classes that the zygote and dex2oat must not initialize,
	// which Android 17 lists. NoPreloadMarker says that the list is empty on
	// purpose: ART then consults no other. Neither counts as data.
	NoPreload       Set[dex.TypeIndex]
	NoPreloadMarker bool

	position int
	methods  [numFlags]Set[dex.MethodIndex]
	caches   []Cache // sorted by method, then pc
}

// Position returns the entry's place in [Profile.Entries].
func (e *Entry) Position() int { return e.position }

// Type returns a type id of this entry's DEX file as a cache type.
func (e *Entry) Type(i dex.TypeIndex) Type { return TypeAt(e.position, i) }

// AddMethod gives a method flags, on top of those that it has.
func (e *Entry) AddMethod(m dex.MethodIndex, flags Flags) {
	for flag := range flags.Each {
		e.With(flag).Add(m)
	}
}

// With returns the entry's own set of the methods that have one flag.
func (e *Entry) With(flag Flags) *Set[dex.MethodIndex] {
	return &e.methods[bits.TrailingZeros16(uint16(flag))]
}

// Methods returns a new set of the methods that have any of the flags.
func (e *Entry) Methods(flags Flags) Set[dex.MethodIndex] {
	var all Set[dex.MethodIndex]
	for flag := range flags.Each {
		all.Union(*e.With(flag))
	}
	return all
}

// Flags returns the flags of a method, or 0 if it is not in the profile.
func (e *Entry) Flags(m dex.MethodIndex) Flags {
	var flags Flags
	for bit := range e.methods {
		if e.methods[bit].Has(m) {
			flags |= 1 << bit
		}
	}
	return flags
}

// UsedFlags returns the flags that at least one method has.
func (e *Entry) UsedFlags() Flags {
	var flags Flags
	for bit := range e.methods {
		if !e.methods[bit].Empty() {
			flags |= 1 << bit
		}
	}
	return flags
}

// NumClasses returns the number of classes, however they are held.
func (e *Entry) NumClasses() int {
	return max(e.Classes.Len(), e.ClassDefs.Len()) + e.ExtraClasses.Len()
}

// Counts returns the size of the entry.
func (e *Entry) Counts() Counts {
	return Counts{e.Methods(AllFlags).Len(), e.With(Hot).Len(), e.With(Startup).Len(),
		e.With(PostStartup).Len(), e.NumClasses(), len(e.caches)}
}

// HasData reports whether the entry holds any class or method.
func (e *Entry) HasData() bool { return e.UsedFlags() != 0 || e.NumClasses() > 0 }

// ListsNoPreload reports whether the entry has a list of classes not to preload,
// even an empty one.
func (e *Entry) ListsNoPreload() bool { return e.NoPreloadMarker || !e.NoPreload.Empty() }

// AddNoPreload joins another entry's list of classes not to preload to e's.
func (e *Entry) AddNoPreload(from *Entry) {
	e.NoPreload.Union(from.NoPreload)
	e.NoPreloadMarker = e.NoPreloadMarker || from.NoPreloadMarker
}

// ClearNoPreload leaves e without such a list.
func (e *Entry) ClearNoPreload() {
	e.NoPreload.Clear()
	e.NoPreloadMarker = false
}

// Caches returns the inline caches, sorted by method and then pc. The slice
// belongs to the entry.
func (e *Entry) Caches() []Cache { return e.caches }

// MethodCaches returns the part of [Entry.Caches] that belongs to one method.
func (e *Entry) MethodCaches(m dex.MethodIndex) []Cache {
	rest := e.caches[sort.Search(len(e.caches), func(i int) bool { return e.caches[i].Method >= m }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Method > m })]
}

// AddCaches joins caches into the entry's own and makes their methods hot, as
// only hot methods have caches. It may reorder its argument. Each call takes
// time in proportion to the entry's caches, so add many at once.
func (e *Entry) AddCaches(caches ...Cache) {
	slices.SortFunc(caches, compareSites)
	for _, c := range caches {
		e.With(Hot).Add(c.Method)
	}
	e.caches = joinCaches(e.caches, caches)
}

// ClearCaches drops the inline caches. Their methods stay hot.
func (e *Entry) ClearCaches() { e.caches = e.caches[:0] }

// MapCacheTypes applies [Cache.MapTypes] to every cache.
func (e *Entry) MapCacheTypes(translate func(Type) (Type, bool)) {
	for i, c := range e.caches {
		e.caches[i] = c.MapTypes(translate)
	}
}

func (e *Entry) clear() {
	e.Classes.Clear()
	e.ExtraClasses.Clear()
	e.ClassDefs.Clear()
	e.ClearNoPreload()
	for bit := range e.methods {
		e.methods[bit].Clear()
	}
	e.ClearCaches()
}

// SameData reports whether both entries hold the same classes, methods and
// caches. It compares numbers, so the profiles must number alike.
func (e *Entry) SameData(other *Entry) bool {
	return e.Classes.Equal(other.Classes) && e.ExtraClasses.Equal(other.ExtraClasses) && e.ClassDefs.Equal(other.ClassDefs) &&
		e.NoPreload.Equal(other.NoPreload) && e.ListsNoPreload() == other.ListsNoPreload() &&
		slices.EqualFunc(e.methods[:], other.methods[:], Set[dex.MethodIndex].Equal) && slices.Equal(e.caches, other.caches)
}

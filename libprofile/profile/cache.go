package profile

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// Type is a receiver class in an inline cache: a type id in the DEX file of
// some entry, or one of the profile's extra descriptors. Make one with
// [Entry.Type] or [ExtraType]. Types sort by entry, with extra descriptors last.
type Type uint32

const extraPosition = 0xffff

// TypeAt returns a type id in the DEX file of the entry at a position.
func TypeAt(position int, index dex.TypeIndex) Type { return Type(position)<<16 | Type(index) }

// ExtraType returns the type that an extra descriptor names.
func ExtraType(i DescriptorIndex) Type { return extraPosition<<16 | Type(i) }

// Extra returns the extra descriptor that t is, if it is one.
func (t Type) Extra() (DescriptorIndex, bool) { return DescriptorIndex(t), t>>16 == extraPosition }

// ID returns the position of t's entry and its id in that DEX file. It means
// nothing for an extra descriptor.
func (t Type) ID() (position int, index dex.TypeIndex) { return int(t >> 16), dex.TypeIndex(t) }

// CacheKind is how much an inline cache knows. A cache only ever moves to a
// later kind.
type CacheKind uint8

// The kinds of inline cache.
const (
	NoTypes      CacheKind = iota // the site is listed, but saw nothing
	Monomorphic                   // one type
	Polymorphic                   // two to four types
	Megamorphic                   // five or more, which are not kept
	MissingTypes                  // a type that the profile cannot name
)

func (k CacheKind) String() string {
	return [...]string{"no types", "monomorphic", "polymorphic", "megamorphic", "missing types"}[k]
}

// MaxCacheTypes is the most types that a cache holds before it is megamorphic.
const MaxCacheTypes = 4

// Cache is the receiver types seen at one call site. It is a plain value, and
// equal caches compare equal with ==.
type Cache struct {
	Method dex.MethodIndex
	PC     uint16 // in code units

	kind  CacheKind
	count uint8
	types [MaxCacheTypes]Type
}

// Kind returns the state of the cache.
func (c *Cache) Kind() CacheKind { return c.kind }

// Types returns the types in ascending order. Megamorphic and missing-types
// caches have none.
func (c *Cache) Types() []Type { return c.types[:c.count] }

// Add records a receiver type. A fifth makes the cache megamorphic.
func (c *Cache) Add(t Type) {
	at, found := slices.BinarySearch(c.Types(), t)
	switch {
	case found || c.kind >= Megamorphic:
	case c.count == MaxCacheTypes:
		c.SetMegamorphic()
	default:
		copy(c.types[at+1:], c.types[at:])
		c.types[at] = t
		c.count++
		c.kind = min(CacheKind(c.count), Polymorphic)
	}
}

// SetMegamorphic drops the types, unless the cache is missing types already.
func (c *Cache) SetMegamorphic() { c.saturate(Megamorphic) }

// SetMissingTypes drops the types.
func (c *Cache) SetMissingTypes() { c.saturate(MissingTypes) }

func (c *Cache) saturate(kind CacheKind) {
	*c = Cache{Method: c.Method, PC: c.PC, kind: max(c.kind, kind)}
}

// Join adds what other has seen.
func (c *Cache) Join(other Cache) {
	if other.kind >= Megamorphic {
		c.saturate(other.kind)
	}
	for _, t := range other.Types() {
		c.Add(t)
	}
}

// MapTypes returns c with each type replaced by what translate returns. If it
// fails for any, the result is missing types.
func (c Cache) MapTypes(translate func(Type) (Type, bool)) Cache {
	if c.count == 0 {
		return c
	}
	mapped := Cache{Method: c.Method, PC: c.PC}
	for _, t := range c.Types() {
		if t, ok := translate(t); ok {
			mapped.Add(t)
		} else {
			mapped.SetMissingTypes()
		}
	}
	return mapped
}

func compareSites(a, b Cache) int {
	return cmp.Compare(uint32(a.Method)<<16|uint32(a.PC), uint32(b.Method)<<16|uint32(b.PC))
}

// joinCaches merges added into have, in place where it can. Both are sorted by
// site, and added may repeat one.
func joinCaches(have, added []Cache) []Cache {
	var fresh []Cache
	at := 0
	for _, c := range added {
		for at < len(have) && compareSites(have[at], c) < 0 {
			at++
		}
		switch last := len(fresh) - 1; {
		case at < len(have) && compareSites(have[at], c) == 0:
			have[at].Join(c)
		case last >= 0 && compareSites(fresh[last], c) == 0:
			fresh[last].Join(c)
		case at == len(have):
			have = append(have, c)
		default:
			fresh = append(fresh, c)
		}
	}
	// Insert the new sites from the back, so that nothing moves twice.
	old := len(have) - 1
	have = append(have, fresh...)
	for to, next := len(have)-1, len(fresh)-1; next >= 0; to-- {
		if old >= 0 && compareSites(have[old], fresh[next]) > 0 {
			have[to] = have[old]
			old--
		} else {
			have[to] = fresh[next]
			next--
		}
	}
	return have
}

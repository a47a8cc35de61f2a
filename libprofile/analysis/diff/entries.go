package diff

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/profile"
)

// entryPair is the positions of an entry in A and in B, or -1 where it is absent.
type entryPair struct{ a, b int }

func idsOf(p *profile.Profile) []profile.DexID {
	var ids []profile.DexID
	for _, e := range p.Entries() {
		ids = append(ids, e.DexID)
	}
	return ids
}

// pairEntries pairs the entries of one DEX file, and then those for one place in
// the app. The pairs are in A's order, followed by the entries that only B has.
func pairEntries(a, b []profile.DexID) []entryPair {
	type likeness struct {
		checksum              uint32
		apk, name, annotation string
	}
	pairs, taken := make([]entryPair, len(a)), make([]bool, len(b))
	for i := range pairs {
		pairs[i] = entryPair{i, -1}
	}
	for _, by := range []struct{ checksum, apk, name bool }{
		{true, true, true}, {checksum: true, name: true}, {checksum: true}, {apk: true, name: true}, {name: true},
	} {
		key := func(id profile.DexID) (l likeness) {
			apk, name, annotation := id.Key.Parts()
			if l.annotation = annotation; by.checksum {
				l.checksum = id.Checksum
			}
			if by.apk {
				l.apk = apk
			}
			if by.name {
				l.name = name
			}
			return l
		}
		free := map[likeness][]int{}
		for i, id := range b {
			if !taken[i] {
				free[key(id)] = append(free[key(id)], i)
			}
		}
		for i, id := range a {
			if k := key(id); pairs[i].b < 0 && len(free[k]) > 0 {
				pairs[i].b, taken[free[k][0]], free[k] = free[k][0], true, free[k][1:]
			}
		}
	}
	for i := range b {
		if !taken[i] {
			pairs = append(pairs, entryPair{-1, i})
		}
	}
	return pairs
}

// compareEntries reports how two lists of DEX files differ. in names their file
// if that is not the profile.
func (c *comparison) compareEntries(a, b []profile.DexID, in string) []entryPair {
	var onlyA, onlyB, rekeyed, orderA []string
	var positions []int
	pairs := pairEntries(a, b)
	for _, pair := range pairs {
		switch {
		case pair.b < 0:
			onlyA = append(onlyA, string(a[pair.a].Key))
		case pair.a < 0:
			onlyB = append(onlyB, string(b[pair.b].Key))
		default:
			x, y := a[pair.a], b[pair.b]
			if x.Key != y.Key {
				rekeyed = append(rekeyed, fmt.Sprintf("%s is %s", x.Key, y.Key))
			}
			if !x.SameDex(y) {
				c.differ(Checksum, "%s: A has %s; B has %s", x.Key, x.Fingerprint(), y.Fingerprint())
			}
			positions, orderA = append(positions, pair.b), append(orderA, string(x.Key))
		}
	}
	c.list(DexList, "dex files only in A"+in, onlyA)
	c.list(DexList, "dex files only in B"+in, onlyB)
	c.list(Keys, "other keys in B"+in, rekeyed)
	if sorted := slices.Sorted(slices.Values(positions)); !slices.Equal(sorted, positions) {
		at := commonPrefix(sorted, positions)
		var orderB []string
		for _, position := range sorted[at:] {
			orderB = append(orderB, string(b[position].Key))
		}
		// Files that swapped keys as well as places have been reported.
		if !slices.Equal(orderA[at:], orderB) {
			skip := commonPrefix(orderA[at:], orderB)
			c.differ(DexOrder, "order of the dex files%s: A has %s, where B has %s", in, someOf(orderA[at+skip:]), someOf(orderB[skip:]))
		}
	}
	return pairs
}

// list reports names, if there are any.
func (c *comparison) list(kind Aspect, what string, names []string) {
	if len(names) > 0 {
		c.differ(kind, "%s: %s", what, someOf(names))
	}
}

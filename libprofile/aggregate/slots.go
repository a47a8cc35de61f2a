package aggregate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
)

// A slot is one DEX file, whatever key a profile has for it: "classes2.dex" in
// an APK, "base.apk!classes2.dex" on a device, "app.apk!classes2.dex" on a desk.
type slot struct {
	checksum   uint32
	annotation string
	// file is set only for twins: identical DEX files that one profile lists
	// side by side, and that only their keys tell apart.
	file profile.Key
}

// twins is the checksums of such files.
type twins map[uint32]bool

func (t twins) slotOf(id profile.DexID) slot {
	apk, name, annotation := id.Key.Parts()
	s := slot{checksum: id.Checksum, annotation: annotation}
	if id.Key.IsMember() {
		s.file = profile.MemberKey("", name) // the members of a container share its checksum
	} else if t[id.Checksum] {
		s.file = profile.JoinKey(cmp.Or(apk, app.BaseAPK), name, "!")
	}
	return s
}

func findTwins(p *profile.Profile) twins {
	var found twins
	seen := make(map[slot]bool, len(p.Entries()))
	for _, e := range p.Entries() {
		s := twins(nil).slotOf(e.DexID)
		if seen[s] {
			if found == nil {
				found = twins{}
			}
			found[e.Checksum] = true
		}
		seen[s] = true
	}
	return found
}

// compareAPKs orders the names that one APK may go by, the most useful first.
func compareAPKs(a, b string) int {
	rank := func(apk string) int { return map[string]int{app.BaseAPK: -1, "": 1}[apk] }
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b))
}

// settle gives each slot among ids one key, and all the counts that any of its
// ids has. An installed key outranks a bare one, as only that works on a device.
// It is a [*profile.ConflictError] if two slots claim one key.
func (t twins) settle(ids []profile.DexID, separator string) (map[slot]profile.DexID, error) {
	apkOf := func(id profile.DexID) string { apk, _, _ := id.Key.Parts(); return apk }
	ids = slices.SortedFunc(slices.Values(ids), func(a, b profile.DexID) int {
		return cmp.Or(compareAPKs(apkOf(a), apkOf(b)), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Checksum, b.Checksum))
	})
	settled := map[slot]profile.DexID{}
	alias := map[string]string{} // for each APK's name, the best name of the same APK
	for _, id := range ids {
		s := t.slotOf(id)
		apk, name, _ := id.Key.Parts()
		if _, known := alias[apk]; !known {
			alias[apk] = apk
		}
		best, seen := settled[s]
		if !seen {
			settled[s] = id
			continue
		}
		if !best.SameDex(id) {
			return nil, &profile.ConflictError{Have: best, Got: id}
		}
		best.NumTypes, best.NumMethods = max(best.NumTypes, id.NumTypes), max(best.NumMethods, id.NumMethods)
		settled[s] = best
		if bestAPK, bestName, _ := best.Key.Parts(); bestName == name && alias[apk] == apk {
			alias[apk] = alias[bestAPK]
		}
	}
	// Bare keys that share no file with the others still mean the app's main APK.
	if _, bare := alias[""]; bare && alias[""] == "" && (alias[app.BaseAPK] != "" || len(alias) == 2) {
		if main := slices.MinFunc(slices.Collect(maps.Keys(alias)), compareAPKs); strings.HasSuffix(main, ".apk") {
			alias[""] = main
		}
	}

	claims := map[profile.Key]profile.DexID{}
	for _, id := range ids {
		s := t.slotOf(id)
		apk, name, _ := id.Key.Parts()
		key := id.Key.Renamed(alias[apk], name, separator)
		if other, claimed := claims[key]; claimed && !other.SameDex(id) {
			return nil, &profile.ConflictError{Have: other, Got: id}
		}
		claims[key] = id
		if best := settled[s]; best.Key == id.Key {
			best.Key = key
			settled[s] = best
		}
	}
	return settled, nil
}

// regroup returns what p holds, under the id that idOf gives each entry. Entries
// with one id are joined, and those for which it gives no key are left out.
// Entries and extra descriptors come out sorted, and unused descriptors go, so
// equal content gives equal bytes.
func regroup(p *profile.Profile, idOf func(*profile.Entry) profile.DexID) (*profile.Profile, error) {
	out := new(profile.Profile)
	targets := make([]*profile.Entry, len(p.Entries()))
	used := map[string]bool{}
	for i, e := range p.Entries() {
		id := idOf(e)
		if id.Key == "" {
			continue
		}
		var err error
		if targets[i], err = out.AddEntry(id); err != nil {
			return nil, err
		}
		for extra := range e.ExtraClasses.All() {
			used[p.Descriptors()[extra]] = true
		}
		for _, c := range e.Caches() {
			for _, t := range c.Types() {
				if extra, ok := t.Extra(); ok {
					used[p.Descriptors()[extra]] = true
				}
			}
		}
	}
	out.Sort(func(a, b *profile.Entry) int { return cmp.Compare(a.Key, b.Key) })
	numbers := map[string]profile.DescriptorIndex{}
	for _, descriptor := range slices.Sorted(maps.Keys(used)) {
		numbers[descriptor], _ = out.AddDescriptor(descriptor) // p held at least as many
	}
	translate := func(t profile.Type) (profile.Type, bool) {
		if extra, ok := t.Extra(); ok {
			return profile.ExtraType(numbers[p.Descriptors()[extra]]), true
		}
		if position, index := t.ID(); targets[position] != nil {
			return targets[position].Type(index), true
		}
		return 0, false
	}
	for i, from := range p.Entries() {
		to := targets[i]
		if to == nil {
			continue
		}
		to.Classes.Union(from.Classes)
		to.ClassDefs.Union(from.ClassDefs)
		to.AddNoPreload(from)
		for extra := range from.ExtraClasses.All() {
			to.ExtraClasses.Add(numbers[p.Descriptors()[extra]])
		}
		for flag := range from.UsedFlags().Each {
			to.With(flag).Union(*from.With(flag))
		}
		caches := slices.Clone(from.Caches())
		for k := range caches {
			caches[k] = caches[k].MapTypes(translate)
		}
		to.AddCaches(caches...)
	}
	return out, nil
}

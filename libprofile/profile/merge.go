package profile

import "slices"

// Merge adds src's classes, method flags and inline caches to p, and keeps no
// reference to src. Entries join by key; new entries and extra descriptors are
// appended in src's order. A call site that reaches five receiver types becomes
// megamorphic, as on a device.
//
// Merging is associative and idempotent, and the order of the inputs affects
// only the order of entries and descriptors. On an error, such as a
// [*ConflictError], p is unchanged.
func (p *Profile) Merge(src *Profile) error {
	if err := p.checkMerge(src); err != nil {
		return err
	}
	// After that check, neither kind of addition can fail.
	descriptors := make([]DescriptorIndex, len(src.descriptors))
	for i, descriptor := range src.descriptors {
		descriptors[i], _ = p.AddDescriptor(descriptor)
	}
	entries := make([]*Entry, 0, 32) // a constant capacity stays on the stack
	for _, from := range src.entries {
		to, _ := p.AddEntry(from.DexID)
		entries = append(entries, to)
	}
	translate := func(t Type) (Type, bool) {
		if i, extra := t.Extra(); extra {
			return ExtraType(descriptors[i]), true
		}
		position, index := t.ID()
		return entries[position].Type(index), true
	}

	for position, from := range src.entries {
		to := entries[position]
		to.Classes.Union(from.Classes)
		to.ClassDefs.Union(from.ClassDefs)
		to.AddNoPreload(from)
		for i := range from.ExtraClasses.All() {
			to.ExtraClasses.Add(descriptors[i])
		}
		for bit := range from.methods {
			to.methods[bit].Union(from.methods[bit])
		}
		caches := slices.Clone(from.caches)
		for i := range caches {
			caches[i] = caches[i].MapTypes(translate)
		}
		to.caches = joinCaches(to.caches, caches)
	}
	return nil
}

func (p *Profile) checkMerge(src *Profile) error {
	entries, descriptors := len(p.entries), len(p.descriptors)
	for _, from := range src.entries {
		if to := p.byKey[from.Key]; to == nil {
			entries++
		} else if !to.SameDex(from.DexID) {
			return &ConflictError{to.DexID, from.DexID}
		}
	}
	for _, descriptor := range src.descriptors {
		if _, ok := p.byName[descriptor]; !ok {
			descriptors++
		}
	}
	switch {
	case entries > MaxEntries:
		return errTooManyEntries
	case descriptors > MaxDescriptors:
		return errTooManyDescriptors
	}
	return nil
}

// Clone returns a copy of p that shares nothing with it.
func (p *Profile) Clone() *Profile {
	clone := new(Profile)
	_ = clone.Merge(p) // nothing conflicts with an empty profile
	return clone
}

// Equal reports whether both profiles have the same entries and extra
// descriptors, in the same order.
func (p *Profile) Equal(other *Profile) bool {
	return slices.Equal(p.descriptors, other.descriptors) &&
		slices.EqualFunc(p.entries, other.entries, func(a, b *Entry) bool { return a.DexID == b.DexID && a.SameData(b) })
}

// Package profile is the model of an ART profile, the same for every format
// version. Package codec reads and writes it, and package resolve gives its
// indexes names.
package profile

import (
	"fmt"
	"slices"
)

// MaxEntries and MaxDescriptors are the most that any format can number.
const (
	MaxEntries     = 0xffff
	MaxDescriptors = 0xffff
)

// DescriptorIndex is a position in [Profile.Descriptors].
type DescriptorIndex uint16

// Profile is an ordered list of entries, one for each key. The zero value is an
// empty profile. Any number of goroutines may read one that none is changing.
type Profile struct {
	entries     []*Entry
	byKey       map[Key]*Entry
	descriptors []string
	byName      map[string]DescriptorIndex
	spare       []*Entry // left by Reset, for their storage
}

// ConflictError is one key used for two different DEX files, which means that
// the data comes from two builds of an app.
type ConflictError struct{ Have, Got DexID }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("key %q names two different dex files (%s; and %s)", e.Have.Key, e.Have.Fingerprint(), e.Got.Fingerprint())
}

var (
	errTooManyEntries     = fmt.Errorf("more than %d dex entries", MaxEntries)
	errTooManyDescriptors = fmt.Errorf("more than %d extra descriptors", MaxDescriptors)
)

// Entries returns the entries in order of first use. The slice belongs to p.
func (p *Profile) Entries() []*Entry { return p.entries }

// Find returns the entry with a key, or nil.
func (p *Profile) Find(key Key) *Entry { return p.byKey[key] }

// AddEntry returns the entry for id's key, which it appends if there is none,
// and fills in counts that were [Unknown]. If the key has an entry for another
// DEX file, it returns a [*ConflictError].
func (p *Profile) AddEntry(id DexID) (*Entry, error) {
	e := p.byKey[id.Key]
	switch {
	case e != nil && !e.SameDex(id):
		return nil, &ConflictError{e.DexID, id}
	case e != nil:
		e.NumTypes, e.NumMethods = max(e.NumTypes, id.NumTypes), max(e.NumMethods, id.NumMethods)
		return e, nil
	case len(p.entries) == MaxEntries:
		return nil, errTooManyEntries
	case len(p.spare) > 0:
		e, p.spare = p.spare[len(p.spare)-1], p.spare[:len(p.spare)-1]
		e.clear()
	default:
		e = new(Entry)
	}
	if p.byKey == nil {
		p.byKey = map[Key]*Entry{}
	}
	e.DexID, e.position = id, len(p.entries)
	p.entries, p.byKey[id.Key] = append(p.entries, e), e
	return e, nil
}

// Descriptors returns the extra descriptors, in modified UTF-8 and in order of
// first use. They name types for which an entry's DEX file has no id.
func (p *Profile) Descriptors() []string { return p.descriptors }

// AddDescriptor returns the index of an extra descriptor, which it appends if
// it is new.
func (p *Profile) AddDescriptor(descriptor string) (DescriptorIndex, error) {
	if i, ok := p.byName[descriptor]; ok {
		return i, nil
	}
	if len(p.descriptors) == MaxDescriptors {
		return 0, errTooManyDescriptors
	}
	if p.byName == nil {
		p.byName = map[string]DescriptorIndex{}
	}
	i := DescriptorIndex(len(p.descriptors))
	p.descriptors, p.byName[descriptor] = append(p.descriptors, descriptor), i
	return i, nil
}

// Reset empties p and keeps its storage, to be filled again without allocating.
// Its former entries must not be used afterwards.
func (p *Profile) Reset() {
	slices.Reverse(p.entries) // so that each is reused at its old position
	p.spare = append(p.spare, p.entries...)
	p.entries, p.descriptors = p.entries[:0], p.descriptors[:0]
	clear(p.byKey)
	clear(p.byName)
}

// Counts is the size of a profile, summed over its entries.
type Counts struct {
	Methods                   int // with any flag
	Hot, Startup, PostStartup int
	Classes                   int
	Caches                    int
}

// Counts returns the size of p.
func (p *Profile) Counts() Counts {
	var c Counts
	for _, e := range p.entries {
		own := e.Counts()
		c = Counts{c.Methods + own.Methods, c.Hot + own.Hot, c.Startup + own.Startup,
			c.PostStartup + own.PostStartup, c.Classes + own.Classes, c.Caches + own.Caches}
	}
	return c
}

// HasData reports whether p holds any class or method.
func (p *Profile) HasData() bool { return slices.ContainsFunc(p.entries, (*Entry).HasData) }

// Filter drops the entries that keep rejects. A cache that names a type in a
// dropped entry becomes missing types. Extra descriptors all stay.
func (p *Profile) Filter(keep func(*Entry) bool) {
	kept := p.entries[:0]
	for _, e := range p.entries {
		if keep(e) {
			kept = append(kept, e)
		} else {
			delete(p.byKey, e.Key)
			p.spare = append(p.spare, e)
		}
	}
	if len(kept) < len(p.entries) {
		p.renumber(kept)
	}
}

// Sort reorders the entries, keeping the order of equal ones.
func (p *Profile) Sort(compare func(a, b *Entry) int) {
	slices.SortStableFunc(p.entries, compare)
	p.renumber(p.entries)
}

// renumber makes entries, which are some of p's own, its new list.
func (p *Profile) renumber(entries []*Entry) {
	moved := make([]*Entry, len(p.entries))
	for position, e := range entries {
		moved[e.position], e.position = e, position
	}
	p.entries = entries
	for _, e := range entries {
		e.MapCacheTypes(func(t Type) (Type, bool) {
			if _, extra := t.Extra(); extra {
				return t, true
			}
			position, index := t.ID()
			if moved[position] == nil {
				return 0, false
			}
			return moved[position].Type(index), true
		})
	}
}

// Rekey gives each entry the key that newKey returns for it. If two would end
// up with one key, it returns an error and leaves p unchanged.
func (p *Profile) Rekey(newKey func(*Entry) Key) error {
	byKey := make(map[Key]*Entry, len(p.entries))
	for _, e := range p.entries {
		key := newKey(e)
		if other := byKey[key]; other != nil {
			return fmt.Errorf("entries %q and %q would both get the key %q", other.Key, e.Key, key)
		}
		byKey[key] = e
	}
	for key, e := range byKey {
		e.Key = key
	}
	p.byKey = byKey
	return nil
}

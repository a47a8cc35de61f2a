package profile

import (
	"fmt"

	"github.com/artprof/artprof/libprofile/dex"
)

// MaxTypeIndex is the highest number that formats 015 and 016 can give a type.
// They number extra descriptors after the DEX file's own types.
const MaxTypeIndex = 0xfffe

// Validate checks that every index in p is below the count that it must be
// below, where that count is known, and that only hot methods have caches.
func (p *Profile) Validate() error {
	for _, descriptor := range p.descriptors {
		if !dex.ValidDescriptor(descriptor) {
			return fmt.Errorf("extra descriptor %q is not a valid type", descriptor)
		}
	}
	for _, e := range p.entries {
		if err := p.validateEntry(e); err != nil {
			return fmt.Errorf("entry %q: %w", e.Key, err)
		}
	}
	return nil
}

func (p *Profile) validateEntry(e *Entry) (err error) {
	// end is the largest index plus one.
	check := func(what string, end, count int) {
		if err == nil && count != Unknown && end > count {
			err = fmt.Errorf("%s %d is out of range: there is room for %d", what, end-1, count)
		}
	}
	checkExtra := func(end int) {
		check("extra descriptor", end, max(min(len(p.descriptors), MaxTypeIndex+1-e.NumTypes), 0))
	}
	if e.NumTypes > dex.MaxIDs || e.NumMethods > dex.MaxIDs {
		return fmt.Errorf("%s: a dex file has at most %d of each", e.Fingerprint(), dex.MaxIDs)
	}
	for _, methods := range e.methods {
		check("method index", methods.End(), e.NumMethods)
	}
	check("class's type index", e.Classes.End(), min(e.NumTypes, MaxTypeIndex+1))
	check("type index of a class not to preload", e.NoPreload.End(), min(e.NumTypes, MaxTypeIndex+1))
	checkExtra(e.ExtraClasses.End())
	for _, c := range e.caches {
		if !e.With(Hot).Has(c.Method) {
			return fmt.Errorf("method %d has an inline cache but is not hot", c.Method)
		}
		for _, t := range c.Types() {
			position, index := t.ID()
			if i, extra := t.Extra(); extra {
				checkExtra(int(i) + 1)
			} else if check("cached type's entry", position+1, len(p.entries)); err == nil {
				check("cached type index", int(index)+1, min(p.entries[position].NumTypes, MaxTypeIndex+1))
			}
		}
	}
	return err
}

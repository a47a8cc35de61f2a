package migrate

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// carryCaches moves the inline caches of method id m. n is its definition, or nil.
// They go only to a partner, since a wrong cache misleads the compiler.
func (c *carrier) carryCaches(s source, m dex.MethodIndex, n *node) error {
	caches := s.MethodCaches(m)
	var moved map[int]int
	var e *profile.Entry
	if len(caches) > 0 && n != nil && n.partner != nil {
		before, errOld := c.old.sitesOf(n)
		after, errNew := c.next.sitesOf(n.partner)
		var err error
		e, err = c.entry(s.section, n.partner.class.dex)
		if err := cmp.Or(errOld, errNew, err); err != nil {
			return err
		}
		moved = moveSites(before, after)
	}
	for _, cache := range caches {
		pc, ok := moved[int(cache.PC)]
		reason := SiteMoved
		if ok {
			reason = TypeLost
			ok = c.carryCache(cache, e, n.partner.class.dex, n.partner.def.Index, pc)
		}
		if !ok {
			c.Lost = append(c.Lost, Loss{LostCache, reason, c.methodRule(s, m), new(int(cache.PC))})
		}
	}
	return nil
}

// carryCache adds a cache to entry e, which is for new DEX file number d. One
// with a type that has no place is dropped whole: without that type it would be
// wrong, and marked as missing types it would stay so on the device for good.
func (c *carrier) carryCache(cache profile.Cache, e *profile.Entry, d int, m dex.MethodIndex, pc int) bool {
	var descriptors []string
	for _, t := range cache.Types() {
		descriptor, ok := c.receiver(t)
		if !ok {
			return false
		}
		descriptors = append(descriptors, descriptor)
	}
	placed := profile.Cache{Method: m, PC: uint16(pc)}
	if len(descriptors) == 0 {
		placed.Join(cache)
	}
	for _, descriptor := range descriptors {
		if t, ok := c.next.files[d].FindType(descriptor); ok {
			placed.Add(e.Type(t))
		} else if extra, err := c.Profile.AddDescriptor(descriptor); err == nil {
			placed.Add(profile.ExtraType(extra))
		} else {
			return false
		}
	}
	c.caches[e] = append(c.caches[e], placed)
	c.Caches.Kept++
	return true
}

// receiver returns the new descriptor of a cached type.
func (c *carrier) receiver(t profile.Type) (string, bool) {
	var descriptor string
	position, index := t.ID()
	if extra, ok := t.Extra(); ok {
		descriptor = c.from.Descriptors()[extra]
	} else if c.numbers[position] >= 0 {
		descriptor = c.old.files[c.numbers[position]].Type(index)
	} else {
		return "", false
	}
	translated, lost := c.translate(descriptor)
	if n := c.old.byName[descriptor]; lost == nil && n != nil {
		// The receiver may have been any of the classes that R8 merged into this.
		now := c.next.classNames(n.partner.class, c.trust)
		for _, merged := range c.old.classNames(n, c.trust)[1:] {
			if !slices.Contains(now, merged) {
				return "", false
			}
		}
	}
	return translated, lost == nil
}

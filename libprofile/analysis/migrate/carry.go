package migrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/resolve"
)

// A carrier moves a profile's content along the pairs of two matched graphs.
type carrier struct {
	old, next *graph
	mapped    bool
	Result

	from    *profile.Profile
	numbers []int // for each entry, the number of its old DEX file, or -1
	caches  map[*profile.Entry][]profile.Cache
}

// source is an entry of the old profile.
type source struct {
	*profile.Entry
	dex        int
	annotation string
}

func (c *carrier) carry(p *profile.Profile, pairs []app.Pair) error {
	c.from, c.caches = p.Clone(), map[*profile.Entry][]profile.Cache{}
	for i, e := range c.from.Entries() {
		c.numbers = append(c.numbers, -1)
		if pair := pairs[i]; pair.Fit == app.Exact {
			e.NumTypes, e.NumMethods, c.numbers[i] = pair.Dex.NumTypes, pair.Dex.NumMethods, slices.Index(c.old.dexes, pair.Dex)
			if defined := c.old.files[c.numbers[i]].NumClasses(); e.ClassDefs.End() > defined {
				return fmt.Errorf("entry %.80q lists class definition %d, but %s has only %d", e.Key, e.ClassDefs.End()-1, pair.Dex.Name, defined)
			}
		}
	}
	if err := c.from.Validate(); err != nil {
		return err
	}
	for i, e := range c.from.Entries() {
		counts := e.Counts()
		c.Methods.Total, c.Classes.Total, c.Caches.Total = c.Methods.Total+counts.Methods, c.Classes.Total+counts.Classes, c.Caches.Total+counts.Caches
		_, _, annotation := e.Key.Parts()
		if c.numbers[i] >= 0 {
			if err := c.carryEntry(source{e, c.numbers[i], annotation}); err != nil {
				return err
			}
		} else if e.HasData() {
			c.Lost = append(c.Lost, Loss{Kind: LostEntry, Reason: NotForOld, Name: pairs[i].Misfit()})
		}
	}
	for e, caches := range c.caches {
		e.AddCaches(caches...)
	}
	convert.SortByKey(c.Profile)
	slices.SortStableFunc(c.Lost, func(a, b Loss) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(strings.TrimLeft(a.Name, "HSP"), strings.TrimLeft(b.Name, "HSP")))
	})
	return nil
}

func (c *carrier) carryEntry(s source) error {
	file := c.old.files[s.dex]
	var classes []string
	for t := range (resolve.Binding{Entry: s.Entry}).ClassIDs(file).All() {
		classes = append(classes, file.Type(t))
	}
	for extra := range s.ExtraClasses.All() {
		classes = append(classes, c.from.Descriptors()[extra])
	}
	for _, descriptor := range classes {
		if err := c.carryClass(s, descriptor); err != nil {
			return err
		}
	}
	for m := range s.Methods(profile.AllFlags).All() {
		if err := c.carryMethod(s, m); err != nil {
			return err
		}
	}
	return nil
}

// entry returns the new profile's entry for DEX file number d.
func (c *carrier) entry(d int, annotation string) (*profile.Entry, error) {
	id, err := c.next.dexes[d].ShippedID()
	if err != nil {
		return nil, err
	}
	id.Key = id.Key.Annotated(annotation)
	return c.Profile.AddEntry(id)
}

// whyLost says why a node has no partner.
func (n *node) whyLost() Reason {
	switch {
	case n.twin:
		return Ambiguous
	case n.named && (n.kind == class || n.home != 0):
		return Removed
	case n.owner != nil && n.owner.partner == nil:
		return n.owner.whyLost()
	case n.named:
		return Removed
	}
	return Changed
}

// translate returns the new descriptor of a type. lost is its class if that has
// no partner.
func (c *carrier) translate(descriptor string) (translated string, lost *node) {
	element := dex.ElementType(descriptor)
	switch n := c.old.classes[element]; {
	case n == nil:
		return descriptor, nil
	case n.partner == nil:
		return "", n
	default:
		return descriptor[:len(descriptor)-len(element)] + n.partner.residual, nil
	}
}

// homes returns the numbers of the new DEX files in the order in which to try
// them for an id of a class: the one that defines it, s's successor, the rest.
func (c *carrier) homes(s source, class string) []int {
	var order []int
	if n := c.next.classes[class]; n != nil {
		order = append(order, n.dex)
	}
	order = append(order, min(s.dex, len(c.next.files)-1))
	for d := range c.next.files {
		order = append(order, d)
	}
	return order
}

func (c *carrier) noteKept(count *Count, n *node) {
	count.Kept++
	if n != nil && (n.name != n.partner.name || n.owner != nil && n.home == 0 && n.owner.name != n.partner.owner.name) {
		c.Renamed++
	}
}

func (c *carrier) carryClass(s source, descriptor string) error {
	translated, lost := c.translate(descriptor)
	if lost != nil {
		c.Lost = append(c.Lost, Loss{Kind: LostClass, Reason: lost.whyLost(), Name: dex.ToUTF8(c.old.mapping.OriginalClass(descriptor))})
		return nil
	}
	c.noteKept(&c.Classes, c.old.classes[descriptor])
	homes := c.homes(s, translated)
	if _, hadID := c.old.files[s.dex].FindType(descriptor); !hadID && c.next.classes[translated] == nil {
		homes = homes[:1] // an extra descriptor stays with its entry
	}
	for _, d := range homes {
		if t, ok := c.next.files[d].FindType(translated); ok {
			e, err := c.entry(d, s.annotation)
			if err == nil {
				e.Classes.Add(t)
			}
			return err
		}
	}
	e, err := c.entry(homes[0], s.annotation)
	if err != nil {
		return err
	}
	extra, err := c.Profile.AddDescriptor(translated)
	e.ExtraClasses.Add(extra)
	return err
}

func (c *carrier) carryMethod(s source, m dex.MethodIndex) error {
	file, flags := c.old.files[s.dex], s.Flags(m)
	lose := func(kind LossKind, reason Reason, pc *int) {
		c.Lost = append(c.Lost, Loss{kind, reason, flags.String() + dex.ToUTF8(c.old.methodName(s.dex, m)), pc})
	}
	n := c.old.methodAt(s.dex, m).node
	if n != nil && n.partner == nil {
		lose(LostMethod, n.whyLost(), nil)
		return nil
	}
	d, placed, ok := 0, dex.MethodIndex(0), true
	defined := n != nil && n.kind == method && n.owner.residual == file.Type(file.Method(m).Class)
	if defined {
		d, placed = n.partner.dex, n.partner.def.Index
	} else if d, placed, ok = c.findReference(s, m, n); !ok {
		lose(LostMethod, Removed, nil)
		return nil
	}
	e, err := c.entry(d, s.annotation)
	if err != nil {
		return err
	}
	e.AddMethod(placed, flags)
	c.noteKept(&c.Methods, n)

	caches := s.MethodCaches(m)
	var moved map[int]int
	if len(caches) > 0 && defined {
		before, errOld := c.old.sitesOf(n)
		after, errNew := c.next.sitesOf(n.partner)
		if err := cmp.Or(errOld, errNew); err != nil {
			return err
		}
		moved = moveSites(before, after)
	}
	for _, cache := range caches {
		pc, ok := moved[int(cache.PC)]
		reason := SiteMoved
		if ok {
			reason = TypeLost
			ok = c.carryCache(cache, e, d, placed, pc)
		}
		if !ok {
			lose(LostCache, reason, new(int(cache.PC)))
		}
	}
	return nil
}

// findReference finds the new id for a method id that names no definition, such
// as that of an inherited method. n is what it resolves to, or its class, or nil.
func (c *carrier) findReference(s source, m dex.MethodIndex, n *node) (d int, found dex.MethodIndex, ok bool) {
	file := c.old.files[s.dex]
	id := file.Method(m)
	class, lost := c.translate(file.Type(id.Class))
	if lost != nil {
		return 0, 0, false
	}
	name, signature := file.String(id.Name), file.Signature(id.Proto)
	var want *node
	if n != nil {
		if want = n.partner; n.kind == method {
			name, signature = want.residual, want.signature
		}
	}
	params, result := dex.CutSignature(signature)
	for _, d := range c.homes(s, class) {
		if t, ok := c.next.files[d].FindType(class); ok {
			// The class may have gained an override, which is another method.
			if found, ok := c.next.files[d].FindMethod(t, name, params, result); ok && c.next.methodAt(d, found).node == want {
				return d, found, true
			}
		}
	}
	return 0, 0, false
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
	if n := c.old.classes[descriptor]; lost == nil && n != nil && c.mapped {
		// The receiver may have been any of the classes that R8 merged into this.
		now := c.next.mergedInto(n.partner)
		for _, merged := range c.old.mergedInto(n) {
			if !slices.Contains(now, merged) {
				return "", false
			}
		}
	}
	return translated, lost == nil
}

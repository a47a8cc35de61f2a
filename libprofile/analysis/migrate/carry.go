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

// A carrier moves a profile's content from one of two matched graphs to the other.
type carrier struct {
	old, next *graph
	trust     trust
	*Result

	from    *profile.Profile
	numbers []int // for each entry, the number of its old DEX file, or -1
	caches  map[*profile.Entry][]profile.Cache
	// These are made when they are first needed.
	unpaired *families
	inlined  map[sourceName]bool
}

// A section is the entries with one annotation. Only a boot profile has several.
type section struct {
	annotation string
	items      []item
	entries    map[int]*profile.Entry // of the new profile, by DEX file
}

// An item is a class or a method that the old build defines and the profile lists.
type item struct {
	*node
	flags profile.Flags
	heirs []heir
}

// source is an entry of the old profile.
type source struct {
	*profile.Entry
	dex     int
	section *section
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
	var sections []*section
	byAnnotation := map[string]*section{}
	for i, e := range c.from.Entries() {
		counts := e.Counts()
		c.Methods.Total, c.Classes.Total, c.Caches.Total = c.Methods.Total+counts.Methods, c.Classes.Total+counts.Classes, c.Caches.Total+counts.Caches
		c.NoPreload.Total += e.NoPreload.Len()
		if c.numbers[i] < 0 {
			if e.HasData() || e.ListsNoPreload() {
				c.Lost = append(c.Lost, Loss{Kind: LostEntry, Reason: NotForOld, Name: pairs[i].Misfit()})
			}
			continue
		}
		_, _, annotation := e.Key.Parts()
		if byAnnotation[annotation] == nil {
			byAnnotation[annotation] = &section{annotation: annotation, entries: map[int]*profile.Entry{}}
			sections = append(sections, byAnnotation[annotation])
		}
		if err := c.carryEntry(source{e, c.numbers[i], byAnnotation[annotation]}); err != nil {
			return err
		}
	}
	for _, s := range sections {
		if err := c.fillGenerated(s); err != nil {
			return err
		}
		c.account(s)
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
	s.section.items = slices.Grow(s.section.items, s.Counts().Methods)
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
	return c.carryNoPreload(s)
}

// entry returns the new profile's entry for DEX file number d.
func (c *carrier) entry(s *section, d int) (*profile.Entry, error) {
	if e := s.entries[d]; e != nil {
		return e, nil
	}
	id, err := c.next.dexes[d].ShippedID()
	if err != nil {
		return nil, err
	}
	id.Key = id.Key.Annotated(s.annotation)
	s.entries[d], err = c.Profile.AddEntry(id)
	return s.entries[d], err
}

// place adds a class or a method of the new build to the new profile.
func (c *carrier) place(s *section, n *node, flags profile.Flags) error {
	e, err := c.entry(s, n.class.dex)
	switch {
	case err != nil:
	case n.kind == class:
		e.Classes.Add(dex.TypeIndex(n.index))
	default:
		e.AddMethod(n.def.Index, flags)
	}
	return err
}

func (c *carrier) families() *families {
	if c.unpaired == nil {
		c.unpaired = newFamilies(c.old, c.next, c.trust)
	}
	return c.unpaired
}

// successors returns the partner of an old node, if it has one, and its heirs.
// A class may have both, as R8 may no longer merge others into it.
func (c *carrier) successors(n *node) (all []*node, heirs []heir) {
	if n.partner != nil {
		all = append(all, n.partner)
	}
	if n.partner == nil || n.kind == class && len(c.old.classNames(n.class, c.trust)) > 1 {
		heirs = c.families().heirs(n)
	}
	for _, h := range heirs {
		all = append(all, h.node)
	}
	return all, heirs
}

// carryNode places the successors of a class or a method that the old build defines.
func (c *carrier) carryNode(s *section, n *node, flags profile.Flags) error {
	successors, heirs := c.successors(n)
	s.items = append(s.items, item{n, flags, heirs})
	for _, successor := range successors {
		if err := c.place(s, successor, flags); err != nil {
			return err
		}
	}
	return nil
}

// translate returns the new descriptor of a type. lost is its class if that has
// no partner.
func (c *carrier) translate(descriptor string) (translated string, lost *node) {
	element := dex.ElementType(descriptor)
	switch n := c.old.byName[element]; {
	case n == nil:
		return descriptor, nil
	case n.partner == nil:
		return "", &n.node
	default:
		return descriptor[:len(descriptor)-len(element)] + c.next.descriptor(n.partner.class), nil
	}
}

// successorDex returns the number of the new DEX file that takes the place of s's.
func (c *carrier) successorDex(s source) int { return min(s.dex, len(c.next.files)-1) }

// homes returns the numbers of the new DEX files in the order in which to try
// them for an id of a class: the one that defines it, s's successor, the rest.
func (c *carrier) homes(s source, class string) []int {
	var order []int
	if n := c.next.byName[class]; n != nil {
		order = append(order, n.dex)
	}
	order = append(order, c.successorDex(s))
	for d := range c.next.files {
		order = append(order, d)
	}
	return order
}

func (c *carrier) carryClass(s source, descriptor string) error {
	if n := c.old.byName[descriptor]; n != nil {
		return c.carryNode(s.section, &n.node, 0)
	}
	// An array, or one of the platform's classes.
	translated, lost := c.translate(descriptor)
	if lost != nil {
		c.loseClass(LostClass, descriptor, c.whyLost(lost))
		return nil
	}
	c.Classes.Kept++
	homes := c.homes(s, translated)
	if _, hadID := c.old.files[s.dex].FindType(descriptor); !hadID && c.next.byName[translated] == nil {
		homes = homes[:1] // an extra descriptor stays with its entry
	}
	for _, d := range homes {
		if t, ok := c.next.files[d].FindType(translated); ok {
			e, err := c.entry(s.section, d)
			if err == nil {
				e.Classes.Add(t)
			}
			return err
		}
	}
	e, err := c.entry(s.section, homes[0])
	if err != nil {
		return err
	}
	extra, err := c.Profile.AddDescriptor(translated)
	e.ExtraClasses.Add(extra)
	return err
}

func (c *carrier) carryMethod(s source, m dex.MethodIndex) error {
	n := c.old.defined(s.dex, m)
	if n == nil {
		// Another DEX file may define it, or its class may only inherit it.
		file := c.old.files[s.dex]
		n = c.old.methodAt(s.dex, m).node
		if n == nil || n.kind != method || c.old.descriptor(n.class) != file.Type(file.Method(m).Class) {
			return c.carryReference(s, m, n)
		}
	}
	if err := c.carryNode(s.section, n, s.Flags(m)); err != nil {
		return err
	}
	return c.carryCaches(s, m, n)
}

// carryReference carries a method id that names no definition, such as that of an
// inherited method. n is what it resolves to, or its class, or nil.
func (c *carrier) carryReference(s source, m dex.MethodIndex, n *node) error {
	if n != nil && n.partner == nil {
		c.Lost = append(c.Lost, Loss{Kind: LostMethod, Reason: c.whyLost(n), Name: c.methodRule(s, m)})
		return nil
	}
	d, placed, ok := c.findReference(s, m, n)
	if !ok {
		c.Lost = append(c.Lost, Loss{Kind: LostMethod, Reason: Removed, Name: c.methodRule(s, m)})
		return nil
	}
	e, err := c.entry(s.section, d)
	if err != nil {
		return err
	}
	e.AddMethod(placed, s.Flags(m))
	c.Methods.Kept++
	return c.carryCaches(s, m, nil)
}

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
			name, signature = c.next.residual(want)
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

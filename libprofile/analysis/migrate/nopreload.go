package migrate

import "github.com/artprof/artprof/libprofile/dex"

// carryNoPreload moves an entry's list of classes that must not be preloaded.
func (c *carrier) carryNoPreload(s source) error {
	if !s.ListsNoPreload() {
		return nil
	}
	// The list stays even if no class is left in it, or ART would consult another.
	e, err := c.entry(s.section, c.successorDex(s))
	if err != nil {
		return err
	}
	e.NoPreloadMarker = true
	for t := range s.NoPreload.All() {
		descriptor := c.old.files[s.dex].Type(t)
		n := c.old.byName[descriptor]
		if n == nil { // ART lists only classes that the app defines
			c.loseClass(LostNoPreload, descriptor, Removed)
			continue
		}
		successors, _ := c.successors(&n.node)
		if len(successors) == 0 {
			c.loseClass(LostNoPreload, descriptor, c.whyLost(&n.node))
			continue
		}
		c.NoPreload.Kept++
		for _, successor := range successors {
			e, err := c.entry(s.section, successor.class.dex)
			if err != nil {
				return err
			}
			e.NoPreload.Add(dex.TypeIndex(successor.index))
		}
	}
	return nil
}

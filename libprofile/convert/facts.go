package convert

import (
	"fmt"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
)

type converter struct {
	Facts
	p      *profile.Profile
	pairs  map[*profile.Entry]app.Pair
	losses tally
}

// newConverter gives each entry whose DEX file is at hand that file's counts.
func newConverter(p *profile.Profile, facts Facts) (*converter, error) {
	c := &converter{Facts: facts, p: p, pairs: map[*profile.Entry]app.Pair{}}
	for _, pair := range facts.App.Pair(p) {
		if c.pairs[pair.Entry] = pair; pair.Fit == app.Exact {
			pair.Entry.NumTypes, pair.Entry.NumMethods = pair.Dex.NumTypes, pair.Dex.NumMethods
		}
	}
	return c, p.Validate()
}

// needs is what an output must know about each entry.
type needs struct{ methodCount, typeCount, classDefs, classTypes bool }

// lacking names the first of n that e lacks, and whether a .profm can give it.
func (n needs) lacking(e *profile.Entry) (what string, inMeta bool) {
	switch {
	case n.methodCount && e.NumMethods == profile.Unknown:
		return "the method count", false
	case n.classTypes && e.Classes.Empty() && !e.ClassDefs.Empty():
		return "the classes' type indexes", false
	case n.typeCount && e.NumTypes == profile.Unknown:
		return "the type count", true
	case n.classDefs && e.ClassDefs.Empty() && !e.Classes.Empty():
		return "the classes' definition indexes", true
	}
	return "", false
}

// complete fills in what is needed. An error reads on from the output's name.
func (c *converter) complete(n needs) error {
	var metaErr error
	metaTried := c.Meta == nil
	for _, e := range c.p.Entries() {
		what, inMeta := n.lacking(e)
		if what == "" || c.pairs[e].Fit == app.Exact {
			continue
		}
		if inMeta && !metaTried {
			metaErr, metaTried = c.applyMeta(), true
			if what, inMeta = n.lacking(e); what == "" {
				continue
			}
		}
		needed := fmt.Sprintf("needs %s of %.80q", what, e.Key)
		switch {
		case inMeta && metaErr != nil:
			return fmt.Errorf("%s, but the .profm is for another profile: %w", needed, metaErr)
		case c.App != nil:
			return fmt.Errorf("%s, but %s", needed, c.pairs[e].Misfit())
		case inMeta && c.Meta != nil:
			return fmt.Errorf("%s: a .profm of format %s lacks it, so %w", needed, c.Meta.Version, ErrNeedsApp)
		case inMeta:
			return fmt.Errorf("%s: %w", needed, ErrNeedsAppOrMeta)
		}
		return fmt.Errorf("%s: %w", needed, ErrNeedsApp)
	}
	for _, e := range c.p.Entries() {
		if what, _ := n.lacking(e); what != "" {
			if err := c.fillClasses(e); err != nil {
				return fmt.Errorf("needs %s: %w", what, err)
			}
		}
	}
	return nil
}

// applyMeta takes the .profm's word for the entries whose DEX file is not at hand.
func (c *converter) applyMeta() error {
	described := c.p.Clone()
	for _, e := range described.Entries() {
		if c.pairs[c.p.Entries()[e.Position()]].Fit == app.Exact {
			e.NumTypes = profile.Unknown
		}
	}
	if err := c.Meta.Apply(described); err != nil {
		return err
	}
	for i, e := range c.p.Entries() {
		if from := described.Entries()[i]; c.pairs[e].Fit != app.Exact {
			e.NumTypes, e.ClassDefs = from.NumTypes, from.ClassDefs
		}
	}
	return nil
}

// fillClasses derives each of an entry's two class sets from the other.
func (c *converter) fillClasses(e *profile.Entry) error {
	d := c.pairs[e].Dex
	file, err := d.Load()
	if err != nil {
		return err
	}
	if e.ClassDefs.End() > file.NumClasses() {
		return fmt.Errorf("entry %.80q lists class definition %d, but %s has only %d", e.Key, e.ClassDefs.End()-1, d.Name, file.NumClasses())
	}
	for position := range e.ClassDefs.All() {
		e.Classes.Add(file.Class(position).Type)
	}
	for t := range e.Classes.All() {
		if position, ok := file.FindClass(t); ok {
			e.ClassDefs.Add(position)
		}
	}
	return nil
}

// countUndefinedClasses notes the classes that have no definition index.
func (c *converter) countUndefinedClasses() {
	for _, e := range c.p.Entries() {
		c.losses[UndefinedClasses] += max(e.Classes.Len()-e.ClassDefs.Len(), 0)
		if e.ClassDefs.Empty() {
			e.Classes.Clear()
		}
	}
}

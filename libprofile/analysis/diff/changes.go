package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// ChangeKind is what happened to a class or a method on the way from A to B.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Flags   ChangeKind = "flags"
	Caches  ChangeKind = "inline_caches"
)

// A Change is one to a class or a method. Its texts are UTF-8.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Name is a rule without flags or, if ByIndex is set, such as
	// "classes.dex: method 12".
	Name    string `json:"name"`
	ByIndex bool   `json:"by_index,omitempty"`
	IsClass bool   `json:"class,omitempty"`
	// Package is dotted. For an index it is the entry's key.
	Package string `json:"package"`
	// A and B are the flags on each side or, for [Caches], the caches.
	A string `json:"a,omitempty"`
	B string `json:"b,omitempty"`
	// Renumbered marks an addition and a removal that differ only in a
	// compiler's counter or hash, as those of a lambda do.
	Renumbered bool `json:"renumbered,omitempty"`
}

// Tally counts changes. A renumbering counts once, and as nothing else.
type Tally struct {
	MethodsAdded   int `json:"methods_added"`
	MethodsRemoved int `json:"methods_removed"`
	ClassesAdded   int `json:"classes_added"`
	ClassesRemoved int `json:"classes_removed"`
	Flags          int `json:"flags"`
	Caches         int `json:"inline_caches"` // methods whose caches changed
	Renumbered     int `json:"renumbered"`
}

// Substance returns the number of changes other than flags and renumberings,
// which vary from one recording to the next.
func (t Tally) Substance() int {
	return t.MethodsAdded + t.MethodsRemoved + t.ClassesAdded + t.ClassesRemoved + t.Caches
}

// Plus returns the sum of two tallies.
func (t Tally) Plus(u Tally) Tally {
	return Tally{t.MethodsAdded + u.MethodsAdded, t.MethodsRemoved + u.MethodsRemoved, t.ClassesAdded + u.ClassesAdded,
		t.ClassesRemoved + u.ClassesRemoved, t.Flags + u.Flags, t.Caches + u.Caches, t.Renumbered + u.Renumbered}
}

func (t *Tally) add(c *Change) {
	switch {
	case c.Renumbered && c.Kind == Added:
		t.Renumbered++
	case c.Renumbered:
	case c.Kind == Flags:
		t.Flags++
	case c.Kind == Caches:
		t.Caches++
	case c.Kind == Added && c.IsClass:
		t.ClassesAdded++
	case c.Kind == Added:
		t.MethodsAdded++
	case c.IsClass:
		t.ClassesRemoved++
	default:
		t.MethodsRemoved++
	}
}

// Package is the changes in one package.
type Package struct {
	Name string `json:"name"`
	// Own is set for the app's own code. Without an app, that is whatever is in no
	// well-known library.
	Own bool `json:"own"`
	Tally
}

// A Flip counts the methods whose flags went from A to B.
type Flip struct {
	A     string `json:"a"`
	B     string `json:"b"`
	Count int    `json:"count"`
}

func spellFlags(f profile.Flags) string {
	if boot := f &^ profile.AppFlags; boot != 0 {
		return fmt.Sprintf("%s(%#x)", f, uint16(boot))
	}
	return f.String()
}

// changesBetween returns the changes sorted by name, with indexes in numeric order.
func changesBetween(a, b items) []*Change {
	const digits = "0123456789"
	changes := []*Change{}
	packages := map[string]string{} // by class
	add := func(kind ChangeKind, n name, it item, was, is string) {
		c := &Change{Kind: kind, Name: dex.ToUTF8(n.text), ByIndex: n.dex != "", IsClass: it.flags == 0, Package: n.dex, A: dex.ToUTF8(was), B: dex.ToUTF8(is)}
		if !c.ByIndex {
			class := classOf(c.Name)
			if c.Package = packages[class]; c.Package == "" {
				c.Package = dex.Package(class)
				packages[class] = c.Package
			}
		}
		changes = append(changes, c)
	}
	shared := 0
	for n, was := range a {
		is, kept := b[n]
		if !kept {
			add(Removed, n, was, spellFlags(was.flags), "")
			continue
		}
		if shared++; was.flags != is.flags {
			add(Flags, n, was, spellFlags(was.flags), spellFlags(is.flags))
		}
		if was.caches != is.caches {
			add(Caches, n, was, was.caches, is.caches)
		}
	}
	for n, is := range b {
		if shared == len(b) {
			break
		}
		if _, known := a[n]; !known {
			add(Added, n, is, "", spellFlags(is.flags))
		}
	}
	slices.SortFunc(changes, func(x, y *Change) int {
		if x.ByIndex && y.ByIndex && len(x.Name) != len(y.Name) && strings.TrimRight(x.Name, digits) == strings.TrimRight(y.Name, digits) {
			return len(x.Name) - len(y.Name)
		}
		if order := strings.Compare(x.Name, y.Name); order != 0 {
			return order
		}
		return cmp.Compare(x.Kind, y.Kind)
	})
	markRenumbered(changes)
	return changes
}

// classOf returns the class of a rule without flags.
func classOf(rule string) string {
	class, _, _ := strings.Cut(rule[strings.IndexByte(rule, '}')+1:], "->")
	return class
}

// markRenumbered pairs additions with removals of the same name but for its
// numbers. What is left over on either side is a real addition or removal.
func markRenumbered(changes []*Change) {
	type family struct{ added, removed []*Change }
	families := map[string]family{}
	for _, c := range changes {
		if c.ByIndex || c.Kind != Added && c.Kind != Removed {
			continue
		}
		stem := r8map.Unnumbered(c.Name)
		f := families[stem]
		if c.Kind == Added {
			f.added = append(f.added, c)
		} else {
			f.removed = append(f.removed, c)
		}
		families[stem] = f
	}
	for _, f := range families {
		for i := range min(len(f.added), len(f.removed)) {
			f.added[i].Renumbered, f.removed[i].Renumbered = true, true
		}
	}
}

// summarize counts the changes, and lists the largest packages and flips first.
func (r *Result) summarize(owners *build.Owners) {
	packages, flips := map[string]Package{}, map[Flip]int{}
	for _, c := range r.Changes {
		p, known := packages[c.Package]
		if !known {
			p.Name, p.Own = c.Package, !c.ByIndex && owners.Of(classOf(c.Name)) == build.Own
		}
		p.add(c)
		packages[c.Package] = p
		r.Totals.add(c)
		if c.Kind == Flags {
			flips[Flip{A: c.A, B: c.B}]++
		}
	}
	r.Packages = slices.SortedFunc(maps.Values(packages), func(x, y Package) int {
		return cmp.Or(y.Substance()-x.Substance(), y.Flags+y.Renumbered-x.Flags-x.Renumbered, strings.Compare(x.Name, y.Name))
	})
	for flip, count := range flips {
		r.Flips = append(r.Flips, Flip{flip.A, flip.B, count})
	}
	slices.SortFunc(r.Flips, func(x, y Flip) int {
		return cmp.Or(y.Count-x.Count, strings.Compare(x.A, y.A), strings.Compare(x.B, y.B))
	})
}

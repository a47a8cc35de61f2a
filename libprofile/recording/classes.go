package recording

import (
	"cmp"
	"maps"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// RanClass is one of the app's classes that was loaded.
type RanClass struct {
	Residual string
	Shown    string // the descriptor in the source, in UTF-8
	// Work is that of its methods.
	Work Work
	// Inferred says that no recording names it, but the code that ran needs it.
	Inferred bool
	// Startup says that the DEX files show that a start-up method needs it.
	Startup bool
}

// Classes returns the app's classes that were loaded, sorted by the names shown:
// those that a recording names, those whose methods ran and, if the DEX files are
// at hand, those that these must have loaded.
func (r *Run) Classes() []*RanClass {
	if r.classes != nil {
		return r.classes
	}
	byName := map[string]*RanClass{}
	add := func(descriptor string, inferred bool) *RanClass {
		if byName[descriptor] == nil {
			byName[descriptor] = &RanClass{Residual: descriptor, Shown: dex.ToUTF8(r.code.OriginalClass(descriptor)), Inferred: inferred}
		}
		return byName[descriptor]
	}
	for descriptor := range r.loaded {
		add(descriptor, false)
	}
	for _, m := range r.methods {
		// A native method's class is the app's too.
		if own := !m.Platform || m.def.class != nil; own && (m.watched || r.loaded[m.Residual.Class]) {
			add(m.Residual.Class, false).Work.Add(m.Total)
		}
	}
	for descriptor, startup := range r.infer() {
		add(descriptor, true).Startup = startup
	}
	r.classes = slices.SortedFunc(maps.Values(byName), func(a, b *RanClass) int {
		return cmp.Or(cmp.Compare(a.Shown, b.Shown), cmp.Compare(a.Residual, b.Residual))
	})
	return r.classes
}

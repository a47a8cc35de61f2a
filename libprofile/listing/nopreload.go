package listing

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// NoPreload is a profile's list of the classes that must not be preloaded.
type NoPreload struct {
	Count int `json:"count"`
	// Classes has the dotted, original names of those whose DEX file is at hand, sorted.
	Classes []string `json:"classes"`
}

// NoPreload returns the profile's list, or nil if it has none.
func (l *Listing) NoPreload() *NoPreload {
	list, listed := &NoPreload{Classes: []string{}}, false
	for _, pair := range l.pairs {
		list.Count, listed = list.Count+pair.Entry.NoPreload.Len(), listed || pair.Entry.ListsNoPreload()
	}
	if !listed {
		return nil
	}
	for i, e := range l.fitting.Entries() {
		for t := range e.NoPreload.All() {
			list.Classes = append(list.Classes, dex.ToUTF8(dex.DotName(l.index.ClassNames(l.numbers[i], t)[0])))
		}
	}
	slices.Sort(list.Classes)
	return list
}

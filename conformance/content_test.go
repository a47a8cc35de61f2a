package conformance

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// profileContent is what a profile means. Compression, section layout and the
// numbering of extra descriptors leave no trace in it.
type profileContent struct {
	Version codec.Version
	Dexes   []dexContent
}

type dexContent struct {
	ID           profile.DexID
	Classes      []dex.TypeIndex
	ExtraClasses []string
	ClassDefs    []dex.ClassIndex
	Methods      map[dex.MethodIndex]uint16 // flags as a number: their text leaves out the boot flags
	Caches       []string
}

func decodeContent(t *testing.T, data []byte) profileContent {
	t.Helper()
	p, version, err := codec.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return contentOf(p, version)
}

func contentOf(p *profile.Profile, version codec.Version) profileContent {
	content := profileContent{Version: version}
	for _, entry := range p.Entries() {
		d := dexContent{
			ID:        entry.DexID,
			Classes:   slices.Collect(entry.Classes.All()),
			ClassDefs: slices.Collect(entry.ClassDefs.All()),
			Methods:   map[dex.MethodIndex]uint16{},
		}
		for i := range entry.ExtraClasses.All() {
			d.ExtraClasses = append(d.ExtraClasses, p.Descriptors()[i])
		}
		slices.Sort(d.ExtraClasses)
		for m := range entry.Methods(profile.AllFlags).All() {
			d.Methods[m] = uint16(entry.Flags(m))
		}
		for _, cache := range entry.Caches() {
			d.Caches = append(d.Caches, describeCache(p, cache))
		}
		content.Dexes = append(content.Dexes, d)
	}
	return content
}

func describeCache(p *profile.Profile, cache profile.Cache) string {
	var types []string
	for _, t := range cache.Types() {
		if i, ok := t.Extra(); ok {
			types = append(types, p.Descriptors()[i])
		} else {
			position, index := t.ID()
			types = append(types, fmt.Sprintf("type %d of %s", index, p.Entries()[position].Key))
		}
	}
	slices.Sort(types)
	return fmt.Sprintf("method %d pc %d: %v %q", cache.Method, cache.PC, cache.Kind(), types)
}

func (c profileContent) sortDexes() {
	slices.SortFunc(c.Dexes, func(a, b dexContent) int { return cmp.Compare(a.ID.Key, b.ID.Key) })
}

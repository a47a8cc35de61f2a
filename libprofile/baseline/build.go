package baseline

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// LooksObfuscated reports whether many of the classes that files define have
// names such as "a" or "b2".
func LooksObfuscated(files []*dex.File) bool {
	var classes []string
	for _, file := range files {
		for i := range file.NumClasses() {
			classes = append(classes, file.Type(file.Class(dex.ClassIndex(i)).Type))
		}
	}
	return looksObfuscated(classes)
}

// MapID returns the id of the mapping that R8 wrote along with files, or "".
func MapID(files []*dex.File) string {
	for _, file := range files {
		for _, marker := range r8Markers(file) {
			if id := r8map.MapID(marker); id != "" {
				return id
			}
		}
	}
	return ""
}

// Member returns what the mapping says of a method id in DEX file number d. It
// is nil without a mapping, and for a method that the file only refers to.
func (x *Index) Member(d int, i dex.MethodIndex) *r8map.Member {
	if m := x.dexes[d].methods[i]; m != nil {
		return m.member
	}
	return nil
}

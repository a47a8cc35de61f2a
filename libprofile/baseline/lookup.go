package baseline

import (
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// OriginalClasses is [Index.ClassNames] for a descriptor from the DEX files.
func (x *Index) OriginalClasses(residual string) []string {
	if c := x.byName[residual]; c != nil {
		return c.names()
	}
	return []string{x.mapping.OriginalClass(residual)}
}

// OriginalMethods returns the names that [Index.Rules] gives a method of the DEX
// files: its own, then those of the source methods that R8 merged into it.
func (x *Index) OriginalMethods(residual r8map.Method) []r8map.Method {
	if c := x.byName[residual.Class]; c != nil {
		if m := c.find(residual); m != nil {
			return append([]r8map.Method{m.name()}, x.aliases(m)...)
		}
	}
	return []r8map.Method{x.mapping.OriginalMethod(residual)}
}

// ResidualMethod is the reverse of [Index.MethodName] for an index with a
// mapping. It reports whether the app defines a method of that original name.
func (x *Index) ResidualMethod(original r8map.Method) (r8map.Method, bool) {
	if m := x.byOriginal.find(original); m != nil {
		return m.residual(), true
	}
	return r8map.Method{}, false
}

// MappingMayAdd reports whether a mapping could add to s, which is what files
// selected without one.
func (s *Selection) MappingMayAdd(files []*rules.File) bool { return needsMapping(files, s.Outcomes) }

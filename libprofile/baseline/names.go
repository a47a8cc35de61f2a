package baseline

import (
	"slices"
	"strconv"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// MethodName returns the original name of a method id in DEX file number d,
// from 0, of those given to [NewIndex]. No two methods that the app defines get
// the same name. The id must be in range.
func (x *Index) MethodName(d int, i dex.MethodIndex) r8map.Method {
	code := x.dexes[d]
	if m := code.methods[i]; m != nil {
		return m.name
	}
	return x.mapping.OriginalMethod(methodRef(code.file, i))
}

// ClassNames returns the original names of a type id in DEX file number d: its
// own, then those of the classes that R8 merged into it. The id must be in range.
func (x *Index) ClassNames(d int, t dex.TypeIndex) []string {
	code := x.dexes[d]
	if position, ok := code.file.FindClass(t); ok {
		return code.classes[position].names()
	}
	return []string{x.mapping.OriginalClass(code.file.Type(t))}
}

func (c *class) names() []string { return append([]string{c.name}, c.merged...) }

func methodRef(file *dex.File, i dex.MethodIndex) r8map.Method {
	id := file.Method(i)
	return r8map.Method{Class: file.Type(id.Class), Name: file.String(id.Name), Proto: file.Signature(id.Proto)}
}

func (x *Index) addOriginalNames() {
	x.byName = make(map[string]*class, len(x.classes))
	surviving := make(map[string]bool, len(x.classes))
	var declared []r8map.Method
	for _, c := range x.classes {
		if x.byName[c.residual] == nil {
			x.byName[c.residual] = c
		}
		entry := x.mapping.Class(c.residual)
		c.name = x.mapping.OriginalClass(c.residual)
		c.synthesized = entry != nil && entry.Synthesized || r8map.IsSynthetic(c.name, "")
		surviving[c.name] = true

		declared = declared[:0]
		for i := range c.methods {
			declared = append(declared, c.methods[i].residual)
		}
		for i, member := range entry.Bind(declared) {
			if c.methods[i].listed = member != nil; member == nil {
				member = x.unlisted(&c.methods[i])
			}
			c.methods[i].member = member
		}
	}
	for _, c := range x.classes {
		c.findMerged(x.mapping.Class(c.residual), surviving)
	}
	x.nameMethods()
}

// unlisted describes a method that the mapping leaves out, as it may one that
// kept its name.
func (x *Index) unlisted(m *method) *r8map.Member {
	member := &r8map.Member{Original: x.mapping.OriginalTypes(m.residual)}
	if r8map.IsSynthetic(member.Original.Class, member.Original.Name) {
		member.Synthesized = true
	} else {
		member.Origins = []r8map.Method{member.Original}
	}
	return member
}

// findMerged infers which classes R8 merged into c. A mapping does not list
// them, but it shows whose fields and methods c holds.
func (c *class) findMerged(entry *r8map.Class, surviving map[string]bool) {
	if entry == nil || c.synthesized {
		return
	}
	merged := slices.Clone(entry.FieldOrigins)
	for i := range c.methods {
		for _, origin := range c.methods[i].member.Origins {
			merged = append(merged, origin.Class)
		}
	}
	merged = slices.DeleteFunc(merged, func(name string) bool { return surviving[name] || r8map.IsSynthetic(name, "") })
	slices.Sort(merged)
	c.merged = slices.Compact(merged)
}

// nameMethods gives each method a name of its own. A source method has first
// claim to its name, ahead of a bridge to it or a lambda that inlined it.
func (x *Index) nameMethods() {
	x.byOriginal = make(map[r8map.Method]*method, len(x.methods))
	claim := func(m *method, name r8map.Method) bool {
		if other := x.byOriginal[name]; other != nil && other.residual != m.residual {
			return false
		}
		x.byOriginal[name], m.name = m, name
		return true
	}
	var clashes []*method
	for _, generated := range []bool{false, true} {
		for _, m := range x.methods {
			if generated == (m.member.Synthesized || m.owner.synthesized) && !claim(m, m.member.Original) {
				clashes = append(clashes, m)
			}
		}
	}
	for _, m := range clashes {
		name := x.mapping.OriginalTypes(m.residual)
		name.Name = m.member.Original.Name
		if claim(m, name) {
			continue
		}
		stem := name.Name + "$r8$"
		for n := int(m.Index); !claim(m, name); n += dex.MaxIDs {
			name.Name = stem + strconv.Itoa(n)
		}
	}
}

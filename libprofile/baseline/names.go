package baseline

import (
	"slices"
	"strconv"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// MethodName returns the original name of a method id in DEX file number d,
// from 0, of those given to [NewIndex]. No two methods that the app defines get
// the same name. The id must be in range.
func (x *Index) MethodName(d int, i dex.MethodIndex) r8map.Method {
	code := x.dexes[d]
	if m := code.methods[i]; m != nil {
		return m.name()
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

func (m *method) residual() r8map.Method {
	d := m.owner.in
	id := d.file.Method(m.Index)
	return r8map.Method{Class: m.owner.residual, Name: d.file.String(id.Name), Proto: d.protos[id.Proto]}
}

func (m *method) residualName() string {
	if m.entry.Listed() {
		return m.entry.Name()
	}
	return m.residual().Name
}

// original, synthesized and origins are those of [r8map.Entry], also for a method
// that the mapping leaves out, as it may one that kept its name.
func (m *method) original() r8map.Method {
	if m.entry.Listed() {
		return m.entry.Original()
	}
	return m.owner.in.mapping.OriginalTypes(m.residual())
}

func (m *method) synthesized() bool {
	if m.entry.Listed() {
		return m.entry.Synthesized()
	}
	return r8map.IsSynthetic(m.owner.name, m.residual().Name)
}

func (m *method) origins(yield func(r8map.Method) bool) {
	if m.entry.Listed() {
		m.entry.Origins(yield)
	} else if !m.synthesized() {
		yield(m.original())
	}
}

func (m *method) hasOrigins() bool {
	for range m.origins {
		return true
	}
	return false
}

// name returns the original name, made unique in the app.
func (m *method) name() r8map.Method {
	if renamed := m.owner.in.renamed; renamed != nil {
		if name, ok := renamed[m.Index]; ok {
			return name
		}
	}
	return m.original()
}

func (x *Index) addOriginalNames() {
	x.byOriginal = newNameTable(x.methods)
	claims := pages.Make[claim](len(x.methods))
	x.eachShare(func(classes []*class) {
		var declared []r8map.Method
		var bound []r8map.Entry
		for _, c := range classes {
			if c.entry = x.mapping.Class(c.residual); c.entry != nil {
				c.name = c.entry.Original
			}
			c.synthesized = c.entry != nil && c.entry.Synthesized || r8map.IsSynthetic(c.name, "")
			declared = declared[:0]
			for i := range c.methods {
				declared = append(declared, c.methods[i].residual())
			}
			bound = c.entry.BindEntries(bound[:0], declared)
			for i := range c.methods {
				m := &c.methods[i]
				m.entry = bound[i]
				claims[m.id] = claim{x.byOriginal.hash(m.original()), c.synthesized || m.synthesized()}
			}
			x.findMerged(c)
		}
	})
	x.nameMethods(claims)
}

// survives reports whether the app still has a class of an original name.
func (x *Index) survives(original string) bool {
	residual := x.mapping.ResidualClass(original)
	return x.byName[residual] != nil && x.mapping.OriginalClass(residual) == original
}

// findMerged infers which classes R8 merged into c. A mapping does not list
// them, but it shows whose fields and methods c holds.
func (x *Index) findMerged(c *class) {
	if c.entry == nil || c.synthesized {
		return
	}
	merged := slices.Clone(c.entry.FieldOrigins)
	for i := range c.methods {
		for origin := range c.methods[i].origins {
			if origin.Class != c.name {
				merged = append(merged, origin.Class)
			}
		}
	}
	slices.Sort(merged)
	c.merged = slices.DeleteFunc(slices.Compact(merged), func(name string) bool { return x.survives(name) || r8map.IsSynthetic(name, "") })
}

// A claim is a method's bid for its original name.
type claim struct {
	hash      uint32
	generated bool
}

// nameMethods gives each method a name of its own. A source method has first
// claim to its name, ahead of a bridge to it or a lambda that inlined it.
func (x *Index) nameMethods(claims []claim) {
	const lookAhead = 64
	var clashes []*method
	for _, generated := range []bool{false, true} {
		for id, c := range claims {
			if id%lookAhead == 0 {
				x.byOriginal.fetch(claims[id:min(id+lookAhead, len(claims))], generated)
			}
			if c.generated == generated && !x.byOriginal.add(id, c.hash) {
				clashes = append(clashes, x.methods[id])
			}
		}
	}
	for _, m := range clashes {
		d := m.owner.in
		if d.renamed == nil {
			d.renamed = make(map[dex.MethodIndex]r8map.Method)
		}
		name := x.mapping.OriginalTypes(m.residual())
		name.Name = m.original().Name
		stem := name.Name + "$r8$"
		for n := int(m.Index); ; n += dex.MaxIDs {
			if d.renamed[m.Index] = name; x.byOriginal.add(int(m.id), x.byOriginal.hash(name)) {
				break
			}
			name.Name = stem + strconv.Itoa(n)
		}
	}
}

package build

import (
	"slices"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Names translates between the names in a build's source ("original") and those
// in its DEX files ("residual"). Without a mapping they are the same. All are in
// modified UTF-8.
//
// A DEX file is given by its position in [app.App.Dex], and ids must be in range.
type Names struct {
	// Files is the loaded DEX files.
	Files   []*dex.File
	mapping *r8map.Mapping
	index   *baseline.Index // only with both a mapping and DEX files
}

// Names loads the DEX files and the mapping.
func (b *Build) Names() (*Names, error) {
	mapping, err := b.Mapping()
	if err != nil {
		return nil, err
	}
	n := &Names{mapping: mapping}
	if n.Files, err = b.Dex(); err == nil && mapping != nil && b.App != nil {
		n.index, err = b.Index()
	}
	if err != nil {
		return nil, err
	}
	return n, nil
}

// Mapped reports whether the names go through a mapping.
func (n *Names) Mapped() bool { return n.mapping != nil }

// Method returns the original name of a method id. No two methods that the app
// defines get the same name.
func (n *Names) Method(d int, i dex.MethodIndex) r8map.Method {
	if n.index != nil {
		return n.index.MethodName(d, i)
	}
	file := n.Files[d]
	id := file.Method(i)
	return r8map.Method{Class: file.Type(id.Class), Name: file.String(id.Name), Proto: file.Signature(id.Proto)}
}

// Class returns the original name of a type id.
func (n *Names) Class(d int, t dex.TypeIndex) string { return n.OriginalClass(n.Files[d].Type(t)) }

// OriginalClass returns the original name of a type. One that is not the app's
// is returned as it is.
func (n *Names) OriginalClass(residual string) string { return n.mapping.OriginalClass(residual) }

// OriginalMethod is [Names.Method] for a name.
func (n *Names) OriginalMethod(residual r8map.Method) r8map.Method {
	return n.originalMethods(residual)[0]
}

func (n *Names) originalMethods(residual r8map.Method) []r8map.Method {
	if n.index != nil {
		return n.index.OriginalMethods(residual)
	}
	return []r8map.Method{n.mapping.OriginalMethod(residual)}
}

// ResidualClass is the reverse of [Names.OriginalClass].
func (n *Names) ResidualClass(original string) string { return n.mapping.ResidualClass(original) }

// ResidualMethod is the reverse of [Names.OriginalMethod]. It reports whether
// the DEX files define the method, which they do not if R8 inlined or removed it.
func (n *Names) ResidualMethod(original r8map.Method) (r8map.Method, bool) {
	if n.index != nil {
		return n.index.ResidualMethod(original)
	}
	_, _, defined := n.FindMethod(original)
	return original, defined
}

// Synthetic reports whether a compiler made up a method id's original name, so
// that it may be other code in the next build.
func (n *Names) Synthetic(d int, i dex.MethodIndex) bool {
	if n.index != nil {
		if member := n.index.Member(d, i); member != nil && member.Synthesized {
			return true
		}
	}
	m := n.Method(d, i)
	return r8map.IsSynthetic(m.Class, m.Name)
}

// OriginalRules returns a rule in residual names, as a recording of the build
// has them, in original names. Code that R8 merged gives a rule for each source
// class or method in it, if the DEX files are at hand. A name with a wildcard
// stays as it is.
func (n *Names) OriginalRules(r rules.Rule) (original []rules.Rule) {
	switch r.Kind {
	case rules.MethodRule:
		r.Caches = n.OriginalCaches(r.Caches)
		for _, m := range n.originalMethods(r8map.Method{Class: r.Class, Name: r.Name, Proto: "(" + r.Params + ")" + r.Return}) {
			r.Class, r.Name = m.Class, m.Name
			r.Params, r.Return = dex.CutSignature(m.Proto)
			original, r.Caches = append(original, r), nil
		}
	default:
		classes := []string{n.OriginalClass(r.Class)}
		if n.index != nil {
			classes = n.index.OriginalClasses(r.Class)
		}
		for _, r.Class = range classes {
			original = append(original, r)
		}
	}
	return original
}

// OriginalCaches returns a copy of inline caches, in original names.
func (n *Names) OriginalCaches(residual []rules.Cache) []rules.Cache {
	caches := slices.Clone(residual)
	for i := range caches {
		c := &caches[i]
		c.Receiver, c.Types = n.OriginalClass(c.Receiver), slices.Clone(c.Types)
		for k, t := range c.Types {
			c.Types[k] = n.OriginalClass(t)
		}
	}
	return caches
}

// FindClass returns the definition of a residual class that ART would load, and
// the position of its DEX file.
func (n *Names) FindClass(residual string) (d int, def dex.Class, ok bool) {
	for d, file := range n.Files {
		if t, ok := file.FindType(residual); ok {
			if position, ok := file.FindClass(t); ok {
				return d, file.Class(position), true
			}
		}
	}
	return 0, def, false
}

// FindMethod is [Names.FindClass] for a method that its class declares. It finds
// nothing in a class whose data is corrupt, as ART would not load that.
func (n *Names) FindMethod(residual r8map.Method) (d int, def dex.MethodDef, ok bool) {
	d, class, ok := n.FindClass(residual.Class)
	if !ok {
		return 0, def, false
	}
	params, result := dex.CutSignature(residual.Proto)
	if i, ok := n.Files[d].FindMethod(class.Type, residual.Name, params, result); ok {
		members, _ := n.Files[d].Members(class)
		if at := slices.IndexFunc(members.Methods, func(m dex.MethodDef) bool { return m.Index == i }); at >= 0 {
			return d, members.Methods[at], true
		}
	}
	return 0, def, false
}

package stale

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// inventory is the part of a build's source names that can explain a rule.
type inventory struct {
	library bool // the build is class files
	shrunk  bool
	hosts   map[string]bool           // by [outermost]
	methods map[string][]r8map.Method // those with "$" in their names, by class
}

func takeInventory(b *build.Build) (*inventory, error) {
	code := &inventory{library: b.App == nil, hosts: map[string]bool{}, methods: map[string][]r8map.Method{}}
	if !code.library {
		return code, code.addApp(b)
	}
	classes, err := b.Classes()
	for _, class := range classes {
		code.hosts[outermost(class.Descriptor)] = true
		for _, m := range class.Methods {
			code.add(r8map.Method{Class: class.Descriptor, Name: m.Name, Proto: m.Proto})
		}
	}
	return code, err
}

func (code *inventory) addApp(b *build.Build) error {
	names, err := b.Names()
	if err != nil {
		return err
	}
	mapping, _ := b.Mapping() // Names has read it
	code.shrunk, _ = b.Shrunk()
	for d, file := range names.Files {
		for i := range file.NumClasses() {
			class := file.Class(dex.ClassIndex(i))
			code.hosts[outermost(names.Class(d, class.Type))] = true
			members, err := file.Members(class)
			if err != nil {
				return b.App.Dex[d].Wrap(err)
			}
			for _, m := range members.Methods {
				code.add(names.Method(d, m.Index))
			}
		}
	}
	if mapping != nil {
		for _, m := range mapping.InlinedMethods() {
			code.add(m)
		}
	}
	return nil
}

func (code *inventory) add(m r8map.Method) {
	if code.hosts[outermost(m.Class)] = true; strings.Contains(m.Name, "$") {
		code.methods[m.Class] = append(code.methods[m.Class], m)
	}
}

func (code *inventory) has(class string, fits func(r8map.Method) bool) bool {
	return slices.ContainsFunc(code.methods[class], fits)
}

// otherVariant returns the name that a rule's method has in this build, if they
// differ only in the suffix that Kotlin gives an internal member, or else "".
func (code *inventory) otherVariant(r *rules.Rule) string {
	stem := withoutVariant(r.Name)
	if stem == r.Name {
		return ""
	}
	proto := "(" + r.Params + ")" + r.Return
	for _, m := range code.methods[r.Class] {
		if m.Proto == proto && m.Name != r.Name && withoutVariant(m.Name) == stem {
			return m.Name
		}
	}
	return ""
}

// withoutVariant turns "warm$app_release$default" into "warm$app_$default". The
// variant may have any name, but the module's comes before it.
func withoutVariant(name string) string {
	parts := strings.Split(name, "$")
	for i := 1; i < len(parts); i++ {
		// After "access$" comes a member's own name, and "_init_" stands for a constructor.
		if at := strings.LastIndexByte(parts[i], '_'); at > 0 && parts[i][0] != '_' && parts[i-1] != "access" && parts[i-1] != "lambda" {
			parts[i] = parts[i][:at+1]
		}
	}
	return strings.Join(parts, "$")
}

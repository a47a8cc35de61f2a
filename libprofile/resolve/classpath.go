// Package resolve joins names and indexes, as AOSP's profman does: it makes a
// profile from rules and DEX files, and names what a profile holds.
package resolve

import (
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
)

// Classpath is loaded DEX files in the order that they are searched. It is for
// one goroutine at a time.
type Classpath struct {
	units   []*unit
	classes map[string]typeRef // the first definition of each class
}

// unit is a loaded DEX file.
type unit struct {
	*app.Dex
	file *dex.File
	// Of the classes decoded so far. Without this, a class's cost would grow
	// with the square of its methods.
	declared map[dex.TypeIndex]map[dex.MethodIndex]dex.MethodDef
}

// typeRef is a type id in one DEX file.
type typeRef struct {
	unit  *unit
	index dex.TypeIndex
}

// Load loads DEX files, in parallel, as a classpath.
func Load(dexes []*app.Dex) (*Classpath, error) {
	files, err := app.LoadAll(dexes)
	if err != nil {
		return nil, err
	}
	cp, classes := new(Classpath), 0
	for i, f := range files {
		cp.units = append(cp.units, &unit{Dex: dexes[i], file: f})
		classes += f.NumClasses()
	}
	cp.classes = make(map[string]typeRef, classes)
	for _, u := range slices.Backward(cp.units) {
		for i := range u.file.NumClasses() {
			t := u.file.Class(dex.ClassIndex(i)).Type
			cp.classes[u.file.Type(t)] = typeRef{u, t}
		}
	}
	return cp, nil
}

// findType returns a type's definition or else, if references count, its id in
// the last DEX file that has one.
func (cp *Classpath) findType(descriptor string, references bool) (typeRef, bool) {
	if ref, ok := cp.classes[descriptor]; ok || !references {
		return ref, ok
	}
	for _, u := range slices.Backward(cp.units) {
		if t, ok := u.file.FindType(descriptor); ok {
			return typeRef{u, t}, true
		}
	}
	return typeRef{}, false
}

// members returns what a class declares, which is nothing if the file only
// refers to it.
func (u *unit) members(t dex.TypeIndex) (dex.Members, error) {
	class, ok := u.file.FindClass(t)
	if !ok {
		return dex.Members{}, nil
	}
	members, err := u.file.Members(u.file.Class(class))
	if err != nil {
		return members, u.Wrap(err)
	}
	return members, nil
}

// declaration returns a method's declaration, if its own class has one.
func (u *unit) declaration(m dex.MethodIndex) (dex.MethodDef, bool, error) {
	class := u.file.Method(m).Class
	if u.declared[class] == nil {
		members, err := u.members(class)
		if err != nil {
			return dex.MethodDef{}, false, err
		}
		if u.declared == nil {
			u.declared = map[dex.TypeIndex]map[dex.MethodIndex]dex.MethodDef{}
		}
		u.declared[class] = make(map[dex.MethodIndex]dex.MethodDef, len(members.Methods))
		for _, def := range members.Methods {
			u.declared[class][def.Index] = def
		}
	}
	def, ok := u.declared[class][m]
	return def, ok, nil
}

// calls returns the calls in a method's body that keep accepts.
func (u *unit) calls(def dex.MethodDef, keep func(dex.Opcode) bool) ([]dex.Call, error) {
	calls, err := u.file.Calls(def)
	if err != nil {
		return nil, u.Wrap(err)
	}
	return slices.DeleteFunc(calls, func(c dex.Call) bool { return !keep(c.Opcode) }), nil
}

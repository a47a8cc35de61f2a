package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// resolve returns the method that a call in m names, or nil.
func (m *Method) resolve(call *dex.Instruction) *Method {
	p, ref := m.Class.program, methodRef{m.File, dex.MethodIndex(call.Index)}
	named, known := p.resolved[ref]
	if !known {
		id := m.File.Method(ref.index)
		named = p.Class(m.File.Type(id.Class)).resolveMethod(methodKey(m.File, id))
		p.resolved[ref] = named
	}
	return named
}

// resolveMethod returns the method that a call through c names, or nil. Where the
// platform may be hiding it, the result is a method of which nothing is known.
func (c *Class) resolveMethod(key member) *Method {
	if !c.loadable {
		return nil
	}
	for s := c; s != nil; s = s.super {
		if m := s.method(key); m != nil {
			return m
		}
	}
	for _, s := range slices.Backward(c.supertypes) {
		if m := s.method(key); m != nil {
			return m
		}
	}
	owner := c.platformPart()
	if owner == nil {
		return nil
	}
	m := &Method{Class: owner, Name: key.name, Signature: key.signature, Def: dex.MethodDef{Access: dex.Public}}
	m.original = m
	return m
}

// platformPart returns the nearest of c and its superclasses that the platform
// defines. It is nil only for a class without a superclass.
func (c *Class) platformPart() *Class {
	for c != nil && (!c.Platform || c.component != nil) {
		c = c.super
	}
	return c
}

// fieldOwner returns the class that declares a field named through c. One that the
// app does not declare is taken to be the platform's.
func (c *Class) fieldOwner(key member) *Class {
	if !c.loadable {
		return nil
	}
	if c.readMembers(); c.fields[key] {
		return c
	}
	for _, s := range slices.Backward(c.supertypes) {
		if s.readMembers(); s.fields[key] {
			return s
		}
	}
	return c.platformPart()
}

// Dispatch returns the method that a virtual or interface call of called runs on an
// instance of c, or nil if it cannot tell. For a default method that is a copy,
// which ART makes for each class that is the first in its line to have the method.
func (c *Class) Dispatch(called *Method) *Method {
	key := called.key()
	for s := c; s != nil; s = s.super {
		if m := s.method(key); m != nil && m.isVirtual() && m.overrides(called) {
			return m
		}
		if s.isOpaque() {
			return nil
		}
	}
	original := c.defaultMethod(key)
	if original == nil {
		return nil
	}
	holder := c
	for holder.super != nil && holder.super.defaultMethod(key) == original {
		holder = holder.super
	}
	if holder.copies[original] == nil {
		if holder.copies == nil {
			holder.copies = map[*Method]*Method{}
		}
		duplicate := *original
		holder.copies[original] = &duplicate
	}
	return holder.copies[original]
}

// overrides is for a method with the name and signature of base.
func (m *Method) overrides(base *Method) bool {
	return base.is(dex.Public|dex.Protected) || dex.Package(m.Class.Descriptor) == dex.Package(base.Class.Descriptor)
}

// defaultMethod returns the one default method of c's interfaces that no other hides.
func (c *Class) defaultMethod(key member) *Method {
	var found []*Method
	for _, face := range c.supertypes {
		if !face.isInterface() {
			continue
		}
		if m := face.method(key); m != nil && m.isVirtual() {
			found = append(slices.DeleteFunc(found, func(earlier *Method) bool { return face.isA(earlier.Class) }), m)
		}
	}
	found = slices.DeleteFunc(found, func(m *Method) bool { return m.is(dex.Abstract) })
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func (c *Class) hasDefaultMethods() bool {
	if !c.isInterface() {
		return false
	}
	c.readMembers()
	return slices.ContainsFunc(c.declared, func(m *Method) bool { return m.isVirtual() && !m.is(dex.Abstract) })
}

// MayImplement reports whether a virtual or interface call of called can reach m,
// going by their names alone.
func (m *Method) MayImplement(called *Method) bool { return m.key() == called.key() && m.isVirtual() }

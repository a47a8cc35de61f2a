package interp

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

type dispatchEntry struct{ called, target *method }

// dispatch returns the method that a virtual or interface call of called runs on an
// instance of c. The caller may first try c.recent.
func (vm *vm) dispatch(c *class, called *method) (*method, error) {
	target := c.targets[called]
	if target == nil {
		var err error
		if target, err = vm.selectTarget(c, called); err != nil {
			return nil, err
		}
		if target.class.isInterface() && !target.library {
			target = c.copyOf(target)
		}
		if c.targets == nil {
			c.targets = map[*method]*method{}
		}
		c.targets[called] = target
	}
	*c.recentFor(called) = dispatchEntry{called, target}
	return target, nil
}

// copyOf returns the copy of a default method that instances of c run. As in ART, it
// belongs to the highest superclass that has the method too.
func (c *class) copyOf(original *method) *method {
	for c.super.implements[original.class] {
		c = c.super
	}
	if c.copies[original] == nil {
		if c.copies == nil {
			c.copies = map[*method]*method{}
		}
		c.copies[original] = &method{
			member: original.member, class: original.class, access: original.access, def: original.def,
			original: original, holder: c,
		}
	}
	return c.copies[original]
}

func (c *class) recentFor(called *method) *dispatchEntry {
	return &c.recent[int(called.serial)%len(c.recent)]
}

func (vm *vm) selectTarget(c *class, called *method) (*method, error) {
	throughInterface := called.class.isInterface()
	vm.steps += int64(c.level + len(c.interfaces))
	switch {
	case c.isA(called.class):
	case throughInterface:
		return nil, vm.throwf("IncompatibleClassChangeError", "Class '%s' does not implement interface '%s' in call to '%s'", c, called.class, called)
	default:
		return nil, vm.malformedf("the receiver of %s is a %s", called, c)
	}

	var target *method
	if throughInterface {
		target = c.classMethodFor(called.member)
	} else {
		target = c.override(called)
	}
	if target == nil {
		defaults := slices.DeleteFunc(c.interfaceMethods(called.member), func(m *method) bool { return m.is(dex.Abstract) })
		if len(defaults) > 1 {
			return nil, vm.throwf("IncompatibleClassChangeError", "Conflicting default method implementations %s", called)
		}
		target = append(defaults, nil)[0]
	}
	switch {
	case target == nil || target.is(dex.Abstract):
		return nil, vm.throwf("AbstractMethodError", "abstract method \"%s\" on receiver java.lang.Class<%s>", called, c)
	case throughInterface && !target.is(dex.Public):
		return nil, vm.throwf("IllegalAccessError", "Method '%s' implementing interface method '%s' is not public", target, called)
	}
	return target, nil
}

// classMethodFor returns the nearest virtual method that c or a superclass declares.
func (c *class) classMethodFor(key member) *method {
	for ; c != nil; c = c.super {
		if m := c.methods[key]; m != nil && !m.is(dex.Static|dex.Private) {
			return m
		}
	}
	return nil
}

// override follows a method of a superclass down to c. A package-private method is
// overridden only from its own package, though an override may then widen it.
func (c *class) override(called *method) *method {
	current, open := called, called.is(dex.Public|dex.Protected)
	for _, sub := range c.ancestors[called.class.level+1:] {
		m := sub.methods[called.member]
		if m != nil && !m.is(dex.Static|dex.Private) && (open || sub.samePackage(called.class)) {
			current, open = m, open || m.is(dex.Public|dex.Protected)
		}
	}
	return current
}

// interfaceMethods returns the declarations in c's interfaces that no other of
// them overrides.
func (c *class) interfaceMethods(key member) []*method {
	var found []*method
	consider := func(face *class) {
		if m := face.methods[key]; m != nil && !m.is(dex.Static|dex.Private) {
			found = append(slices.DeleteFunc(found, func(earlier *method) bool { return face.implements[earlier.class] }), m)
		}
	}
	for _, face := range c.interfaces {
		consider(face)
	}
	return found
}

// superTarget returns the method that invoke-super runs in code of from.
func (vm *vm) superTarget(from, named *class, called *method) (*method, error) {
	switch {
	case named.isInterface() && called.class == named && !called.is(dex.Abstract):
		return called, nil
	case named.isInterface():
		return vm.selectTarget(named, called)
	case from.super == nil || !from.super.isA(called.class):
		return nil, vm.noSuchMethod(from, called.member, callSuper)
	}
	return vm.selectTarget(from.super, called)
}

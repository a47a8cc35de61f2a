package interp

import (
	"strings"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/dex"
)

// class is a loaded class, interface, array type or primitive type.
type class struct {
	// ancestors lists the superclasses from Object down, and then the class itself.
	ancestors    []*class
	level        int // its own place in ancestors
	id           instrumentation.ClassID
	holds        storage // of an array's elements
	component    *class
	arrayType    *class // set once reflection has asked for it
	numRefs      int
	dataSize     int
	hasFinalizer bool
	recent       [32]dispatchEntry // a cache of targets, by the called method's serial

	descriptor string
	access     dex.Access
	library    bool     // not defined by the app
	file       *dexFile // nil for arrays, primitives and lambdas
	def        dex.Class
	super      *class
	direct     []*class        // the interfaces that it names
	interfaces []*class        // all that it has, each after those that it extends
	implements map[*class]bool // the same as a set
	lastTested *class          // the interface that it was last found to implement
	methods    map[member]*method
	targets    map[*method]*method
	copies     map[*method]*method // of default methods, by the original
	fields     map[member]*field
	statics    []value
	declared   []*field // the static fields, in the order of their initial values
	mirror     *object
	number     int // its index in vm.loaded

	state       initState
	failure     *object // what its initializer threw
	provisional []*op   // linked while the initializer ran
}

// member identifies a field or a method within a class.
type member struct{ name, signature string }

type field struct {
	member
	class   *class
	access  dex.Access
	storage storage
	seen    bool // the interpreter of the model has looked it up
	offset  int  // into class.statics, object.refs or object.data
}

func (f *field) isStatic() bool { return f.access&dex.Static != 0 }

// String spells the field as ART's messages do.
func (f *field) String() string { return javaName(f.signature) + " " + f.class.String() + "." + f.name }

type method struct {
	ops       []op // nil until it is prepared, and for native methods
	watched   []op // ops with an opObserve before each instruction; made on demand
	native    native
	frameSize int // 0 until it is prepared
	firstArg  int // the register of its first argument
	id        instrumentation.MethodID
	modelID   instrumentation.MethodID // the same, unless it is a copy
	library   bool
	serial    uint8
	number    int // its index in vm.methods

	member
	class  *class
	access dex.Access
	def    dex.MethodDef
	code   dex.Code
	tries  []dex.Try
	links  map[int]*link // by dex pc
	params []string      // descriptors, without the receiver's
	result string
	checks []argumentCheck // of a native method
	// A copy of a default method runs for the instances of its holder and of subclasses.
	original *method
	holder   *class
	isProxy  bool // made for a lambda, and left out of stack traces
}

func (m *method) is(flags dex.Access) bool { return m.access&flags != 0 }

func (m *method) ruleName() string { return m.class.descriptor + "->" + m.name + m.signature }

// String spells the method as ART's messages do.
func (m *method) String() string { return javaMethod(m.class.descriptor, m.member) }

func javaName(descriptor string) string { return string(dex.AppendJavaType(nil, descriptor)) }

func javaMethod(class string, m member) string {
	params, result := splitSignature(m.signature)
	for i, p := range params {
		params[i] = javaName(p)
	}
	return javaName(result) + " " + javaName(class) + "." + m.name + "(" + strings.Join(params, ", ") + ")"
}

// splitSignature takes apart a signature whose descriptors are valid.
func splitSignature(signature string) (params []string, result string) {
	rest := signature[1:]
	for rest[0] != ')' {
		end := len(rest) - len(dex.ElementType(rest)) + 1
		if rest[end-1] == 'L' {
			end = strings.IndexByte(rest, ';') + 1
		}
		params, rest = append(params, rest[:end]), rest[end:]
	}
	return params, rest[1:]
}

func isWide(descriptor string) bool { return descriptor == "J" || descriptor == "D" }

func (c *class) String() string { return javaName(c.descriptor) }

func (c *class) isInterface() bool { return c.access&dex.Interface != 0 }

func (c *class) isPrimitive() bool { return len(c.descriptor) == 1 }

// extends reports whether c is base or a subclass of it.
func (c *class) extends(base *class) bool {
	return c == base || uint(base.level) < uint(len(c.ancestors)) && c.ancestors[base.level] == base
}

// isA reports whether a value of type c is one of type other.
func (c *class) isA(other *class) bool {
	switch {
	case c.extends(other) || c.lastTested == other:
		return true
	case other.component != nil:
		return c.component != nil && c.component.isA(other.component)
	case other.isInterface() && c.implements[other]:
		c.lastTested = other
		return true
	}
	return false
}

// samePackage compares run-time packages: the app cannot join one of the library's.
func (c *class) samePackage(other *class) bool {
	return c.library == other.library && dex.Package(c.descriptor) == dex.Package(other.descriptor)
}

// canSee reports whether code of c may name the class other.
func (c *class) canSee(other *class) bool {
	for other.component != nil {
		other = other.component
	}
	return other.access&dex.Public != 0 || c.samePackage(other)
}

// canUse reports whether code of c may use a member that owner declares.
func (c *class) canUse(owner *class, access dex.Access) bool {
	switch {
	case access&dex.Public != 0 || c == owner:
		return true
	case access&dex.Private != 0:
		return false
	}
	return access&dex.Protected != 0 && c.extends(owner) || c.samePackage(owner)
}

// inheritedMethod looks in c and its superclasses.
func (c *class) inheritedMethod(key member) *method {
	for ; c != nil; c = c.super {
		if m := c.methods[key]; m != nil {
			return m
		}
	}
	return nil
}

// findMethod looks in c, its superclasses and then its interfaces.
func (c *class) findMethod(key member) *method {
	if m := c.inheritedMethod(key); m != nil {
		return m
	}
	if candidates := c.interfaceMethods(key); len(candidates) > 0 {
		return candidates[0]
	}
	return nil
}

func (c *class) findField(key member) *field {
	for ; c != nil; c = c.super {
		if f := c.fields[key]; f != nil {
			return f
		}
		// Backwards, so that an interface hides the fields of those that it extends.
		for i := len(c.interfaces) - 1; i >= 0; i-- {
			face := c.interfaces[i]
			if f := face.fields[key]; f != nil && (c.super == nil || !c.super.implements[face]) {
				return f
			}
		}
	}
	return nil
}

package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
)

const (
	objectType = "Ljava/lang/Object;"
	stringType = "Ljava/lang/String;"
	classType  = "Ljava/lang/Class;"

	neverInlineAnnotation = "Ldalvik/annotation/optimization/NeverInline;"

	// maxSupertypes keeps a hostile hierarchy from costing the square of its size.
	// A class with more counts as one that cannot be loaded.
	maxSupertypes = 256
)

// Program is the classes of an app. It reads each when it is first asked for, so it
// is not safe for concurrent use.
type Program struct {
	app, platform []*dex.File
	classes       map[string]*Class
	resolved      map[methodRef]*Method
	linking       int // how many classes are waiting for their supertypes
}

type methodRef struct {
	file  *dex.File
	index dex.MethodIndex
}

// NewProgram returns the program in an app's DEX files, which are searched in order.
//
// The platform's files may be nil, or a stand-in for Android's. They give the
// platform's hierarchy and the sizes of its methods; their code is never followed.
func NewProgram(app, platform []*dex.File) *Program {
	return &Program{app: app, platform: platform, classes: map[string]*Class{}, resolved: map[methodRef]*Method{}}
}

// Class is a class, an interface, an array type or a primitive type.
type Class struct {
	Descriptor string
	Platform   bool // the app defines neither it nor, for an array, its element

	program    *Program
	file       *dex.File // nil if there is no definition
	def        dex.Class
	access     dex.Access
	loadable   bool
	super      *Class
	component  *Class
	supertypes []*Class // each after its own supertypes

	methods  map[member]*Method // nil until the members are read
	declared []*Method
	fields   map[member]bool
	copies   map[*Method]*Method
}

// member identifies a field or a method within a class.
type member struct{ name, signature string }

// Method is a method that a class declares, or a class's own copy of a default method.
type Method struct {
	Class           *Class // that declares it
	Name, Signature string
	File            *dex.File // nil for a method of the platform that no file shows
	Def             dex.MethodDef
	NeverCompile    bool // it has [android.NeverCompileAnnotation]

	original    *Method // itself, unless it is a copy
	neverInline bool
	code        dex.Code
	graph       *graph
	malformed   bool
}

// Original returns the default method that m is a copy of, or else m.
func (m *Method) Original() *Method { return m.original }

func (m *Method) String() string { return m.Class.Descriptor + "->" + m.Name + m.Signature }

func (m *Method) key() member { return member{m.Name, m.Signature} }

func (m *Method) is(flags dex.Access) bool { return m.Def.Access&flags != 0 }

func (m *Method) isVirtual() bool { return !m.is(dex.Static|dex.Private) && m.Name != "<init>" }

func (m *Method) isFinal() bool { return m.is(dex.Final) || m.Class.access&dex.Final != 0 }

// Class returns a class by its descriptor. One that is defined nowhere has no members.
func (p *Program) Class(descriptor string) *Class {
	if c := p.classes[descriptor]; c != nil {
		return c
	}
	if p.linking > maxSupertypes {
		return &Class{Descriptor: descriptor, program: p}
	}
	// It is not loadable yet, so a class that inherits from itself never will be.
	c := &Class{Descriptor: descriptor, Platform: true, program: p}
	p.classes[descriptor] = c
	p.linking++
	c.loadable = dex.ValidDescriptor(descriptor) && c.link()
	p.linking--
	return c
}

// Method returns the method that a class declares, or nil.
func (p *Program) Method(class, name, signature string) *Method {
	return p.Class(class).method(member{name, signature})
}

func (c *Class) link() bool {
	p := c.program
	switch {
	case len(c.Descriptor) == 1:
		c.access = dex.Final
		return true
	case c.Descriptor[0] == '[':
		c.component = p.Class(c.Descriptor[1:])
		c.Platform, c.access = c.component.Platform, c.component.access&dex.Final
		return c.component.loadable && c.extend(objectType)
	case c.findIn(p.platform):
	case c.findIn(p.app):
		c.Platform = false
	default:
		return c.Descriptor == objectType || android.LooksLikePlatform(c.Descriptor) && c.extend(objectType)
	}
	interfaces, err := c.file.Interfaces(c.def)
	ok := err == nil && (!c.def.HasSuper || c.extend(c.file.Type(c.def.Super)))
	for i := 0; ok && i < interfaces.Len(); i++ {
		ok = c.inherit(p.Class(c.file.Type(interfaces.At(i))))
	}
	return ok
}

func (c *Class) findIn(files []*dex.File) bool {
	for _, f := range files {
		if t, ok := f.FindType(c.Descriptor); ok {
			if i, ok := f.FindClass(t); ok {
				c.file, c.def = f, f.Class(i)
				c.access = c.def.Access
				return true
			}
		}
	}
	return false
}

func (c *Class) extend(descriptor string) bool {
	super := c.program.Class(descriptor)
	if !c.inherit(super) {
		return false
	}
	c.super = super
	return true
}

func (c *Class) inherit(from *Class) bool {
	if !from.loadable {
		return false
	}
	for _, s := range append(slices.Clip(from.supertypes), from) {
		if !slices.Contains(c.supertypes, s) {
			c.supertypes = append(c.supertypes, s)
		}
	}
	return len(c.supertypes) <= maxSupertypes
}

func (c *Class) isInterface() bool { return c.access&dex.Interface != 0 }

func (c *Class) isInstantiable() bool { return c.access&(dex.Interface|dex.Abstract) == 0 }

// isOpaque reports whether c may have members and supertypes that no file shows.
func (c *Class) isOpaque() bool {
	return c.file == nil && c.component == nil && c.Descriptor != objectType
}

func (c *Class) isA(other *Class) bool {
	if c.component != nil && other.component != nil {
		return c.component.isA(other.component)
	}
	return c == other || slices.Contains(c.supertypes, other)
}

func (c *Class) method(key member) *Method {
	c.readMembers()
	return c.methods[key]
}

// readMembers leaves a class whose data is corrupt without members.
func (c *Class) readMembers() {
	if c.methods != nil {
		return
	}
	c.methods, c.fields = map[member]*Method{}, map[member]bool{}
	f := c.file
	if f == nil {
		return
	}
	members, err := f.Members(c.def)
	if err != nil {
		return
	}
	for _, def := range slices.Concat(members.StaticFields, members.InstanceFields) {
		c.fields[fieldKey(f, f.Field(def.Index))] = true
	}
	neverCompile, neverInline := c.annotated(android.NeverCompileAnnotation), c.annotated(neverInlineAnnotation)
	for _, def := range members.Methods {
		key := methodKey(f, f.Method(def.Index))
		m := &Method{
			Class: c, Name: key.name, Signature: key.signature, File: f, Def: def,
			NeverCompile: slices.Contains(neverCompile, def.Index), neverInline: slices.Contains(neverInline, def.Index),
		}
		m.code, err = f.Code(def)
		m.original, m.malformed = m, err != nil
		c.methods[key], c.declared = m, append(c.declared, m)
	}
}

func (c *Class) annotated(annotation string) []dex.MethodIndex {
	t, ok := c.file.FindType(annotation)
	if !ok {
		return nil
	}
	methods, _ := c.file.MethodsAnnotated(c.def, t) // corrupt annotations give no hints
	return methods
}

func fieldKey(f *dex.File, id dex.FieldID) member { return member{f.String(id.Name), f.Type(id.Type)} }

func methodKey(f *dex.File, id dex.MethodID) member {
	return member{f.String(id.Name), f.Signature(id.Proto)}
}

package recording

import (
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// code looks up a build's classes, and decodes each of them once.
type code struct {
	*build.Names
	classes map[string]*definedClass // nil for one that the app lacks
}

type definedClass struct {
	dex.Class
	descriptor string
	dex        int
	file       *dex.File
	methods    map[string][]definedMethod // by name; nil until needed
}

type definedMethod struct {
	dex.MethodDef
	class *definedClass
	name  r8map.Method
}

func (c *code) class(descriptor string) *definedClass {
	found, known := c.classes[descriptor]
	if !known {
		if d, def, ok := c.FindClass(descriptor); ok {
			found = &definedClass{Class: def, descriptor: descriptor, dex: d, file: c.Files[d]}
		}
		c.classes[descriptor] = found
	}
	return found
}

// declared returns the class's methods by name. A class whose data is corrupt has
// none, as ART would not load it.
func (c *definedClass) declared() map[string][]definedMethod {
	if c.methods == nil {
		c.methods = map[string][]definedMethod{}
		members, _ := c.file.Members(c.Class)
		for _, def := range members.Methods {
			id := c.file.Method(def.Index)
			name := r8map.Method{Class: c.descriptor, Name: c.file.String(id.Name), Proto: c.file.Signature(id.Proto)}
			c.methods[name.Name] = append(c.methods[name.Name], definedMethod{def, c, name})
		}
	}
	return c.methods
}

// find returns the methods that ref may stand for.
func (c *definedClass) find(ref MethodRef) []definedMethod {
	var named, placed []definedMethod
	for _, m := range c.declared()[ref.Name] {
		if ref.Proto != "" && ref.Proto != m.name.Proto {
			continue
		}
		named = append(named, m)
		if code, ok := m.code(); ok {
			if into := int(ref.CodeOffset) - code.FileOffset(0); into == 0 || ref.OffsetIsHint && into > 0 && into < 2*code.Len() {
				placed = append(placed, m)
			}
		}
	}
	if ref.CodeOffset == 0 || ref.OffsetIsHint && placed == nil {
		return named
	}
	return placed
}

// refersTo reports whether the class's file has an id for ref, as it may for a
// method that the class inherits. Profiles can list those.
func (c *definedClass) refersTo(ref MethodRef) bool {
	params, result := dex.CutSignature(ref.Proto)
	_, ok := c.file.FindMethod(c.Type, ref.Name, params, result)
	return ok
}

func (m definedMethod) code() (dex.Code, bool) {
	if !m.HasCode() {
		return dex.Code{}, false
	}
	code, err := m.class.file.Code(m.MethodDef)
	return code, err == nil
}

// shape returns what decides whether ART can compile m.
func (m definedMethod) shape() android.Method {
	shape := android.Method{Initializer: m.name.Name == "<clinit>", Shadowed: android.DefinesClass(m.name.Class)}
	if code, ok := m.code(); ok {
		shape.CodeUnits, shape.Registers = code.Len(), int(code.Registers)
	}
	if annotation, ok := m.class.file.FindType(android.NeverCompileAnnotation); ok {
		annotated, _ := m.class.file.MethodsAnnotated(m.class.Class, annotation)
		shape.NeverCompile = slices.Contains(annotated, m.Index)
	}
	return shape
}

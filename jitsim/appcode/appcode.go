// Package appcode ties the names in a run to an app's DEX files: it tells the
// model what the bytecode shows, and turns what the saver recorded into a profile.
package appcode

import (
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
)

// Code is an app's DEX files. A nil *Code stands for an app whose files are not
// at hand, and knows only what names suggest. It is not safe for concurrent use.
type Code struct {
	App   *app.App
	Files []*dex.File

	classes map[string]*class // nil for one that the app does not define
}

type class struct {
	dex     int
	def     dex.Class
	methods map[dex.MethodIndex]dex.MethodDef // nil until needed
}

// Load reads the DEX files, which are searched in order.
func Load(a *app.App) (*Code, error) {
	files, err := app.LoadAll(a.Dex)
	if err != nil {
		return nil, err
	}
	return &Code{App: a, Files: files, classes: map[string]*class{}}, nil
}

func (c *Code) class(descriptor string) *class {
	found, ok := c.classes[descriptor]
	if ok {
		return found
	}
	for i, f := range c.Files {
		if t, ok := f.FindType(descriptor); ok {
			if def, ok := f.FindClass(t); ok {
				found = &class{dex: i, def: f.Class(def)}
				break
			}
		}
	}
	c.classes[descriptor] = found
	return found
}

// Method is a method that the app declares.
type Method struct {
	Dex int // an index into the app's Dex and Code.Files
	dex.MethodDef
}

// Find returns the method that a class declares. It finds nothing in a class
// whose data is corrupt, as ART would not load that.
func (c *Code) Find(descriptor, name, signature string) (Method, bool) {
	cl := c.class(descriptor)
	if cl == nil {
		return Method{}, false
	}
	f := c.Files[cl.dex]
	if cl.methods == nil {
		cl.methods = map[dex.MethodIndex]dex.MethodDef{}
		members, _ := f.Members(cl.def)
		for _, m := range members.Methods {
			cl.methods[m.Index] = m
		}
	}
	params, result := dex.CutSignature(signature)
	index, referred := f.FindMethod(cl.def.Type, name, params, result)
	def, declared := cl.methods[index]
	return Method{cl.dex, def}, referred && declared
}

// Class describes a class. It is the platform's unless the app defines it or,
// without the app, unless its package is not one of Android's.
func (c *Code) Class(descriptor string) instrumentation.Class {
	if c == nil {
		return instrumentation.Class{Descriptor: descriptor, Platform: android.LooksLikePlatform(descriptor)}
	}
	return instrumentation.Class{Descriptor: descriptor, Platform: c.class(descriptor) == nil}
}

// ReferencesType reports whether the DEX file that defines class has a type id
// for descriptor.
func (c *Code) ReferencesType(class, descriptor string) bool {
	cl := c.class(class)
	if cl == nil {
		return false
	}
	_, ok := c.Files[cl.dex].FindType(descriptor)
	return ok
}

// Describe fills in the flags and sizes of a method of class.
func (c *Code) Describe(class string, m *instrumentation.Method) {
	if c == nil {
		return
	}
	found, ok := c.Find(class, m.Name, m.Signature)
	if !ok {
		return
	}
	for access, flag := range map[dex.Access]instrumentation.MethodFlags{
		dex.Static: instrumentation.Static, dex.Native: instrumentation.Native, dex.Abstract: instrumentation.Abstract,
	} {
		if found.Access&access != 0 {
			m.Flags |= flag
		}
	}
	if code, err := c.Files[found.Dex].Code(found.MethodDef); err == nil && found.HasCode() {
		m.CodeUnits, m.Registers = code.Len(), int(code.Registers)
		m.Flags |= Shape(code)
	}
}

// Shape returns Leaf and NoLoops where the code proves them.
func Shape(code dex.Code) instrumentation.MethodFlags {
	flags := instrumentation.Leaf | instrumentation.NoLoops
	for pc := 0; pc < code.Len(); {
		width, err := code.Width(pc)
		if err != nil {
			return 0
		}
		op := code.Opcode(pc)
		if op.Ref() == dex.RefMethod || op.Ref() == dex.RefCallSite {
			flags &^= instrumentation.Leaf
		}
		if mayBranchBack(op, func(i int) uint16 { return code.Unit(pc + i) }) {
			flags &^= instrumentation.NoLoops
		}
		pc += width
	}
	return flags
}

// mayBranchBack looks at one instruction, whose code units unit returns.
func mayBranchBack(op dex.Opcode, unit func(int) uint16) bool {
	switch op.Format() {
	case dex.Format10t:
		return int8(unit(0)>>8) <= 0
	case dex.Format20t, dex.Format21t, dex.Format22t:
		return int16(unit(1)) <= 0
	case dex.Format30t:
		return int32(unit(2))<<16|int32(unit(1)) <= 0
	default:
		// A switch's targets are in a table elsewhere.
		return op == dex.OpPackedSwitch || op == dex.OpSparseSwitch
	}
}

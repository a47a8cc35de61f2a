// Package baseline turns the rules of a baseline profile into the profile that
// an app ships, and such a profile back into rules.
//
// It selects as Google's profgen does: the classes and methods that the app
// defines, each with the flags that its rules give it. With an R8 mapping
// it also follows rules in original names through what R8 did to the code.
// Package resolve does the corresponding job as AOSP's profman does it.
//
// Names are in modified UTF-8, as in packages dex, rules and r8map.
package baseline

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// An Index holds the classes and methods that an app defines, under both their
// names. It is safe for concurrent use.
type Index struct {
	mapping *r8map.Mapping
	files   []*dex.File
	dexes   []*dexCode
	classes []*class
	methods []*method

	byName     map[string]*class // the first definition, which is the one that ART loads
	byOriginal nameTable         // empty without a mapping
}

// dexCode is what one DEX file defines.
type dexCode struct {
	*app.Dex
	file    *dex.File
	mapping *r8map.Mapping
	classes []class
	methods []*method // by method id; nil for one that is only referred to
	protos  []string  // by proto id, for the methods that it defines
	// renamed has the names of the methods whose original name another one has.
	renamed map[dex.MethodIndex]r8map.Method
}

type class struct {
	dex.Class
	id       int // in Index.classes
	in       *dexCode
	position dex.ClassIndex
	residual string
	methods  []method

	entry       *r8map.Class // nil if there is no mapping, or it lacks the class
	name        string       // original
	merged      []string     // the other original classes that R8 merged into it
	synthesized bool
}

// A method keeps no names, as the largest apps have millions.
type method struct {
	dex.MethodDef
	id    int32 // in Index.methods
	owner *class
	entry r8map.Entry
}

// NewIndex loads and indexes an app's DEX files. The mapping may be nil. One that
// does not describe the app is an error: a [*MismatchError] if their ids differ,
// or else a [*CoverageError].
func NewIndex(dexes []*app.Dex, mapping *r8map.Mapping) (*Index, error) {
	files, err := app.LoadAll(dexes)
	if err != nil {
		return nil, err
	}
	if err := checkMapID(files, mapping.Header().MapID); err != nil {
		return nil, err
	}
	x := &Index{mapping: mapping, files: files, dexes: make([]*dexCode, len(files))}
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		x.dexes[i] = &dexCode{Dex: dexes[i], file: files[i], mapping: mapping}
		errs[i] = x.dexes[i].readClasses()
	})
	for i, err := range errs {
		if err != nil {
			return nil, dexes[i].Wrap(err)
		}
	}
	x.numberAll()
	if mapping != nil {
		x.addOriginalNames()
		if err := x.checkCoverage(); err != nil {
			return nil, err
		}
	}
	return x, nil
}

func (d *dexCode) readClasses() error {
	file := d.file
	d.classes, d.methods, d.protos = make([]class, file.NumClasses()), make([]*method, file.NumMethods()), make([]string, file.NumProtos())
	// No id is declared twice, so this never grows and pointers into it hold.
	methods := make([]method, 0, file.NumMethods())
	for i := range d.classes {
		def := file.Class(dex.ClassIndex(i))
		members, err := file.Members(def)
		if err != nil {
			return err
		}
		c := &d.classes[i]
		name, first := file.Type(def.Type), len(methods)
		*c = class{Class: def, in: d, position: dex.ClassIndex(i), residual: name, name: name}
		for _, def := range members.Methods {
			id := file.Method(def.Index)
			if d.methods[def.Index] != nil || id.Class != c.Type {
				return fmt.Errorf("class %q declares method %d, which is declared already or belongs to another class", name, def.Index)
			}
			if d.protos[id.Proto] == "" {
				d.protos[id.Proto] = file.Signature(id.Proto)
			}
			methods = append(methods, method{MethodDef: def, owner: c})
			d.methods[def.Index] = &methods[len(methods)-1]
		}
		c.methods = methods[first:]
	}
	return nil
}

func (x *Index) numberAll() {
	var classes, methods int
	for _, file := range x.files {
		classes, methods = classes+file.NumClasses(), methods+file.NumMethods()
	}
	x.classes, x.methods, x.byName = make([]*class, 0, classes), pages.Make[*method](methods)[:0], make(map[string]*class, classes)
	for _, d := range x.dexes {
		for i := range d.classes {
			c := &d.classes[i]
			c.id, x.classes = len(x.classes), append(x.classes, c)
			if x.byName[c.residual] == nil {
				x.byName[c.residual] = c
			}
			for k := range c.methods {
				c.methods[k].id, x.methods = int32(len(x.methods)), append(x.methods, &c.methods[k])
			}
		}
	}
}

// classesPerCore is the least share of an app that is worth a core of its own.
const classesPerCore = 500

// eachShare cuts the app's classes into a run for each core.
func (x *Index) eachShare(do func([]*class)) {
	parallel.Runs(len(x.classes), classesPerCore, func(start, end int) (_ struct{}) {
		do(x.classes[start:end])
		return
	})
}

// definition finds a method id's definition, in whichever DEX file has it.
func (x *Index) definition(from *dexCode, i dex.MethodIndex) *method {
	if m := from.methods[i]; m != nil {
		return m
	}
	if owner := x.byName[from.file.Type(from.file.Method(i).Class)]; owner != nil && owner.in != from {
		return owner.find(methodRef(from.file, i))
	}
	return nil
}

// find returns the method that c declares with the residual name and proto of m, or nil.
func (c *class) find(m r8map.Method) *method {
	sig := signatureOf(m)
	if i, ok := c.in.file.FindMethod(c.Type, sig.name, sig.params, sig.result); ok {
		return c.in.methods[i]
	}
	return nil
}

// Entry returns the mapping's entry for a method id in DEX file number d. It is not
// listed without a mapping, nor for a method that the file only refers to.
func (x *Index) Entry(d int, i dex.MethodIndex) (entry r8map.Entry) {
	if m := x.dexes[d].methods[i]; m != nil {
		entry = m.entry
	}
	return entry
}

// Member returns what the mapping says of a method id in DEX file number d. It
// is nil without a mapping, and for a method that the file only refers to.
func (x *Index) Member(d int, i dex.MethodIndex) *r8map.Member {
	m := x.dexes[d].methods[i]
	switch {
	case m == nil || x.mapping == nil:
		return nil
	case m.entry.Listed():
		return m.entry.Member()
	}
	return &r8map.Member{Original: m.original(), Synthesized: m.synthesized(), Origins: slices.Collect(m.origins)}
}

// Package baseline turns the rules of a baseline profile into the profile that
// an app ships, and such a profile back into rules.
//
// It selects as Google's profgen does: only the classes and methods that the
// app defines, each with the flags that its rules give it. With an R8 mapping
// it also follows rules in original names through what R8 did to the code.
// Package resolve does the corresponding job as AOSP's profman does it.
//
// Names are in modified UTF-8, as in packages dex, rules and r8map.
package baseline

import (
	"fmt"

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

	// These are nil without a mapping.
	byName     map[string]*class // the first definition, which is the one that ART loads
	byOriginal map[r8map.Method]*method
}

// dexCode is what one DEX file defines.
type dexCode struct {
	*app.Dex
	file    *dex.File
	classes []class
	methods []*method // by method id; nil for one that is only referred to
}

type class struct {
	dex.Class
	id       int // in Index.classes
	in       *dexCode
	position dex.ClassIndex
	residual string
	methods  []method

	name        string   // original
	merged      []string // the other original classes that R8 merged into it
	synthesized bool
}

type method struct {
	dex.MethodDef
	id       int // in Index.methods
	owner    *class
	residual r8map.Method

	name   r8map.Method  // original, and unique in the app
	member *r8map.Member // nil without a mapping
	listed bool          // the mapping has lines for it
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
	x := &Index{mapping: mapping, files: files}
	for i, file := range files {
		if err := x.addDex(dexes[i], file); err != nil {
			return nil, dexes[i].Wrap(err)
		}
	}
	if mapping != nil {
		x.addOriginalNames()
		if err := x.checkCoverage(); err != nil {
			return nil, err
		}
	}
	return x, nil
}

func (x *Index) addDex(source *app.Dex, file *dex.File) error {
	d := &dexCode{source, file, make([]class, file.NumClasses()), make([]*method, file.NumMethods())}
	x.dexes = append(x.dexes, d)
	protos := make([]string, file.NumProtos())
	for i := range d.classes {
		def := file.Class(dex.ClassIndex(i))
		members, err := file.Members(def)
		if err != nil {
			return err
		}
		c := &d.classes[i]
		name := file.Type(def.Type)
		*c = class{Class: def, id: len(x.classes), in: d, position: dex.ClassIndex(i), residual: name, name: name}
		x.classes = append(x.classes, c)
		c.methods = make([]method, 0, len(members.Methods))
		for _, def := range members.Methods {
			id := file.Method(def.Index)
			if d.methods[def.Index] != nil || id.Class != c.Type {
				return fmt.Errorf("class %q declares method %d, which is declared already or belongs to another class", name, def.Index)
			}
			if protos[id.Proto] == "" {
				protos[id.Proto] = file.Signature(id.Proto)
			}
			residual := r8map.Method{Class: name, Name: file.String(id.Name), Proto: protos[id.Proto]}
			c.methods = append(c.methods, method{MethodDef: def, id: len(x.methods), owner: c, residual: residual, name: residual})
			m := &c.methods[len(c.methods)-1]
			d.methods[def.Index] = m
			x.methods = append(x.methods, m)
		}
	}
	return nil
}

// Member returns what the mapping says of a method id in DEX file number d. It
// is nil without a mapping, and for a method that the file only refers to.
func (x *Index) Member(d int, i dex.MethodIndex) *r8map.Member {
	if m := x.dexes[d].methods[i]; m != nil {
		return m.member
	}
	return nil
}

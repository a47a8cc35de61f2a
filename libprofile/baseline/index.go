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
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// An Index holds the classes and methods that an app defines, under both their
// names. It is safe for concurrent use.
type Index struct {
	mapping *r8map.Mapping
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
}

// A MismatchError reports a mapping from another build than the app's.
type MismatchError struct{ AppID, MappingID string }

func (e *MismatchError) Error() string {
	return fmt.Sprintf("the mapping is from another build: its id is %q and the app's is %q; use the mapping.txt that was written with this app",
		e.MappingID, e.AppID)
}

// NewIndex loads and indexes an app's DEX files. The mapping may be nil. If it
// and the app both have an id and these differ, the error is a [*MismatchError].
func NewIndex(dexes []*app.Dex, mapping *r8map.Mapping) (*Index, error) {
	files, err := app.LoadAll(dexes)
	if err != nil {
		return nil, err
	}
	if err := checkMapID(files, mapping.Header().MapID); err != nil {
		return nil, err
	}
	x := &Index{mapping: mapping}
	for i, file := range files {
		if err := x.addDex(dexes[i], file); err != nil {
			return nil, dexes[i].Wrap(err)
		}
	}
	if mapping != nil {
		x.addOriginalNames()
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

// checkMapID passes if any DEX file has the id, since that of a desugared
// library has an id of its own.
func checkMapID(files []*dex.File, want string) error {
	var other string
	for _, file := range files {
		for _, marker := range r8Markers(file) {
			switch id := r8map.MapID(marker); {
			case id == "":
			case strings.HasPrefix(id, want) || strings.HasPrefix(want, id):
				return nil
			case other == "":
				other = id
			}
		}
	}
	if other != "" {
		return &MismatchError{AppID: other, MappingID: want}
	}
	return nil
}

// r8Markers returns the strings in which R8 describes the build. Strings are
// sorted, so these are near the end.
func r8Markers(file *dex.File) []string {
	var markers []string
	for i := file.NumStrings() - 1; i >= 0; i-- {
		s := file.String(dex.StringIndex(i))
		if s < r8map.MarkerPrefix {
			break
		}
		if strings.HasPrefix(s, r8map.MarkerPrefix) {
			markers = append(markers, s)
		}
	}
	return markers
}

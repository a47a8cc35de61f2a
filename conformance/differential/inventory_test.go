package differential

import (
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// inventory is what an APK offers to draw rules and profiles from.
type inventory struct {
	path    string
	dexes   []*dexFile
	definer map[string]*dexFile // the first file that defines a class
}

type dexFile struct {
	*dex.File
	id     profile.DexID
	number int // from 1
	// callers are the methods that have call sites, and heirs the method ids
	// that inherit such a body from a class in this file.
	callers, heirs []dex.MethodIndex
	declared       map[dex.MethodIndex]bool
	sites          map[dex.MethodIndex][]dex.Call
}

func loadInventory(t *testing.T, path string) *inventory {
	a := must(app.Open(path, "base.apk"))(t)
	defer a.Close()
	inv := &inventory{path: path, definer: map[string]*dexFile{}}
	for i, f := range must(app.LoadAll(a.Dex))(t) {
		d := &dexFile{File: f, id: a.Dex[i].DexID, number: i + 1,
			declared: map[dex.MethodIndex]bool{}, sites: map[dex.MethodIndex][]dex.Call{}}
		for c := range f.NumClasses() {
			class := f.Class(dex.ClassIndex(c))
			if name := f.Type(class.Type); inv.definer[name] == nil {
				inv.definer[name] = d
			}
			for _, m := range must(f.Members(class))(t).Methods {
				d.declare(m.Index, must(f.Calls(m))(t))
			}
		}
		d.findHeirs()
		if f.NumClasses() > 0 && f.NumMethods() > 0 {
			inv.dexes = append(inv.dexes, d)
		}
	}
	if len(inv.dexes) == 0 {
		t.Fatalf("%s has no code", path)
	}
	return inv
}

func (d *dexFile) declare(m dex.MethodIndex, calls []dex.Call) {
	d.declared[m] = true
	for _, call := range calls {
		switch call.Opcode {
		case dex.OpInvokeVirtual, dex.OpInvokeVirtualRange, dex.OpInvokeInterface, dex.OpInvokeInterfaceRange:
			d.sites[m] = append(d.sites[m], call)
		}
	}
	if len(d.sites[m]) > 0 {
		d.callers = append(d.callers, m)
	}
}

func (d *dexFile) findHeirs() {
	for i := range d.NumMethods() {
		m := dex.MethodIndex(i)
		if body, ok := d.body(m); ok && body != m && len(d.sites[body]) > 0 {
			d.heirs = append(d.heirs, m)
		}
	}
}

// body returns m, or the method that it inherits from a class in this file.
func (d *dexFile) body(m dex.MethodIndex) (dex.MethodIndex, bool) {
	id := d.Method(m)
	for owner := id.Class; ; {
		at, defined := d.FindClass(owner)
		if !defined {
			return 0, false
		}
		first, end := d.MethodRange(owner)
		for i := first; i < end; i++ {
			candidate := dex.MethodIndex(i)
			if other := d.Method(candidate); other.Name == id.Name && other.Proto == id.Proto && d.declared[candidate] {
				return candidate, true
			}
		}
		class := d.Class(at)
		if !class.HasSuper {
			return 0, false
		}
		owner = class.Super
	}
}

// receiver returns the class of the method that a site calls.
func (d *dexFile) receiver(site dex.Call) string { return d.Type(d.Method(site.Callee).Class) }

func (r *round) anyDex() *dexFile { return pick(r, r.apk.dexes...) }

// anyType draws a type id, which may be a primitive, an array or a class that
// the file only refers to.
func (r *round) anyType(d *dexFile) dex.TypeIndex { return dex.TypeIndex(r.IntN(d.NumTypes())) }

func (r *round) anyTypeName() string {
	d := r.anyDex()
	return d.Type(r.anyType(d))
}

func (r *round) anyClass(d *dexFile) dex.TypeIndex {
	return d.Class(dex.ClassIndex(r.IntN(d.NumClasses()))).Type
}

func (r *round) anyMethod(d *dexFile) dex.MethodIndex { return dex.MethodIndex(r.IntN(d.NumMethods())) }

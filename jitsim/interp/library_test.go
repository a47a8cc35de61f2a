package interp

import (
	"testing"

	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newRuntime() *jit.Runtime { return must(jit.New(must(jit.Preset(jit.ART16)))) }

// No program calls every method of the library, so this links them all.
func TestWholeLibraryLinks(t *testing.T) {
	vm := must(newVM(newRuntime(), Config{}))
	f, bound := vm.files[0], map[string]bool{}
	for i := range f.NumClasses() {
		c := must(vm.load(f.Type(f.Class(dex.ClassIndex(i)).Type)))
		for _, m := range c.methods {
			if m.is(dex.Abstract) || m.name == "metafactory" {
				continue
			}
			if m.frameSize == 0 {
				if err := vm.prepare(m); err != nil {
					t.Fatal(err)
				}
			}
			bound[c.descriptor+m.name], bound[c.descriptor+m.name+m.signature] = true, true
			for i := range m.ops {
				if op := &m.ops[i]; op.code == opLink {
					if err := vm.link(&frame{method: m}, op); err != nil {
						t.Errorf("%s, dex pc %#x: %v", m, op.dexPC, err)
					}
				}
			}
		}
	}
	for class, table := range nativeClasses {
		for name := range table {
			if !bound[class+name] {
				t.Errorf("%s does not declare the native method %s", class, name)
			}
		}
	}
}

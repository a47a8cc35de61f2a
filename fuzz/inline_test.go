package fuzz

import (
	"os"
	"testing"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/inline"
)

// FuzzInliner compiles every method of unverified bytecode. Nothing over the size limit
// may be inlined, dex2oat's code may not deoptimize, and no class may be loaded twice.
func FuzzInliner(f *testing.F) {
	for _, seed := range []string{
		"real-art/jit/DefaultMethods/app", "real-art/jit/Throwing/app", "real-art/jit/CompilerLoads/app",
		"real-art/jit/BoundsDeopt/app", "testdata/run/smali/malformed",
	} {
		data, err := os.ReadFile("../conformance/" + seed + ".dex")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, false)
		f.Add(data, true)
	}
	f.Fuzz(func(t *testing.T, data []byte, android11 bool) {
		files, err := dex.Parse(data)
		if err != nil {
			return
		}
		program, file := inline.NewProgram(files, nil), files[0]
		var loaded []*inline.Class
		once := map[*inline.Class]bool{}
		process := inline.NewProcess(func(c *inline.Class) {
			if once[c] {
				t.Fatalf("%s is loaded twice", c.Descriptor)
			}
			once[c], loaded = true, append(loaded, c)
		})
		receivers := func(at inline.Site) []*inline.Class { return loaded[:min(len(loaded), 1+at.PC%3)] }
		for i := range file.NumMethods() {
			id := file.Method(dex.MethodIndex(i))
			m := program.Method(file.Type(id.Class), file.String(id.Name), file.Signature(id.Proto))
			if m == nil {
				continue
			}
			process.Initialize(m.Class)
			m.HoistsChecks(i)
			m.CountsBackEdge(i)
			for _, kind := range []inline.Kind{inline.AOT, inline.Baseline, inline.Optimized, inline.OSR} {
				options := inline.Options{Kind: kind, Android11: android11, Receivers: receivers}
				if kind != inline.AOT {
					options.Process = process
				}
				code := inline.Compile(m, options)
				for _, call := range code.Calls {
					if call.Deoptimizes && kind != inline.Optimized {
						t.Errorf("%v deoptimizes in code of kind %d", m, kind)
					}
				}
				for callee := range code.Inlined() {
					if body, err := callee.File.Code(callee.Def); err != nil || body.Len() > android.MaxInlinedCodeUnits {
						t.Errorf("%v inlines %v, of %d code units (%v)", m, callee, body.Len(), err)
					}
				}
			}
		}
	})
}

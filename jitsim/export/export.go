// Package export writes the history of finished runs of the JIT model for other
// tools: JFR for the JDK's tools, a timeline for Perfetto, and pprof.
package export

import (
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Run is a finished run. For JFR and the timeline, its runtime needs a [jit.Log].
type Run struct {
	Name    string
	Runtime *jit.Runtime
	// Mapping restores the names of obfuscated methods. It may be nil.
	Mapping *r8map.Mapping
	// What the source of the run could measure.
	HasCalls, HasBackEdges, HasTime bool
}

// method returns a method's original name, in UTF-8.
func (r *Run) method(id instrumentation.MethodID) r8map.Method {
	p := r.Runtime.Program()
	m := &p.Methods[id]
	name := r.Mapping.OriginalMethod(r8map.Method{Class: p.Classes[m.Class].Descriptor, Name: m.Name, Proto: m.Signature})
	return r8map.Method{Class: dex.ToUTF8(name.Class), Name: dex.ToUTF8(name.Name), Proto: dex.ToUTF8(name.Proto)}
}

// shortName returns a method as "com.example.Foo.run".
func shortName(m r8map.Method) string { return dex.DotName(m.Class) + "." + m.Name }

func (r *Run) class(id instrumentation.ClassID) string {
	return dex.ToUTF8(dex.DotName(r.Mapping.OriginalClass(r.Runtime.Program().Classes[id].Descriptor)))
}

func (r *Run) log() *jit.Log {
	if log := r.Runtime.Config().Log; log != nil {
		return log
	}
	return &jit.Log{}
}

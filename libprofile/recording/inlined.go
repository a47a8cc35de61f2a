package recording

import (
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/inline"
	"github.com/artprof/artprof/libprofile/r8map"
)

// InlinedIn returns a method that ran, that the profile has compiled, and into which
// the compiler probably inlines m, or nil. Of several it is the one with most work.
// It leaves out inlining that rests on the profile's inline caches.
func (c *Comparison) InlinedIn(m *RanMethod) *RanMethod {
	if c.inlinedIn == nil {
		c.findInlined()
	}
	return c.inlinedIn[m]
}

func (c *Comparison) findInlined() {
	c.inlinedIn = map[*RanMethod]*RanMethod{}
	options := inline.Options{Kind: inline.AOT, Android11: c.compiler.API != 0 && c.compiler.API < android.FirstModuleAPI}
	measure := c.run.Measure()
	for _, caller := range c.run.Methods() {
		if !c.Compiled(caller) || caller.def.class == nil {
			continue
		}
		method := c.run.program.Method(caller.Residual.Class, caller.Residual.Name, caller.Residual.Proto)
		if method == nil {
			continue
		}
		for inlined := range inline.Compile(method, options).Inlined() {
			inlined = inlined.Original()
			callee := c.run.methods[r8map.Method{Class: inlined.Class.Descriptor, Name: inlined.Name, Proto: inlined.Signature}]
			if best := c.inlinedIn[callee]; callee != nil && (best == nil || measure.Of(caller.Total) > measure.Of(best.Total)) {
				c.inlinedIn[callee] = caller
			}
		}
	}
}

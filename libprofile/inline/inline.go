// Package inline decides from bytecode which calls ART's compiler inlines, both in
// the JIT and in dex2oat, and which of the others get an inline cache.
//
// It follows the rules of Android 16's inliner, or of Android 11's on request, on top
// of what that compiler knows at each call: the types of references, constant
// arguments, and the code that these make dead. The budget of 1024 instructions is
// counted by an estimate, and the platform's own code is not followed.
//
// Bytecode need not have been verified. A malformed method inlines nothing and is
// never inlined.
package inline

import (
	"iter"
	"math/bits"

	"github.com/artprof/artprof/libprofile/android"
)

// Kind is a kind of compilation.
type Kind uint8

// The kinds of compilation.
const (
	AOT       Kind = iota // by dex2oat
	Baseline              // by the JIT, to collect receivers
	Optimized             // by the JIT
	OSR                   // by the JIT, for a loop that is already running
)

// Options say how a method is compiled.
type Options struct {
	Kind Kind
	// Android11 selects that release's rules. Among other things it never inlines a
	// method with a try block.
	Android11 bool
	// Process is the state of the app that the JIT runs in, and nil for dex2oat.
	// Compiling loads classes into it.
	Process *Process
	// Receivers, if not nil, returns the classes in the inline cache of a call site,
	// in the order that they were seen. Five or more are of no use.
	Receivers func(Site) []*Class
}

// Site is a call instruction in compiled code.
type Site struct {
	Method *Method // that has the instruction
	PC     int
	// Outer has the dex pcs of the calls through which Method was inlined, outermost first.
	Outer []int
}

// Code is the result of a compilation.
type Code struct {
	Body
	// Improvable says that baseline code left something for the optimizing compiler.
	// If it did not, ART counts it as optimized from the start.
	Improvable bool
	// CacheDepth is how deep a site can be inlined and still have a cache in this
	// method's profiling record. ART packs the dex pcs that lead to it into 32 bits.
	CacheDepth int
}

// Body is the code of one method, within compiled code.
type Body struct {
	Method *Method
	Calls  []Call // those with a cache, or with anything inlined
}

// Call is what the compiler made of a call instruction.
type Call struct {
	PC      int
	Targets []Target // the callees that are inlined
	Guard   Guard
	// Deoptimizes says that the code has no real call to fall back on, and is
	// discarded when the guard fails.
	Deoptimizes bool
	// Cached says that baseline code records the call's receivers.
	Cached bool
	// Named is the method that the instruction names.
	Named *Method
}

// Target is an inlined callee.
type Target struct {
	Body
	Receiver *Class // under [ByReceiver], the class for which it runs
}

// Guard is how compiled code knows that an inlined callee is the right one.
type Guard uint8

// The guards.
const (
	Certain     Guard = iota // the bytecode leaves no doubt
	ByHierarchy              // it is the [Process.SoleImplementation] of the named method
	ByReceiver               // the code compares the receiver's class
	ByTarget                 // the code compares the method that the receiver has
)

// Compile returns what the compiler makes of m.
func Compile(m *Method, options Options) *Code {
	depth := (32 - bits.Len(uint(max(0, m.code.Len()-1)))) / bits.Len(android.MaxInlinedCodeUnits)
	code := &Code{Body: Body{Method: m}, CacheDepth: depth}
	c := &compilation{Options: options, root: m, cacheDepth: depth}
	if g := m.flow(); g != nil {
		s := &scope{analysis: c.analyze(m, g, nil, true), registers: int(m.code.Registers), triesAllowed: true}
		own, calls, _, _ := s.survey()
		s.total = own.size + calls
		code.Calls, _ = s.inlineCalls()
	}
	code.Improvable = c.improvable
	return code
}

// Inlined yields each method of the app that is inlined into b, at any depth. One that
// is inlined several times comes several times.
func (b *Body) Inlined() iter.Seq[*Method] {
	return func(yield func(*Method) bool) { b.yieldInlined(yield) }
}

func (b *Body) yieldInlined(yield func(*Method) bool) bool {
	for _, call := range b.Calls {
		for _, t := range call.Targets {
			if !t.Method.Class.Platform && !(yield(t.Method.original) && t.yieldInlined(yield)) {
				return false
			}
		}
	}
	return true
}

package jit

import (
	"slices"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/inline"
)

// bytecode ties the classes and methods of a run to the app's code.
type bytecode struct {
	program   *inline.Program
	process   *inline.Process
	classes   []*inline.Class // by ClassID
	classIDs  map[*inline.Class]instrumentation.ClassID
	methodIDs map[*inline.Method]instrumentation.MethodID

	loaded []*inline.Class // by the source, the verifier or the compiler
	// unreported are those that start-up loaded without the source saying so.
	unreported  []*inline.Class
	assumptions []assumption
}

// assumption is optimized code relying on a method having one implementation.
type assumption struct {
	code          *body
	named, target *inline.Method
	dexPC         uint32
}

// UseBytecode gives the model the app's code, before any class is added. Compiled
// code then inlines its callees, has only the caches and guards that ART's would, and
// loads the classes that it names. A program can serve several runtimes in turn.
//
// Classes that only the model knows to be loaded get their IDs in [Runtime.Finish].
func (rt *Runtime) UseBytecode(program *inline.Program) {
	rt.bytecode = &bytecode{
		program: program, process: inline.NewProcess(rt.classLoaded),
		classIDs: map[*inline.Class]instrumentation.ClassID{}, methodIDs: map[*inline.Method]instrumentation.MethodID{},
	}
}

func (b *bytecode) addClass(id instrumentation.ClassID, descriptor string) {
	c := b.program.Class(descriptor)
	b.classes, b.classIDs[c] = append(b.classes, c), id
	b.process.Load(c)
}

// classLoaded discards the code that a new class proves wrong.
func (rt *Runtime) classLoaded(c *inline.Class) {
	b := rt.bytecode
	b.loaded = append(b.loaded, c)
	b.assumptions = slices.DeleteFunc(b.assumptions, func(a assumption) bool {
		if rt.methods[a.code.method].code != a.code {
			return true
		}
		if c.Inherits(a.named) && b.process.SoleImplementation(a.named) != a.target {
			a.code.invalid = true
			rt.discard(a.code, Deoptimization{Cause: NewSubclass, DexPC: a.dexPC})
		}
		return a.code.invalid
	})
}

// noteUnreported is part of the start-up scan, and returns how many classes it found.
func (b *bytecode) noteUnreported() int {
	b.unreported = slices.DeleteFunc(slices.Clone(b.loaded), func(c *inline.Class) bool {
		_, reported := b.classIDs[c]
		return reported
	})
	return len(b.unreported)
}

// recordUnreported adds those classes to the recording.
func (rt *Runtime) recordUnreported() {
	b := rt.bytecode
	for _, c := range b.unreported {
		class := instrumentation.Class{Descriptor: c.Descriptor}
		if !rt.savesClass(class) {
			continue
		}
		id, reported := b.classIDs[c]
		if !reported {
			id = rt.AddClass(class)
		}
		rt.saver.recording.Classes = append(rt.saver.recording.Classes, id)
	}
	b.unreported = nil
}

// AddCopy reports that instances of a class run a default method, and returns the ID
// under which to report those calls. ART gives each class that implements an interface
// its own copy of such a method, with its own counter, code and caches.
//
// The copy's work and its entry in the recording go to the original.
func (rt *Runtime) AddCopy(original instrumentation.MethodID, class instrumentation.ClassID) instrumentation.MethodID {
	var source *inline.Method
	if named := rt.methods[original].source; named != nil {
		source = rt.bytecode.classes[class].Dispatch(named)
	}
	id := rt.addMethod(rt.program.Methods[original], source)
	rt.methods[id].original = original
	rt.methods[original].copies = append(rt.methods[original].copies, id)
	rt.route(id)
	return id
}

// plan returns what the compiler makes of m in a tier, or nil without its bytecode.
func (rt *Runtime) plan(m instrumentation.MethodID, tier Tier) *inline.Code {
	source := rt.methods[m].source
	if source == nil || tier == Fast {
		return nil
	}
	options := inline.Options{
		Kind:      [NumTiers]inline.Kind{Baseline: inline.Baseline, Optimized: inline.Optimized, OSR: inline.OSR, AOT: inline.AOT}[tier],
		Android11: rt.countsUp,
	}
	if tier != AOT {
		options.Process = rt.bytecode.process
		options.Receivers = func(at inline.Site) []*inline.Class { return rt.receivers(m, at) }
	}
	return inline.Compile(source, options)
}

// receivers reads the cache that the compiler of root goes by: root's own for that
// inlined site if it has one, and otherwise that of the method that holds the site.
func (rt *Runtime) receivers(root instrumentation.MethodID, at inline.Site) []*inline.Class {
	s := rt.keptSite(root, pathOf(at.Outer, at.PC))
	if holder, ran := rt.bytecode.methodIDs[at.Method]; s == nil && ran {
		s = rt.keptSite(holder, pathOf(nil, at.PC))
	}
	if s == nil {
		return nil
	}
	classes := make([]*inline.Class, s.used)
	for i := range classes {
		classes[i] = rt.bytecode.classes[s.classes[i]]
	}
	return classes
}

package jit

import (
	"slices"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/inline"
)

// scope is the part of compiled code that stands for one method: the method that was
// compiled, or one that is inlined into it.
type scope struct {
	calls    []*call // by dex pc; nil for a plain call
	listed   []*call // the same without the gaps
	source   *inline.Method
	receiver *inline.Class // for which it runs, under a guard by receiver
	code     *body
	depth    int
}

// call is a call instruction that compiled code does more with than make the call.
type call struct {
	targets     []*scope
	guard       inline.Guard
	deoptimizes bool
	// cache is the site that baseline code fills, or that a failed guard updates.
	cache  SiteID
	cached bool
	named  *inline.Method
}

func (s *scope) at(dexPC uint32) *call {
	if uint(dexPC) < uint(len(s.calls)) {
		return s.calls[dexPC]
	}
	return nil
}

// lay turns a plan into the scopes of b. Only a method's first baseline code decides
// which caches its profiling record has.
func (rt *Runtime) lay(b *body, plan *inline.Code, newRecord bool) {
	var lay func(from *inline.Body, outer []int) *scope
	lay = func(from *inline.Body, outer []int) *scope {
		s := &scope{source: from.Method, code: b, depth: len(outer)}
		for _, planned := range from.Calls {
			c := &call{guard: planned.Guard, deoptimizes: planned.Deoptimizes, cached: planned.Cached, named: planned.Named, cache: noSite}
			if holder, ran := rt.bytecode.methodIDs[from.Method]; c.deoptimizes && ran && len(outer) > plan.CacheDepth {
				c.cache = rt.siteAt(holder, pathOf(nil, planned.PC))
			} else if c.cached || c.deoptimizes {
				c.cache = rt.siteAt(b.method, pathOf(outer, planned.PC))
			}
			if c.cached && newRecord {
				rt.sites[c.cache].kept = true
			}
			for _, t := range planned.Targets {
				target := lay(&t.Body, append(slices.Clip(outer), planned.PC))
				target.receiver, c.targets = t.Receiver, append(c.targets, target)
			}
			if c.guard == inline.ByHierarchy {
				rt.bytecode.assumptions = append(rt.bytecode.assumptions, assumption{b, c.named, c.targets[0].source, uint32(planned.PC)})
			}
			s.calls = append(s.calls, make([]*call, max(0, planned.PC+1-len(s.calls)))...)
			s.calls[planned.PC], s.listed = c, append(s.listed, c)
		}
		return s
	}
	b.scope = lay(&plan.Body, nil)
}

// Call reports that the instruction at dexPC calls m without dispatch, and returns
// the frame of m. Unlike [Thread.Enter], it tells one call of m from another.
func (t *Thread) Call(f *Frame, dexPC uint32, m instrumentation.MethodID) Frame {
	if f.scope == nil {
		t.countDeoptimizedCall(f)
	} else if c := f.scope.at(dexPC); c != nil && len(c.targets) > 0 {
		return t.enterInlined(m, *f, c.targets[0])
	}
	return t.enter(m, *f)
}

// CallVirtual is [Thread.Invoke] followed by [Thread.Call].
func (t *Thread) CallVirtual(f *Frame, id SiteID, receiver instrumentation.ClassID, m instrumentation.MethodID) Frame {
	if f.scope != nil {
		c := f.scope.at(t.rt.sites[id].dexPC)
		if c == nil {
			return t.enter(m, *f)
		}
		if c.cached {
			if s := &t.rt.sites[c.cache]; s.classes[0] != receiver {
				t.rt.note(s, receiver)
			}
		} else if target := t.rt.pick(c, receiver, m); target != nil {
			return t.enterInlined(m, *f, target)
		}
		if !c.deoptimizes {
			return t.enter(m, *f)
		}
		t.failGuard(f, c, t.rt.sites[id].dexPC, receiver)
	}
	t.Invoke(f, id, receiver)
	t.countDeoptimizedCall(f)
	return t.enter(m, *f)
}

// pick returns the inlined callee that a call's guard selects, if any.
func (rt *Runtime) pick(c *call, receiver instrumentation.ClassID, m instrumentation.MethodID) *scope {
	switch first := c.targets[0]; c.guard {
	case inline.ByReceiver:
		class := rt.bytecode.classes[receiver]
		for _, target := range c.targets {
			if target.receiver == class {
				return target
			}
		}
	case inline.ByTarget:
		if first.source == rt.methods[m].source {
			return first
		}
	default:
		if c.guard == inline.Certain || !first.code.invalid {
			return first
		}
	}
	return nil
}

// runs reports whether the scope has the code of m.
func (s *scope) runs(m *method) bool {
	return m.source == s.source || m.source != nil && m.source.Original() == s.source.Original()
}

// enterInlined enters a callee that counts nothing of its own.
func (t *Thread) enterInlined(m instrumentation.MethodID, caller Frame, target *scope) Frame {
	h, s := &t.rt.hot[m], &t.rt.methods[m]
	if h.entry == Platform || h.forced || !target.runs(s) {
		return t.enter(m, caller)
	}
	s.usage[caller.Tier].Calls++
	s.inlinedCalls++
	return Frame{Method: m, Tier: caller.Tier, scope: target}
}

// enterUnlocated enters m from compiled code, at whichever instruction may call it.
//
// Without receivers, a virtual call would never be inlined by its cache. So the class
// that declares the callee stands in for the receiver, in caches that are not saved.
func (t *Thread) enterUnlocated(m instrumentation.MethodID, caller Frame) Frame {
	s := &t.rt.methods[m]
	for _, c := range caller.scope.listed {
		for _, target := range c.targets {
			if target.runs(s) {
				return t.enterInlined(m, caller, target)
			}
		}
		if c.cached && s.source != nil && s.source.MayImplement(c.named) {
			site := &t.rt.sites[c.cache]
			site.guessed = site.guessed || site.used == 0
			if site.guessed {
				t.rt.note(site, t.rt.program.Methods[m].Class)
			}
		}
	}
	return t.enter(m, caller)
}

package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

type classState uint8

const (
	unloaded classState = iota
	loaded
	verified
	initialized
)

// Process is how far a running app has got with each of its classes. The platform's
// count as initialized. A nil *Process is what dex2oat sees: every class is
// verified, and none of the app's is initialized.
type Process struct {
	states   map[*Class]classState
	subtypes map[*Class][]*Class // those that are loaded
	onLoad   func(*Class)
}

// NewProcess returns a process that has loaded nothing. It calls onLoad once with
// each class of the app that gets loaded, after that class's supertypes.
func NewProcess(onLoad func(*Class)) *Process {
	return &Process{states: map[*Class]classState{}, subtypes: map[*Class][]*Class{}, onLoad: onLoad}
}

func (p *Process) has(c *Class, state classState) bool {
	switch {
	case !c.loadable:
		return false
	case c.Platform:
		return true
	case p == nil:
		return state <= verified
	}
	return p.states[c] >= state
}

// Load loads c with its supertypes or, for an array, its element.
func (p *Process) Load(c *Class) {
	if !c.loadable || p.has(c, loaded) {
		return
	}
	if c.component != nil {
		p.Load(c.component)
	}
	for _, s := range c.supertypes {
		if p.Load(s); !s.Platform {
			p.subtypes[s] = append(p.subtypes[s], c)
		}
	}
	p.states[c] = loaded
	p.onLoad(c)
}

// Verify takes the step that comes before a class is initialized. It covers the
// superclasses and the interfaces with default methods too, and loads whatever any
// method of those catches.
func (p *Process) Verify(c *Class) {
	if !c.loadable || p.has(c, verified) {
		return
	}
	p.Load(c)
	p.states[c] = verified
	for _, s := range c.supertypes {
		if !c.isInterface() && (!s.isInterface() || s.hasDefaultMethods()) {
			p.Verify(s)
		}
	}
	c.readMembers()
	for _, m := range c.declared {
		tries, _ := m.File.Tries(m.code) // corrupt ones name no class
		for _, try := range tries {
			for _, h := range try.Handlers {
				if !h.CatchAll {
					p.Load(c.program.Class(m.File.Type(h.Type)))
				}
			}
		}
	}
}

// Initialize notes that the initializer of c has ended.
func (p *Process) Initialize(c *Class) {
	if p.Verify(c); p.has(c, verified) && !c.Platform {
		p.states[c] = initialized
	}
}

// Inherits reports whether c is a subtype of the class that declares m, so that
// loading it can change the result of [Process.SoleImplementation].
func (c *Class) Inherits(m *Method) bool { return c.isA(m.Class) }

// SoleImplementation returns the only method that a virtual or interface call of m
// can reach among the classes loaded so far, or nil. It is always nil for a method
// of the platform, whose other subclasses are unknown.
func (p *Process) SoleImplementation(m *Method) *Method {
	if p == nil || m.Class.Platform {
		return nil
	}
	var sole *Method
	if !m.is(dex.Abstract) {
		sole = m
	}
	for _, c := range p.subtypes[m.Class] {
		if m.Class.isInterface() && !c.isInstantiable() {
			continue
		}
		switch target := c.Dispatch(m); {
		case target == m && !c.isInstantiable():
		case target == nil || target.is(dex.Abstract) || sole != nil && target.original != sole:
			return nil
		default:
			sole = target.original
		}
	}
	return sole
}

// Upholds reports whether compiled code is right about the classes that are loaded. ART
// throws away code whose own compilation went on to load a subclass that it had ruled out.
func (p *Process) Upholds(code *Body) bool {
	for _, c := range code.Calls {
		if c.Guard == ByHierarchy && p.SoleImplementation(c.Named) != c.Targets[0].Method ||
			slices.ContainsFunc(c.Targets, func(t Target) bool { return !p.Upholds(&t.Body) }) {
			return false
		}
	}
	return true
}

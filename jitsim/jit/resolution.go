package jit

// Resolve reports an instruction that looks up a method, a class or a string:
// an invoke, a class reference, an allocation or a string constant. Address is
// the instruction's byte offset, made unique across dex files.
func (t *Thread) Resolve(f Frame, address uint32) {
	if !t.Resolved(&f, address) {
		t.resolve(f, address)
	}
}

func (t *Thread) resolve(f Frame, address uint32) {
	if !f.deoptimized {
		t.remember(address)
		t.Miss(f)
	}
}

// Resolved reports whether the instruction at address has nothing to look up, so that
// reporting it would change nothing.
func (t *Thread) Resolved(f *Frame, address uint32) bool {
	return f.Tier != Interpreted || t.resolved[uint8(address/4)] == address+1
}

func (t *Thread) remember(address uint32) { t.resolved[uint8(address/4)] = address + 1 }

// Field describes the field that an instruction accesses.
type Field struct {
	Own      bool // the method's class both declares it and is named as its class
	Volatile bool
	Seen     bool // an instruction in the same dex file has looked it up before
}

// ResolveField is [Thread.Resolve] for a field access. Fields take slots in the same
// cache, but a miss counts only where the field is slow to find.
func (t *Thread) ResolveField(f Frame, address uint32, field Field) {
	if t.Resolved(&f, address) || f.deoptimized {
		return
	}
	// Android 17 keeps a class's own fields out of the cache, and finds any other
	// quickly from the second time on.
	quick := t.rt.config.Version >= ART17
	if !field.Volatile && !(quick && field.Own) {
		t.remember(address)
	}
	if !field.Own && !(quick && field.Seen) {
		t.Miss(f)
	}
}

// Miss reports a miss in the resolution cache: that of a lookup which is never cached,
// or any miss for a source that has no addresses to give to [Thread.Resolve]. It brings
// a method closer to being compiled on Android 16, but never triggers that itself.
func (t *Thread) Miss(f Frame) {
	if rt := t.rt; f.Tier == Interpreted && !f.deoptimized && !rt.countsUp && !rt.slowInterpreter {
		h := &rt.hot[f.Method]
		h.counter -= min(h.counter, uint16(rt.config.MissWeight))
	}
}

package resolve

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// maxPC is the first dex pc that a profile cannot hold.
const maxPC = 0xffff

// applyWithCaches adds a method rule and puts its caches on their call sites.
func (b *builder) applyWithCaches(r *rules.Rule, t target) error {
	def, found, err := b.implementation(r, t)
	if err != nil {
		return err
	}
	isSite := dex.Opcode.HasInlineCache
	if b.android11 {
		isSite = dex.Opcode.IsVirtualCall
	}
	sites, err := t.unit.calls(def, isSite)
	if err != nil {
		return err
	}
	short, inherited := r.Caches[0].Receiver == "", found && def.Index != t.method
	skip := func(why string, args ...any) error {
		b.problems = append(b.problems, skipped(r, why, args...))
		return nil
	}
	switch {
	case b.android11 && (!short || r.Caches[0].Megamorphic):
		return skip("Android 11 takes only a list of types or missing_types as an inline cache")
	case b.android11 && len(sites) != 1:
		return skip("Android 11 takes an inline cache only for a method with one invoke-virtual; this has %d", len(sites))
	case !found:
		b.warn(r, "inline caches ignored: %s does not hold the method's code", t.unit.Name)
	case short && len(sites) == 0 && !inherited:
		return skip("an inline cache is given, but the method has no virtual or interface call")
	case short && len(sites) != 1:
		b.warn(r, "inline cache ignored: the method has %d call sites; name the receiver, as in +]La/Receiver;La/Type;", len(sites))
	case r.Flags&profile.Hot == 0:
		b.warn(r, "inline caches ignored: only a hot method (flag H) has them")
	default:
		if err := b.addCaches(r, t.unit, def.Index, sites); err != nil {
			return err
		}
	}
	return b.add(r, t)
}

// implementation finds the declaration of a rule's method in its class or, from
// Android 12, in a superclass within the same DEX file.
func (b *builder) implementation(r *rules.Rule, t target) (dex.MethodDef, bool, error) {
	f, class := t.unit.file, t.class
	for range f.NumClasses() { // a bound, in case superclasses form a cycle
		i, ok := f.FindClass(class)
		// AOSP starts no search from a class without members, but passes through one.
		if !ok || class == t.class && !f.Class(i).HasMembers() {
			break
		}
		if m, ok := f.FindMethod(class, r.Name, r.Params, r.Return); ok {
			if def, ok, err := t.unit.declaration(m); ok || err != nil {
				return def, ok, err
			}
		}
		if b.android11 || !f.Class(i).HasSuper {
			break
		}
		class = f.Class(i).Super
	}
	return dex.MethodDef{}, false, nil
}

// addCaches gives method, which has the code, the rule's caches and flags.
func (b *builder) addCaches(r *rules.Rule, u *unit, method dex.MethodIndex, sites []dex.Call) error {
	e, err := b.entry(u, r.Annotation)
	if err != nil {
		return err
	}
	for _, group := range r.Caches {
		picked := slices.DeleteFunc(slices.Clone(sites), func(site dex.Call) bool {
			return group.Receiver != "" && group.Receiver != u.file.Type(u.file.Method(site.Callee).Class)
		})
		if len(picked) == 0 {
			b.warn(r, "inline cache ignored: the method makes no virtual or interface call on %s", dex.DotName(group.Receiver))
			continue
		}
		e.AddMethod(method, r.Flags)
		c, err := b.cacheOf(r, group, u, e)
		if err != nil {
			return err
		}
		for _, site := range picked {
			if c.Method, c.PC = method, uint16(site.PC); site.PC < maxPC && c.Kind() != profile.NoTypes {
				b.caches[e] = append(b.caches[e], c)
			}
		}
	}
	return nil
}

// cacheOf numbers a group's types for entry e, which is for DEX file u.
func (b *builder) cacheOf(r *rules.Rule, group rules.Cache, u *unit, e *profile.Entry) (c profile.Cache, err error) {
	if group.MissingTypes {
		c.SetMissingTypes()
	} else if group.Megamorphic {
		c.SetMegamorphic()
	}
	refs := make([]typeRef, len(group.Types))
	for i, descriptor := range group.Types {
		var ok bool
		if refs[i], ok = b.findType(descriptor, true); !ok {
			b.warn(r, "inline cache marked as missing types: no dex file knows %s", dex.DotName(descriptor))
			c.SetMissingTypes()
			return c, nil
		}
	}
	for i, descriptor := range group.Types {
		if b.android11 {
			home, err := b.entry(refs[i].unit, r.Annotation)
			if err != nil {
				return c, err
			}
			c.Add(home.Type(refs[i].index))
		} else if index, ok := u.file.FindType(descriptor); ok {
			c.Add(e.Type(index))
		} else if c.Kind() < profile.Megamorphic {
			extra, err := b.profile.AddDescriptor(descriptor)
			if err != nil {
				return c, err
			}
			c.Add(profile.ExtraType(extra))
		}
	}
	return c, nil
}

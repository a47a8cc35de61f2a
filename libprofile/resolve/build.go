package resolve

import (
	"fmt"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// Build makes the profile that rules describe, for encoding in version v, as the
// profman of that version's age does. Entries come in order of first use, except
// that a boot profile starts with one for every DEX file.
//
// A rule that cannot be applied is a [Problem], in the rules' order. An error
// means corrupt DEX data, or more than any profile can hold.
func (cp *Classpath) Build(list []rules.Rule, v codec.Version) (*profile.Profile, []Problem, error) {
	b := builder{
		matcher: matcher{cp, !v.HasSections()},
		profile: new(profile.Profile),
		entries: map[entryKey]*profile.Entry{},
		caches:  map[*profile.Entry][]profile.Cache{},
	}
	if v.IsBoot() {
		for _, u := range cp.units {
			if _, err := b.entry(u, ""); err != nil {
				return nil, nil, err
			}
		}
	}
	if err := b.each(list, b.apply); err != nil {
		return nil, nil, err
	}
	for e, caches := range b.caches {
		e.AddCaches(caches...)
	}
	return b.profile, b.problems, nil
}

type builder struct {
	matcher
	profile  *profile.Profile
	problems []Problem
	entries  map[entryKey]*profile.Entry
	lastKey  entryKey // neighbouring rules mostly share an entry
	last     *profile.Entry
	caches   map[*profile.Entry][]profile.Cache
	scratch  []dex.MethodIndex
}

type entryKey struct {
	unit       *unit
	annotation string
}

func (b *builder) entry(u *unit, annotation string) (*profile.Entry, error) {
	key := entryKey{u, annotation}
	if key != b.lastKey || b.last == nil {
		b.lastKey, b.last = key, b.entries[key]
	}
	if b.last != nil {
		return b.last, nil
	}
	id := u.DexID
	id.Key = id.Key.Annotated(annotation)
	e, err := b.profile.AddEntry(id)
	if err != nil {
		return nil, fmt.Errorf("%w; each input needs a location with a file name of its own", err)
	}
	b.entries[key] = e
	return e, nil
}

// warn notes that part of a rule was left out.
func (b *builder) warn(r *rules.Rule, format string, args ...any) {
	p := skipped(r, format, args...)
	p.Skipped = false
	b.problems = append(b.problems, p)
}

func (b *builder) apply(r *rules.Rule, targets []target) error {
	switch {
	case len(targets) == 0:
		b.problems = append(b.problems, b.unmatched(r))
	case b.android11 && r.Kind != rules.ClassRule && r.Class[0] == '[':
		b.problems = append(b.problems, skipped(r, "Android 11 takes no rule for a method of an array type"))
		return nil
	case len(r.Caches) > 0 && r.HasWildcard():
		b.warn(r, "inline caches ignored: a rule with wildcards cannot have them")
	case len(r.Caches) > 0:
		return b.applyWithCaches(r, targets[0])
	}
	for _, t := range targets {
		if err := b.add(r, t); err != nil {
			return err
		}
	}
	return nil
}

// add puts a target in the profile, without any caches.
func (b *builder) add(r *rules.Rule, t target) error {
	e, err := b.entry(t.unit, r.Annotation)
	if err != nil {
		return err
	}
	if t.noID {
		i, err := b.profile.AddDescriptor(r.Class)
		e.ExtraClasses.Add(i)
		return err
	}
	if r.Kind != rules.MethodRule {
		e.Classes.Add(t.class)
	}
	if r.Kind != rules.ClassRule {
		b.scratch, err = t.methods(r, b.scratch[:0])
		for _, m := range b.scratch {
			e.AddMethod(m, r.Flags)
		}
	}
	return err
}

// Order returns the methods that rules name, in the rules' order and with their
// repeats, for a bprof. Flags and caches play no part. v is as in [Classpath.Build].
func (cp *Classpath) Order(list []rules.Rule, v codec.Version) (order []codec.OrderedMethod, problems []Problem, err error) {
	m := matcher{cp, !v.HasSections()}
	err = m.each(list, func(r *rules.Rule, targets []target) error {
		if r.Kind == rules.ClassRule {
			problems = append(problems, skipped(r, "a bprof holds only methods, and this is a class"))
			return nil
		}
		if len(targets) == 0 {
			problems = append(problems, m.unmatched(r))
		}
		for _, t := range targets {
			methods, err := t.methods(r, nil)
			if err != nil {
				return err
			}
			for _, index := range methods {
				order = append(order, codec.OrderedMethod{Location: t.unit.Location, Index: index})
			}
		}
		return nil
	})
	return order, problems, err
}

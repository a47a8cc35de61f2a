package resolve

import (
	"fmt"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/wildcard"
)

// Problem is a rule that was not applied, or not all of it.
type Problem struct {
	Line    int
	Skipped bool // nothing of the rule was applied
	Message string
}

func skipped(r *rules.Rule, format string, args ...any) Problem {
	return Problem{r.Line, true, dex.ToUTF8(fmt.Sprintf(format, args...))}
}

// target is a class or a method that a rule names.
type target struct {
	unit   *unit // nil if the rule matches nothing
	class  dex.TypeIndex
	method dex.MethodIndex
	noID   bool // a type that unit can hold only as an extra descriptor
}

// matcher finds what rules name, as one release of Android does.
type matcher struct {
	*Classpath
	android11 bool
}

// each calls found with each rule's targets, in the rules' order. The slice is
// empty for a rule that matches nothing, and valid only during the call.
func (m matcher) each(list []rules.Rule, found func(*rules.Rule, []target) error) error {
	exact := make([]target, len(list))
	parallel.Runs(len(list), 2048, func(start, end int) struct{} {
		var last classLookup
		for i := start; i < end; i++ {
			exact[i] = m.find(&list[i], &last)
		}
		return struct{}{}
	})
	// No name holds a wildcard, so only the rules that failed can have one.
	var patterns []*rules.Rule
	for i := range list {
		if exact[i].unit == nil && list[i].HasWildcard() {
			patterns = append(patterns, &list[i])
		}
	}
	expanded, err := m.expand(patterns)
	for i := 0; i < len(list) && err == nil; i++ {
		if r := &list[i]; exact[i].unit != nil {
			err = found(r, exact[i:i+1])
		} else {
			err = found(r, expanded[r])
		}
	}
	return err
}

// classLookup remembers one class, as its rules mostly stand together.
type classLookup struct {
	descriptor string
	ref        typeRef
	first, end int // its method ids
}

func (m matcher) find(r *rules.Rule, last *classLookup) target {
	if r.Kind == rules.ClassRule && !m.android11 {
		return m.findAnyType(r.Class)
	}
	if r.Class != last.descriptor {
		*last = classLookup{descriptor: r.Class}
		if ref, ok := m.findType(r.Class, m.android11); ok {
			last.ref = ref
			last.first, last.end = ref.unit.file.MethodRange(ref.index)
		}
	}
	t := target{unit: last.ref.unit, class: last.ref.index}
	if t.unit != nil && r.Kind == rules.MethodRule {
		var ok bool
		if t.method, ok = t.unit.file.FindMethodIn(last.first, last.end, r.Name, r.Params, r.Return); !ok {
			return target{}
		}
	}
	return t
}

// findAnyType places an array with its element class, and primitives in the
// first DEX file.
func (m matcher) findAnyType(descriptor string) target {
	element := dex.ElementType(descriptor)
	ref, ok := m.classes[element]
	switch {
	case ok && element == descriptor:
		return target{unit: ref.unit, class: ref.index}
	case len(m.units) == 0 || !dex.ValidDescriptor(descriptor):
		return target{}
	case dex.IsPrimitive(element):
		ref.unit = m.units[0]
	case !ok:
		return target{}
	}
	index, ok := ref.unit.file.FindType(descriptor)
	return target{unit: ref.unit, class: index, noID: !ok}
}

// expand finds the defined classes and declared methods that patterns match.
func (m matcher) expand(patterns []*rules.Rule) (map[*rules.Rule][]target, error) {
	if len(patterns) == 0 {
		return nil, nil
	}
	var set wildcard.Set
	ids := make([]wildcard.ID, len(patterns))
	for i, r := range patterns {
		if r.Kind == rules.MethodRule {
			ids[i] = set.AddMethod(r.Class, r.Name, r.Params, r.Return)
		} else {
			ids[i] = set.AddClass(r.Class)
		}
	}
	hits, names := make([][]target, set.Len()), set.Matcher()
	for _, u := range m.units {
		for i := range u.file.NumClasses() {
			class := u.file.Class(dex.ClassIndex(i)).Type
			descriptor := u.file.Type(class)
			if m.classes[descriptor].unit != u {
				continue // an earlier definition hides it
			}
			for _, id := range names.Class(descriptor) {
				hits[id] = append(hits[id], target{unit: u, class: class})
			}
			if !names.CoversMethodsOf(descriptor) {
				continue
			}
			members, err := u.members(class)
			if err != nil {
				return nil, err
			}
			for _, def := range members.Methods {
				method := u.file.Method(def.Index)
				params, result := dex.CutSignature(u.file.Signature(method.Proto))
				for _, id := range names.Method(descriptor, u.file.String(method.Name), params, result) {
					hits[id] = append(hits[id], target{unit: u, class: class, method: def.Index})
				}
			}
		}
	}
	expanded := make(map[*rules.Rule][]target, len(patterns))
	for i, r := range patterns {
		expanded[r] = hits[ids[i]]
	}
	return expanded, nil
}

// unmatched says why a rule has no target.
func (m matcher) unmatched(r *rules.Rule) Problem {
	if r.HasWildcard() {
		return skipped(r, "no match for %s", r)
	}
	if _, ok := m.findType(r.Class, m.android11); ok && r.Kind == rules.MethodRule {
		return skipped(r, "no match: class %s has no method %s(%s)%s", dex.DotName(r.Class), r.Name, r.Params, r.Return)
	}
	return skipped(r, "no match: no dex file defines class %s", dex.DotName(r.Class))
}

// methods returns the methods that a rule selects in one of its targets.
func (t target) methods(r *rules.Rule, into []dex.MethodIndex) ([]dex.MethodIndex, error) {
	if r.Kind == rules.MethodRule {
		return append(into, t.method), nil
	}
	members, err := t.unit.members(t.class)
	for _, def := range members.Methods {
		if def.HasCode() {
			into = append(into, def.Index)
		}
	}
	return into, err
}

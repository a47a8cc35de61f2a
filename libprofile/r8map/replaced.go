package r8map

import (
	"slices"
	"strings"
)

// A retyping is a class in a source signature, and what the residual one has in its place.
type retyping struct{ original, residual string }

// ReplacedClasses returns the original classes that are gone from the app, and in
// whose place its fields and methods always have one residual class. It maps each
// to that class. This is the only trace that a mapping keeps of an interface that
// R8 merged into its one implementation.
func (m *Mapping) ReplacedClasses() map[string]string {
	if m == nil {
		return nil
	}
	// R8 also drops, sorts and narrows parameters, so each use only offers candidates.
	candidates := make(map[string][]string)
	note := func(original string, offered ...string) {
		offered = slices.DeleteFunc(slices.Clone(offered), func(class string) bool { return m.byResidual[class] == nil })
		if m.byOriginal[original] != nil || m.byResidual[original] != nil || len(offered) == 0 {
			return
		}
		if earlier, seen := candidates[original]; seen {
			offered = slices.DeleteFunc(offered, func(class string) bool { return !slices.Contains(earlier, class) })
		}
		candidates[original] = offered
	}
	for _, block := range m.retyped {
		for _, field := range block {
			note(field.original, field.residual)
		}
	}
	for _, c := range m.classes {
		for i := range c.runs {
			r := &c.runs[i]
			if r.proto == 0 || r.synthesized || m.words[r.proto] == m.frames[r.outer].renamedProto {
				continue
			}
			before, after := strings.SplitN(m.frames[r.outer].renamedProto, ")", 2), strings.SplitN(m.words[r.proto], ")", 2)
			for part := range min(len(before), len(after)) {
				// With fewer classes than before, this one may be among those dropped.
				if gone, added := differingClasses(before[part], after[part]); len(gone) == len(added) {
					for _, original := range gone {
						note(original, added...)
					}
				}
			}
		}
	}
	replaced := make(map[string]string)
	for original, residuals := range candidates {
		if len(residuals) == 1 {
			replaced[original] = residuals[0]
		}
	}
	return replaced
}

// differingClasses returns the classes that only one of two lists of types has.
func differingClasses(a, b string) (onlyA, onlyB []string) {
	const most = 255 // parameters of a method
	if strings.Count(a, ";") > most || strings.Count(b, ";") > most {
		return nil, nil
	}
	mapTypes(a, func(class string) string {
		onlyA = append(onlyA, class)
		return class
	})
	mapTypes(b, func(class string) string {
		if at := slices.Index(onlyA, class); at >= 0 {
			onlyA = slices.Delete(onlyA, at, at+1)
		} else {
			onlyB = append(onlyB, class)
		}
		return class
	})
	return onlyA, onlyB
}

package tidy

import (
	"slices"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// originalNames gives the rules in obfuscated names their original ones, and
// counts those. Rules in original names stay, so a recording may have been
// appended to an older file. A name that is both goes with the file's majority.
func originalNames(b *build.Build, list []rules.Rule) (renamed []rules.Rule, count int, _ error) {
	names, err := b.Names()
	if err != nil {
		return nil, 0, err
	}
	mapping, _ := b.Mapping() // Names has read it
	originals := make([][]rules.Rule, len(list))
	isOriginal := make([]bool, len(list))
	var recorded []r8map.Method
	lead := 0 // of obfuscated names over original ones
	for i, r := range list {
		if r.HasWildcard() {
			continue // no device records one
		}
		if translated := names.OriginalRules(r); translated[0].Subject() != r.Subject() {
			originals[i] = translated
			lead++
		}
		if isOriginal[i] = wasRenamed(mapping, r); isOriginal[i] {
			lead--
		} else if m := (r8map.Method{Class: r.Class}); r.Kind == rules.MethodRule {
			m.Name, m.Proto = r.Name, "("+r.Params+")"+r.Return
			recorded = append(recorded, m)
		} else {
			recorded = append(recorded, m)
		}
	}
	// Stale rules in original names must not make a sound mapping look wrong.
	if lead >= 0 {
		if err := b.CheckNames(recorded); err != nil {
			return nil, 0, err
		}
	}
	for i, r := range list {
		if originals[i] == nil || isOriginal[i] && lead <= 0 {
			renamed = append(renamed, r)
		} else {
			renamed, count = append(renamed, originals[i]...), count+1
		}
	}
	return renamed, count, nil
}

// wasRenamed reports whether a rule has a source name that R8 changed.
func wasRenamed(mapping *r8map.Mapping, r rules.Rule) bool {
	if mapping.ResidualClass(r.Class) != r.Class {
		return true
	}
	kept := mapping.Class(r.Class)
	return kept != nil && kept.Original == r.Class && slices.ContainsFunc(kept.Members(), func(m *r8map.Member) bool {
		return m.Original.Name == r.Name && m.Name != r.Name
	})
}

package tidy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// ErrOtherBuild is wrapped by the error for obfuscated names that the app lacks.
var ErrOtherBuild = errors.New("the rules were recorded from another build")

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
	var classes []string
	lead := 0 // of obfuscated names over original ones
	onlyObfuscated := false
	for i, r := range list {
		if r.HasWildcard() {
			continue // no device records one
		}
		classes = append(classes, r.Class)
		if translated := names.OriginalRules(r); translated[0].Subject() != r.Subject() {
			originals[i] = translated
			lead++
		}
		if isOriginal[i] = wasRenamed(mapping, r); isOriginal[i] {
			lead--
			continue
		}
		m := r8map.Method{Class: r.Class}
		if r.Kind == rules.MethodRule {
			m.Name, m.Proto = r.Name, "("+r.Params+")"+r.Return
		}
		if contradicts(names, m) {
			return nil, 0, fmt.Errorf("line %d: %s has no %s, so %w", r.Line, b.Name, dex.ToUTF8(m.String()), ErrOtherBuild)
		}
		recorded, onlyObfuscated = append(recorded, m), onlyObfuscated || originals[i] != nil
	}
	// Stale rules in original names must not make a sound mapping look wrong. A
	// wrong one can outvote a recording, with the names that this build kept.
	if lead >= 0 || onlyObfuscated || baseline.NamesLookObfuscated(classes) {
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

// contradicts reports whether the app has m's class, under a name that R8 made up,
// and nowhere mentions m. A device also records methods that a class inherits.
func contradicts(names *build.Names, m r8map.Method) bool {
	if m.Name == "" || !r8map.IsObfuscatedClass(m.Class) || names.OriginalClass(m.Class) == m.Class {
		return false
	}
	_, _, defined := names.FindClass(m.Class)
	params, result := dex.CutSignature(m.Proto)
	return defined && !slices.ContainsFunc(names.Files, func(file *dex.File) bool {
		class, found := file.FindType(m.Class)
		if found {
			_, found = file.FindMethod(class, m.Name, params, result)
		}
		return found
	})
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

package baseline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// A Selection is what some rules select in an app.
type Selection struct {
	// Profile has an entry for each DEX file with anything selected, keyed and
	// sorted by the file's bare name, as apps ship it. It has every count and
	// class definition index that any format needs, and no inline caches.
	Profile  *profile.Profile
	Outcomes Outcomes
	// UsedMapping says whether any file was read as original names.
	UsedMapping bool
	// Diagnosis gives the likely cause, and the way out, if no rule matched. It is
	// also set if most did not and a mapping seems to be missing, since the classes
	// that R8 keeps match even then. Otherwise it is empty.
	Diagnosis string
	// WrongNames gives the cause and the way out if many rules failed because their
	// names are not this build's. Profile is then a remnant, or holds code that has
	// such a name by chance.
	WrongNames string
	// BlindWildcards is set if a wildcard looks for a source package in an
	// obfuscated app without its mapping. It then finds only what R8 left there.
	BlindWildcards bool

	table *ruleTable
}

// Compile is [NewIndex] followed by [Index.Select], for a mapping that may not
// be needed, such as the one inside an AAB. It does not call readMapping, which
// may be nil, if each rule spells out something that the DEX files define.
func Compile(dexes []*app.Dex, files []*rules.File, readMapping func() (*r8map.Mapping, error)) (*Selection, error) {
	var mapping *r8map.Mapping
	for {
		x, err := NewIndex(dexes, mapping)
		if err != nil {
			return nil, err
		}
		s, err := x.Select(files)
		if err != nil || readMapping == nil || !needsMapping(files, s.Outcomes) {
			return s, err
		}
		if mapping, err = readMapping(); err != nil {
			return nil, err
		}
		readMapping = nil
	}
}

// needsMapping reports whether a mapping could add to what rules selected
// without one.
func needsMapping(files []*rules.File, direct Outcomes) bool {
	for f, file := range files {
		for i := range file.Rules {
			if r := &file.Rules[i]; !selectsNothing(r) && (direct[f][i] != Matched || r.HasWildcard() || r.Kind == rules.AllMethodsRule) {
				return true
			}
		}
	}
	return false
}

// Select applies rules to the app. The flags of all the rules that match a
// method are joined; annotations and inline caches are ignored.
//
// If the index has a mapping, each file is read in the names that fit it
// better. Rules in the DEX files' own names, such as R8 writes, select just what
// they name, and so does the output of [Index.Rules]. Other rules in original
// names also select the code that R8 made out of what they name.
func (x *Index) Select(files []*rules.File) (*Selection, error) {
	picked, direct := x.pickDirect(newRuleSet(files).ruleTable)
	outcomes := direct.hitOutcomes()
	s := &Selection{Outcomes: outcomes, table: direct.ruleTable}
	mapped := make([]bool, len(files))
	if x.mapping != nil && needsMapping(files, outcomes) {
		var err error
		if picked, err = x.pickEitherWay(direct, s.Outcomes, mapped); err != nil {
			return nil, err
		}
	}
	markSynthetic(files, s.Outcomes)
	s.UsedMapping = slices.Contains(mapped, true)
	s.Diagnosis = x.diagnose(files, s.Outcomes)
	s.BlindWildcards = slices.ContainsFunc(files, hasPackageWildcard) && x.mapping == nil && x.looksObfuscated()
	s.WrongNames = s.wrongNames(files, mapped)
	var err error
	if s.Profile, err = x.profileOf(picked); err != nil {
		return nil, err
	}
	return s, nil
}

// picks is what is selected, by class id and method id.
type picks struct {
	classes []bool
	flags   []profile.Flags
	direct  *ruleTable // the rules that were read in the DEX files' own names, or nil
}

func (x *Index) newPicks() picks {
	return picks{classes: make([]bool, len(x.classes)), flags: make([]profile.Flags, len(x.methods))}
}

// pickDirect matches rules against the DEX files' own names.
func (x *Index) pickDirect(table *ruleTable) (picks, *ruleSet) {
	set, p := table.newSet(), x.newPicks()
	p.direct = table
	set.matchAll(x.classes, func(set *ruleSet, c *class) {
		p.classes[c.id] = set.class(c.residual, Matched)
		for i := 0; i < len(c.methods) && set.coversMethodsOf(c.residual); i++ {
			m := &c.methods[i]
			p.flags[m.id] = set.method(m.residual(), Matched)
		}
	})
	return p, set
}

// pickEitherWay reads each file in the names that match more of its rules.
// direct and outcomes come from pickDirect. Those of a file that is read as original names
// are replaced, and it is marked in isMapped.
func (x *Index) pickEitherWay(direct *ruleSet, outcomes Outcomes, isMapped []bool) (picks, error) {
	files := direct.files
	p, mapped, err := x.pickOriginal(direct.ruleTable)
	if err != nil {
		return picks{}, err
	}
	mappedOutcomes := mapped.hitOutcomes()
	var original, residual []*rules.File
	for f, file := range files {
		if !needsMapping(files[f:f+1], outcomes[f:f+1]) || direct.matchedIn(f) > mapped.matchedIn(f) {
			residual = append(residual, file)
		} else {
			original = append(original, file)
			outcomes[f], isMapped[f] = mappedOutcomes[f], true
		}
	}
	if len(residual) == 0 {
		return p, nil
	}
	if p, _, err = x.pickOriginal(newRuleSet(original).ruleTable); err != nil {
		return picks{}, err
	}
	asWritten, _ := x.pickDirect(newRuleSet(residual).ruleTable)
	p.direct = asWritten.direct
	for id, picked := range asWritten.classes {
		p.classes[id] = p.classes[id] || picked
	}
	for id, flags := range asWritten.flags {
		p.flags[id] |= flags
	}
	return p, nil
}

package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// RegenerateAt is the percentage of the own rules that died, or of the own code
// that is new and uncovered, from which the rules should be generated again.
const RegenerateAt = 5

// Changes is what has happened to the rules and the own code since an earlier build.
type Changes struct {
	App string `json:"app"`
	// Died is the rules that were alive in the earlier build and are dead now,
	// the own first and then by size. Without rules they are that build's profile.
	Died     []DiedRule `json:"died"`
	OwnDied  int        `json:"own_died"`
	OwnRules int        `json:"own_rules"` // that were alive
	// New is the own code that the earlier build lacks and the profile does not
	// get compiled, largest first.
	New      []NewCode `json:"new"`
	NewBytes int       `json:"new_bytes"`
	OwnBytes int       `json:"own_bytes"`

	DiedPercent float64 `json:"died_percent"`
	NewPercent  float64 `json:"new_percent"`
	Regenerate  bool    `json:"regenerate"`
}

// DiedRule is a rule whose code has gone since the earlier build.
type DiedRule struct {
	File  string      `json:"file"` // "" for a rule from the earlier profile
	Line  int         `json:"line"`
	Rule  string      `json:"rule"`
	Owner build.Owner `json:"owner"`
	Bytes int         `json:"bytes"` // of the one method that it named, or 0
}

// NewCode is the new and uncovered methods of one class.
type NewCode struct {
	Class   string `json:"class"` // dotted
	Methods int    `json:"methods"`
	Bytes   int    `json:"bytes"`
}

// OldBuildError is a fault of the earlier build, as opposed to the one being checked.
type OldBuildError struct{ Err error }

func (e *OldBuildError) Error() string { return e.Err.Error() }
func (e *OldBuildError) Unwrap() error { return e.Err }

// earlier is what the earlier build had.
type earlier struct {
	sizes map[r8map.Method]int  // in UTF-8
	known map[r8map.Method]bool // by [identity], with those that R8 inlined or merged
	rules []*rules.File
	fates [][]stale.Fate
}

func (c *checker) since() error {
	if c.o.Old == nil {
		return nil
	}
	if err := c.needOwnCode(); err != nil {
		return err
	}
	old, err := c.readEarlier()
	if err != nil {
		return &OldBuildError{err}
	}
	now := c.fates
	if now == nil {
		if now, err = stale.Judge(c.build, old.rules); err != nil {
			return err
		}
	}
	s := &Changes{App: c.o.Old.Name, Died: []DiedRule{}, New: []NewCode{}}
	c.findDied(s, old, now.Fates)
	c.findNew(s, old)
	s.DiedPercent, s.NewPercent = percent(s.OwnDied, s.OwnRules), percent(s.NewBytes, s.OwnBytes)
	if s.Regenerate = max(s.DiedPercent, s.NewPercent) >= RegenerateAt; s.Regenerate {
		c.note(Regenerate, byHand("Generate the rules again."),
			"Since %s, %g%% of the app's own rules have died, and %g%% of its own code is new and uncovered.", s.App, s.DiedPercent, s.NewPercent)
	}
	c.Since = s
	return nil
}

func (c *checker) readEarlier() (*earlier, error) {
	b := c.o.Old
	if b.App == nil {
		return nil, fmt.Errorf("%s: a comparison %w", b.Name, build.ErrNoApp)
	}
	code, err := coverage.List(b, c.owners, IsSystemJAR(c.file))
	if err != nil {
		return nil, err
	}
	if lacks, _ := b.LacksMapping(); lacks {
		return nil, fmt.Errorf("%s %w", b.Name, ErrNeedsMapping)
	}
	if m, _ := b.App.Manifest(); m.Package != c.AppID && code.Totals(nil, android.Compiler{}).Own.Methods == 0 {
		return nil, fmt.Errorf("%s is another app: it has another id, and none of the own packages of %s", b.Name, c.App)
	}
	old := &earlier{sizes: map[r8map.Method]int{}, known: map[r8map.Method]bool{}, rules: c.o.Rules}
	for _, p := range code.Apply(nil, android.Compiler{}).Packages {
		for _, class := range p.Classes {
			for _, m := range class.Methods {
				name := r8map.Method{Class: class.Descriptor, Name: m.Name, Proto: m.Proto}
				old.sizes[name], old.known[identity(name)] = m.Bytes, true
			}
		}
	}
	if err := old.addHidden(b); err != nil {
		return nil, err
	}
	if len(old.rules) == 0 {
		if old.rules, err = profileAsRules(b); err != nil {
			return nil, err
		}
	}
	judgement, err := stale.Judge(b, old.rules)
	if err != nil {
		return nil, err
	}
	old.fates = judgement.Fates
	return old, nil
}

// addHidden adds the source methods that R8 inlined, or merged with others.
func (old *earlier) addHidden(b *build.Build) error {
	mapping, err := b.Mapping()
	if mapping == nil {
		return err
	}
	index, err := b.Index()
	if err != nil {
		return err
	}
	hidden := slices.Clone(mapping.InlinedMethods())
	for d, file := range b.App.Dex {
		for m := range min(file.NumMethods, dex.MaxIDs) {
			if member := index.Member(d, dex.MethodIndex(m)); member != nil {
				hidden = append(hidden, member.Origins...)
			}
		}
	}
	for _, m := range hidden {
		old.known[identity(inUTF8(m))] = true
	}
	return nil
}

func profileAsRules(b *build.Build) ([]*rules.File, error) {
	if b.File == nil || b.File.Kind.ProfileEntries() == nil {
		return nil, fmt.Errorf("%s cannot hold a profile, and %w", b.Name, ErrNoRules)
	}
	stored, err := b.File.Profile()
	if errors.Is(err, input.ErrNoProfile) {
		return nil, fmt.Errorf("%s has no profile, and %w", b.Name, ErrNoRules)
	} else if err != nil {
		return nil, err
	}
	index, err := b.Index()
	if err != nil {
		return nil, err
	}
	list, err := index.Rules(stored.Profile)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", stored.Name, err)
	}
	return []*rules.File{{Rules: list}}, nil
}

// identity is what stays of a method's name when compilers number things afresh.
func identity(m r8map.Method) r8map.Method {
	return r8map.Method{Class: r8map.Unnumbered(m.Class), Name: r8map.Unnumbered(m.Name), Proto: r8map.Unnumbered(m.Proto)}
}

func inUTF8(m r8map.Method) r8map.Method {
	return r8map.Method{Class: dex.ToUTF8(m.Class), Name: dex.ToUTF8(m.Name), Proto: dex.ToUTF8(m.Proto)}
}

func (c *checker) findDied(s *Changes, old *earlier, now [][]stale.Fate) {
	for f, file := range old.rules {
		for i := range file.Rules {
			if was := old.fates[f][i].Kind; was != stale.Matched && was != stale.Inlined {
				continue
			}
			r := &file.Rules[i]
			owner, died := c.ruleOwner(r), now[f][i].Stale()
			if owner == build.Own {
				if s.OwnRules++; died {
					s.OwnDied++
				}
			}
			if died {
				size := old.sizes[inUTF8(r8map.Method{Class: r.Class, Name: r.Name, Proto: "(" + r.Params + ")" + r.Return})]
				s.Died = append(s.Died, DiedRule{file.Name, r.Line, dex.ToUTF8(r.String()), owner, size})
			}
		}
	}
	slices.SortStableFunc(s.Died, func(a, b DiedRule) int { return cmp.Or(ownFirst(a.Owner, b.Owner), cmp.Compare(b.Bytes, a.Bytes)) })
}

func (c *checker) findNew(s *Changes, old *earlier) {
	entries := c.shippedEntries()
	if entries == nil && c.fates != nil {
		entries = c.selected(c.fates.Selection)
	}
	now := c.code.Apply(entries, android.Compiler{})
	s.OwnBytes = now.Own.Bytes
	for _, p := range now.Packages {
		if p.Owner != build.Own {
			continue
		}
		for _, class := range p.Classes {
			added := NewCode{Class: dex.DotName(class.Descriptor)}
			for _, m := range class.Methods {
				name := r8map.Method{Class: class.Descriptor, Name: m.Name, Proto: m.Proto}
				if m.State == coverage.Interpreted && !r8map.IsSynthetic(name.Class, name.Name) && !old.known[identity(name)] {
					added.Methods, added.Bytes = added.Methods+1, added.Bytes+m.Bytes
				}
			}
			if added.Methods > 0 {
				s.New, s.NewBytes = append(s.New, added), s.NewBytes+added.Bytes
			}
		}
	}
	slices.SortStableFunc(s.New, func(a, b NewCode) int { return cmp.Compare(b.Bytes, a.Bytes) })
}

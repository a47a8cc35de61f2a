package recording

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/wildcard"
)

// Profile says what a profile lists, by the names in the DEX files. A nil Profile
// lists nothing. It is not safe for concurrent use.
type Profile struct {
	// Name is for messages.
	Name string
	// Unfit is the entries that fit no DEX file, which ART would ignore.
	Unfit []profile.Key

	method func(r8map.Method) profile.Flags
	class  func(string) bool
}

// Flags returns the flags of a method.
func (p *Profile) Flags(residual r8map.Method) profile.Flags {
	if p == nil {
		return 0
	}
	return p.method(residual)
}

// HasClass reports whether the profile lists a class.
func (p *Profile) HasClass(residual string) bool { return p != nil && p.class(residual) }

// ReadProfile returns the profile that a file is, holds, or selects by its rules.
// If the build has no DEX files, anything but rules is a [*NeedsAppError].
func ReadProfile(f *input.File, b *build.Build) (*Profile, error) {
	if b.App != nil {
		p, err := b.ProfileFor(f)
		if err != nil {
			return nil, err
		}
		return NewProfile(f.Name, p, b)
	}
	file := &rules.File{}
	switch f.Kind {
	case input.Empty:
	case input.Rules, input.AAR:
		found, err := f.Rules(rules.Standard)
		if err != nil {
			return nil, err
		}
		file = cmp.Or(found, file)
	default:
		if _, err := f.Profile(); err != nil {
			return nil, err
		}
		return nil, &NeedsAppError{f.Name, "is " + f.Kind.Noun() + ", which holds numbers in place of names"}
	}
	if err := rules.BadLines(file); err != nil {
		return nil, err
	}
	names, err := b.Names()
	if err != nil {
		return nil, err
	}
	return matchByName(f.Name, file.Rules, names), nil
}

// NewProfile ties a binary profile to the build, which must have DEX files. If no
// entry fits, the error is a [*ProfileMismatchError].
func NewProfile(name string, p *profile.Profile, b *build.Build) (*Profile, error) {
	names, err := b.Names()
	if err != nil {
		return nil, err
	}
	result, fits := &Profile{Name: name}, false
	entries := make([][]*profile.Entry, len(names.Files))
	for _, pair := range b.App.Pair(p) {
		if pair.Fit == app.Exact {
			d := slices.Index(b.App.Dex, pair.Dex)
			entries[d], fits = append(entries[d], pair.Entry), true
		} else if pair.Entry.HasData() {
			result.Unfit = append(result.Unfit, pair.Entry.Key)
		}
	}
	if len(result.Unfit) > 0 && !fits {
		return nil, &ProfileMismatchError{name, b.Name}
	}
	return result.listing(names, entries), nil
}

// ProfileOfEntries is [NewProfile] for entries that are paired already: entries[i]
// is for the build's DEX file i, or nil.
func ProfileOfEntries(name string, entries []*profile.Entry, b *build.Build) (*Profile, error) {
	names, err := b.Names()
	if err != nil {
		return nil, err
	}
	byFile := make([][]*profile.Entry, len(names.Files))
	for d, entry := range entries {
		if entry != nil {
			byFile[d] = []*profile.Entry{entry}
		}
	}
	return (&Profile{Name: name}).listing(names, byFile), nil
}

// listing makes p list what the entries of each DEX file do.
func (p *Profile) listing(names *build.Names, entries [][]*profile.Entry) *Profile {
	code := code{names, map[string]*definedClass{}}
	p.method = func(m r8map.Method) (flags profile.Flags) {
		if c := code.class(m.Class); c != nil {
			params, returns := dex.CutSignature(m.Proto)
			if index, ok := c.file.FindMethod(c.Type, m.Name, params, returns); ok {
				for _, e := range entries[c.dex] {
					flags |= e.Flags(index)
				}
			}
		}
		return flags
	}
	p.class = func(descriptor string) bool {
		for d, file := range names.Files {
			if t, ok := file.FindType(descriptor); ok {
				position, defined := file.FindClass(t)
				if slices.ContainsFunc(entries[d], func(e *profile.Entry) bool { return e.Classes.Has(t) || defined && e.ClassDefs.Has(position) }) {
					return true
				}
			}
		}
		return false
	}
	return p
}

// matchByName is for rules without the app, when only names can be compared. They
// then reach what R8 renamed, but not what it merged or generated.
func matchByName(name string, list []rules.Rule, names *build.Names) *Profile {
	var patterns wildcard.Set
	flags, isClass := map[wildcard.ID]profile.Flags{}, map[wildcard.ID]bool{}
	for _, r := range list {
		if r.Kind == rules.MethodRule {
			flags[patterns.AddMethod(r.Class, r.Name, r.Params, r.Return)] |= r.Flags
		} else {
			id := patterns.AddClass(r.Class)
			flags[id], isClass[id] = flags[id]|r.Flags, true
		}
	}
	matcher := patterns.Matcher()
	p := &Profile{Name: name}
	p.method = func(residual r8map.Method) (joined profile.Flags) {
		for _, m := range []r8map.Method{residual, names.OriginalMethod(residual)} {
			params, result := dex.CutSignature(m.Proto)
			for _, id := range matcher.Method(m.Class, m.Name, params, result) {
				joined |= flags[id]
			}
			for _, id := range matcher.Class(m.Class) {
				joined |= flags[id]
			}
		}
		return joined
	}
	p.class = func(residual string) bool {
		listed := func(id wildcard.ID) bool { return isClass[id] }
		return slices.ContainsFunc(matcher.Class(residual), listed) || slices.ContainsFunc(matcher.Class(names.OriginalClass(residual)), listed)
	}
	return p
}

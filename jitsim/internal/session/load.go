package session

import (
	"cmp"
	"fmt"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/jitsim/appcode"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/wildcard"
)

func (s *Session) keep(f *input.File, err error) (*input.File, error) {
	if err == nil {
		s.files = append(s.files, f)
	}
	return f, err
}

// load opens the app, the mapping and the profile.
func (s *Session) load(apps []string) (err error) {
	var given *input.File
	if path := s.options.profile; path != "" {
		if given, err = s.keep(input.Open(path)); err != nil {
			return err
		}
	}
	if len(apps) > 0 {
		if s.App, err = s.keep(input.OpenApp(apps...)); err != nil {
			return err
		}
	} else if given.HasDex() {
		s.App = given
	}
	if err := s.loadMapping(); err != nil {
		return err
	}
	if s.App != nil {
		if err := s.loadCode(); err != nil {
			return err
		}
	}
	switch {
	case given == nil:
		if s.App != nil {
			if _, err := s.App.Profile(); err == nil {
				s.note("%s ships a profile, which was not used. Name the same file as --profile to see what it covers.", s.App.Name)
			}
		}
		return nil
	case s.App != nil:
		return s.loadProfile(given)
	default:
		return s.loadRules(given)
	}
}

func (s *Session) loadMapping() (err error) {
	cmdline.Status(s.options.cmd, "reading the mapping")
	source := s.App
	if path := s.options.mapping; path != "" {
		if source, err = s.keep(input.Open(path)); err != nil {
			return err
		}
		if source.Kind == input.Empty {
			return fmt.Errorf("--mapping: %s is empty", source.Name)
		}
	} else if !source.HasMapping() {
		return nil
	}
	s.mapping, err = source.Mapping()
	return err
}

func (s *Session) loadCode() (err error) {
	cmdline.Status(s.options.cmd, "reading %s", s.App.Name)
	if s.Code, err = appcode.Load(s.App.App); err != nil {
		return err
	}
	if s.mapping != nil || s.options.rulesOut != "" {
		s.index, err = baseline.NewIndex(s.App.App.Dex, s.mapping)
	}
	return err
}

// loadProfile reads --profile for an app whose code is at hand.
func (s *Session) loadProfile(given *input.File) error {
	p, err := given.ProfileFor(s.App, s.mapping)
	if err != nil {
		return err
	}
	entries := map[*app.Dex][]*profile.Entry{}
	var unfit []profile.Key
	for _, pair := range s.App.App.Pair(p) {
		if pair.Fit == app.Exact {
			entries[pair.Dex] = append(entries[pair.Dex], pair.Entry)
		} else if pair.Entry.HasData() {
			unfit = append(unfit, pair.Entry.Key)
		}
	}
	if len(unfit) > 0 && len(entries) == 0 {
		return fmt.Errorf("the profile in %s is for another app or build than %s: no DEX checksum matches, so ART would compile nothing", given.Name, s.App.Name)
	}
	for _, key := range unfit {
		s.warn("%s: the entry %s matches no DEX file of %s, so ART would ignore it", given.Name, key, s.App.Name)
	}
	s.precompiled = func(m r8map.Method) (flags profile.Flags) {
		if found, ok := s.Code.Find(m.Class, m.Name, m.Proto); ok {
			for _, e := range entries[s.App.App.Dex[found.Dex]] {
				flags |= e.Flags(found.Index)
			}
		}
		return flags
	}
	return nil
}

// loadRules reads --profile without the app, when only names can be compared.
func (s *Session) loadRules(given *input.File) error {
	file := &rules.File{}
	switch given.Kind {
	case input.Empty:
	case input.Rules, input.AAR:
		found, err := given.Rules(rules.Standard)
		if err != nil {
			return err
		}
		file = cmp.Or(found, file)
	default:
		if _, err := given.Profile(); err != nil {
			return err
		}
		return fmt.Errorf("%s is %s, which holds numbers in place of names; add --apk with the build that it is for", given.Name, given.Kind.Noun())
	}
	if err := rules.BadLines(file); err != nil {
		return err
	}
	var patterns wildcard.Set
	flags := map[wildcard.ID]profile.Flags{}
	for _, r := range file.Rules {
		switch r.Kind {
		case rules.MethodRule:
			flags[patterns.AddMethod(r.Class, r.Name, r.Params, r.Return)] |= r.Flags
		case rules.AllMethodsRule:
			flags[patterns.AddClass(r.Class)] |= r.Flags
		}
	}
	matcher := patterns.Matcher()
	s.precompiled = func(residual r8map.Method) (joined profile.Flags) {
		for _, m := range []r8map.Method{residual, s.mapping.OriginalMethod(residual)} {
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
	if s.mapping != nil {
		s.note("Without --apk, rules reach only the methods that R8 renamed, not those that it merged or generated, so coverage is understated.")
	}
	return nil
}

package profgen

import (
	"errors"
	"slices"

	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// listing is rule text in the making.
type listing struct {
	index *baseline.Index
	dexes []*app.Dex // those of the index
	text  []byte
}

func (l *listing) addLine(line string) { l.text = append(append(l.text, dex.ToUTF8(line)...), '\n') }

func (l *listing) addClass(d int, t dex.TypeIndex) {
	for _, name := range l.index.ClassNames(d, t) {
		l.addLine(name)
	}
}

// addClassDefs adds e's classes in the order of their definitions.
func (l *listing) addClassDefs(d int, e *profile.Entry) error {
	file, err := l.dexes[d].Load()
	if err != nil {
		return err
	}
	for position := range e.ClassDefs.All() {
		if int(position) < file.NumClasses() {
			l.addClass(d, file.Class(position).Type)
		}
	}
	return nil
}

// addMethods adds, once each, e's methods that have the first of groups, then
// those that have the second, and so on.
func (l *listing) addMethods(d int, e *profile.Entry, groups ...profile.Flags) {
	var done profile.Set[dex.MethodIndex]
	for _, group := range groups {
		for m := range e.Methods(group).All() {
			if !done.Has(m) && int(m) < l.dexes[d].NumMethods {
				done.Add(m)
				l.addLine(e.Flags(m).String() + l.index.MethodName(d, m).String())
			}
		}
	}
}

func (in *invocation) print() error {
	s, err := in.selectCode(in.get(rulesOption))
	if err != nil {
		return err
	}
	l := listing{index: s.index, dexes: s.dexes}
	for d, source := range s.dexes {
		if e := s.profile.Find(profile.Key(source.Name)); e != nil {
			if err := l.addClassDefs(d, e); err != nil {
				return err
			}
			l.addMethods(d, e, profile.AppFlags)
		}
	}
	return term.WriteData(in.stdout, l.text)
}

func (in *invocation) dumpProfile() error {
	f, err := in.open(in.get(profileOption))
	if err != nil {
		return err
	}
	stored, err := f.Profile()
	if err != nil {
		return err
	}
	b, err := in.openBuild()
	if err != nil {
		return err
	}
	a, l := b.App, listing{dexes: b.App.Dex}
	if l.index, err = b.Index(); err != nil {
		return err
	}

	// profgen lists methods as it meets them in the file.
	groups := []profile.Flags{profile.Hot, profile.AppFlags}
	if stored.Version.HasSections() {
		groups = []profile.Flags{profile.Startup, profile.PostStartup, profile.Hot}
	}
	for _, pair := range a.Pair(stored.Profile) {
		if pair.Fit != app.Exact {
			if in.get(strictOption) != "false" {
				return errors.New(pair.Misfit() + "; --strict=false skips such entries")
			}
			in.warnf("skipped: %s", pair.Misfit())
			continue
		}
		d := slices.Index(a.Dex, pair.Dex)
		l.addMethods(d, pair.Entry, groups...)
		for t := range pair.Entry.Classes.All() {
			if int(t) < pair.Dex.NumTypes {
				l.addClass(d, t)
			}
		}
		if err := l.addClassDefs(d, pair.Entry); err != nil {
			return err
		}
	}
	return in.write(in.output(textOption, l.text))
}

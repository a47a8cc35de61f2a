package check

import (
	"errors"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// decode reads a profile and lists it in the result. One that is damaged or
// empty is a finding, refuses the source, and gives nil.
func (c *checker) decode(way *source, blob *input.Blob) *input.Stored {
	s := &input.Stored{Blob: *blob, Profile: new(profile.Profile)}
	if len(blob.Data) == 0 {
		c.fail(EmptyProfile, fixRebuild, "%s is an empty file.", blob.Name)
		way.refuse(always, EmptyProfile, "the profile is empty")
		return nil
	}
	var err error
	if s.Info, err = new(codec.Decoder).Decode(blob.Data, s.Profile); err != nil {
		code, remedy := CorruptProfile, fixRebuild
		if _, ok := errors.AsType[*codec.SizeError](err); ok {
			code, remedy = TooLarge, fixSize
		} else if errors.Is(err, codec.ErrOutOfRange) {
			code = IndexRange
		}
		way.refuse(always, code, "the profile cannot be read")
		c.fail(code, remedy, "%s cannot be read: %v.", blob.Name, err)
		return nil
	}
	counts := s.Profile.Counts()
	way.summary = &Profile{blob.Name, s.Version, s.Size, len(s.Profile.Entries()), counts.Methods, counts.Classes}
	c.Profiles = append(c.Profiles, *way.summary)
	if c.empty(s) {
		way.refuse(always, EmptyProfile, "the profile is empty")
		return nil
	}
	return s
}

func (c *checker) empty(s *input.Stored) bool {
	if !s.Profile.HasData() {
		c.fail(EmptyProfile, fix{"No rule matched when it was made. Check the rules against the app.", CheckRules}, "%s holds no class and no method.", s.Name)
	}
	return !s.Profile.HasData()
}

// What becomes of a profile with an entry that fits no DEX file.
const (
	ignoresEntry = "Android ignores that entry."
	refusesWhole = "Current Android refuses the whole profile for that."
)

// fitWhole is [checker.fit] for a profile that ART installs by itself. Current
// versions take all of it or none.
func (c *checker) fitWhole(way *source, s *input.Stored, pairs []app.Pair) {
	effect := refusesWhole
	if c.releases[len(c.releases)-1].API < android.FirstStrictAPI {
		effect = ignoresEntry
	}
	way.entries = c.fit(s, pairs, effect)
	way.refuseMisfits(from(android.FirstStrictAPI), pairs)
}

// refuseMisfits refuses a source on the releases that take all of it or none, if
// an entry does not fit, and on every release if none fits.
func (s *source) refuseMisfits(strict func(android.Release) bool, pairs []app.Pair) {
	if !s.hasEntries() {
		strict = always
	} else if !slices.ContainsFunc(pairs, func(pair app.Pair) bool { return pair.Fit != app.Exact }) {
		return
	}
	s.refuse(strict, StaleChecksum, "the %s does not fit this build", s.noun())
}

func (s *source) noun() string {
	if s.via == ViaDM {
		return ".dm"
	}
	return "profile"
}

// fit reports the entries that do not fit the app, with their effect, and returns
// the others by DEX file.
func (c *checker) fit(s *input.Stored, pairs []app.Pair, effect string) []*profile.Entry {
	byDex := map[*app.Dex]*profile.Entry{}
	for _, pair := range pairs {
		if f, ok := misfit(s.Name, pair); !ok {
			if pair.Fit != app.Exact {
				f.Message += " " + effect
			}
			c.Findings = append(c.Findings, f)
		} else {
			byDex[pair.Dex] = pair.Entry
		}
	}
	var entries []*profile.Entry
	for _, d := range c.file.App.Dex {
		entries = append(entries, byDex[d])
	}
	return entries
}

func (c *checker) wrongKey(way *source, s *input.Stored, pair app.Pair, remedy fix) {
	c.fail(WrongKey, remedy, "%s lists %s under the key %q, which names no such file on a device. %s", s.Name, pair.Dex.Name, pair.Entry.Key, ignoresEntry)
	way.entries[slices.Index(c.file.App.Dex, pair.Dex)] = nil
}

func misfit(name string, pair app.Pair) (f Finding, fits bool) {
	e, d := pair.Entry, pair.Dex
	switch {
	case pair.Fit == app.Missing:
		return finding(NoSuchDex, fixStale, "%s has an entry %q (%s), but the app has no such dex file.", name, e.Key, e.Fingerprint()), false
	case pair.Fit == app.Stale && e.Checksum != d.Checksum:
		return finding(StaleChecksum, fixStale, "%s is for another %s: it has checksum %08x, and the app %08x.",
			name, d.Name, e.Checksum, d.Checksum), false
	case pair.Fit == app.Stale && e.NumTypes == 0:
		return finding(WrongCount, fix{"It was converted without its .profm. Convert it again, from the APK.", Convert},
			"%s gives %s no types, but it has %d.", name, d.Name, d.NumTypes), false
	case pair.Fit == app.Stale:
		return finding(WrongCount, fixRebuild, "%s has the wrong counts for %s: %s, but the app has %s.",
			name, d.Name, e.Fingerprint(), d.Fingerprint()), false
	}
	cachedTypes := 0
	for _, cache := range e.Caches() {
		for _, t := range cache.Types() {
			if _, extra := t.Extra(); !extra {
				if position, index := t.ID(); position == e.Position() {
					cachedTypes = max(cachedTypes, int(index)+1)
				}
			}
		}
	}
	file, _ := d.Load() // it is loaded already
	for _, table := range []struct {
		what       string
		end, count int
	}{
		{"method", e.Methods(profile.AllFlags).End(), d.NumMethods},
		{"type", max(e.Classes.End(), cachedTypes), d.NumTypes},
		{"class definition", e.ClassDefs.End(), file.NumClasses()},
	} {
		if table.end > table.count {
			return finding(IndexRange, fixRebuild, "%s names %s index %d of %s, which has only %d.",
				name, table.what, table.end-1, d.Name, table.count), false
		}
	}
	return Finding{}, true
}

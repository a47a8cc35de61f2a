package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

const (
	fixRebuild = `Make it again from the rules with "profman compile", against this very build.`
	fixStale   = `Something changed the dex after the profile was made, or the profile is from another build. ` +
		`Make it again with "profman compile", or carry it over with "profman migrate".`
	fixSize = `Drop rules, wildcards first, for code that does not run at startup or in common use.`
)

// decode reads a profile and lists it in the result. One that is damaged or
// empty is a finding, and gives nil.
func (c *checker) decode(blob *input.Blob) *input.Stored {
	s := &input.Stored{Blob: *blob, Profile: new(profile.Profile)}
	if len(blob.Data) == 0 {
		c.fail(EmptyProfile, fixRebuild, "%s is an empty file.", blob.Name)
		return nil
	}
	var err error
	if s.Info, err = new(codec.Decoder).Decode(blob.Data, s.Profile); err != nil {
		code, fix := CorruptProfile, fixRebuild
		if _, ok := errors.AsType[*codec.SizeError](err); ok {
			code, fix = TooLarge, fixSize
		} else if bad, ok := errors.AsType[*safebuf.FormatError](err); ok && strings.Contains(bad.Err.Error(), "out of range") {
			code = IndexRange
		}
		c.fail(code, fix, "%s cannot be read: %v.", blob.Name, err)
		return nil
	}
	counts := s.Profile.Counts()
	c.Profiles = append(c.Profiles, Profile{blob.Name, s.Version, s.Size, len(s.Profile.Entries()), counts.Methods, counts.Classes})
	if c.empty(s) {
		return nil
	}
	return s
}

func (c *checker) empty(s *input.Stored) bool {
	if !s.Profile.HasData() {
		c.fail(EmptyProfile, `No rule matched when it was made. "profman check --rules" says why.`, "%s holds no class and no method.", s.Name)
	}
	return !s.Profile.HasData()
}

// What becomes of a profile with an entry that fits no DEX file.
const (
	ignoresEntry = "Android ignores that entry."
	refusesWhole = "Current Android refuses the whole profile for that."
)

// fitWhole is [checker.fit] for a profile that ART installs by itself. Current
// versions take all of it or none, and with none, any other stays in effect.
func (c *checker) fitWhole(s *input.Stored, pairs []app.Pair) {
	const android14 = 34
	if c.API != 0 && c.API < android14 {
		c.fit(s, pairs, ignoresEntry)
		return
	}
	other := c.Entries
	c.fit(s, pairs, refusesWhole)
	if slices.ContainsFunc(pairs, func(pair app.Pair) bool { return pair.Fit != app.Exact }) {
		c.Entries = other
	}
}

// fit reports the entries that do not fit the app, with their effect, and takes
// the others as the ones in use.
func (c *checker) fit(s *input.Stored, pairs []app.Pair, effect string) {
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
	c.Entries = nil
	for _, d := range c.file.App.Dex {
		c.Entries = append(c.Entries, byDex[d])
	}
}

func misfit(name string, pair app.Pair) (f Finding, fits bool) {
	e, d := pair.Entry, pair.Dex
	switch {
	case pair.Fit == app.Missing:
		return finding(NoSuchDex, fixStale+" If the app has feature modules, check its AAB or all its splits.", "%s has an entry %q (%s), but the app has no such dex file.", name, e.Key, e.Fingerprint()), false
	case pair.Fit == app.Stale && e.Checksum != d.Checksum:
		return finding(StaleChecksum, fixStale, "%s is for another %s: it has checksum %08x, and the app %08x.",
			name, d.Name, e.Checksum, d.Checksum), false
	case pair.Fit == app.Stale && e.NumTypes == 0:
		return finding(WrongCount, `It was converted without its .profm. Use "profman convert" on the APK.`,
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

// size reports the releases whose limit the profile exceeds, in the format that
// each gets it in.
func (c *checker) size(s *input.Stored, releases []android.Release) {
	sizes := map[codec.Version]int64{}
	sizeIn := func(v codec.Version) int64 {
		// Of the formats that have a limit, 015 alone differs in size, and by far less than twofold.
		if v == s.Version || !v.HasSections() || s.Size < codec.AppLimitAndroid11/2 {
			return s.Size
		}
		if _, known := sizes[v]; !known {
			sizes[v] = c.convertedSize(s, v)
		}
		return sizes[v]
	}
	var refusals []string
	for i := 0; i < len(releases); {
		first := releases[i]
		size := sizeIn(first.Version)
		for i++; i < len(releases) && releases[i].SizeLimit == first.SizeLimit && sizeIn(releases[i].Version) == size; {
			i++
		}
		if size > int64(first.SizeLimit) {
			refusals = append(refusals, fmt.Sprintf("%d bytes for %s, where the limit is %d", size, apiRange(first.API, releases[i-1].API), first.SizeLimit))
		}
	}
	if refusals != nil {
		c.fail(TooLarge, fixSize, "%s is too large when uncompressed: %s.", s.Name, strings.Join(refusals, "; "))
	}
}

// convertedSize falls back on the profile's own size where it cannot be
// converted, for a cause that has a finding of its own.
func (c *checker) convertedSize(s *input.Stored, v codec.Version) int64 {
	p := s.Profile.Clone()
	if _, err := convert.To(p, v, convert.Facts{App: c.file.App}); err != nil {
		return s.Size
	}
	// Nothing fits in one byte, and the error has the size without the work of compressing.
	_, err := convert.Encode(p, v, 1)
	if tooLarge, ok := errors.AsType[*codec.SizeError](err); ok {
		return tooLarge.Size
	}
	return s.Size
}

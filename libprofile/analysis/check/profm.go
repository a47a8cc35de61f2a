package check

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// profm checks the file from which profileinstaller, and a store, take what
// format 010 lacks.
func (c *checker) profm(s *input.Stored, pairs []app.Pair, blob *input.Blob) {
	report := c.fail
	if len(c.reading(codec.V001, codec.V015)) == 0 {
		report = c.note // the one release in question does without it
	}
	needs := func(r android.Release) bool { return r.Version == codec.V001 || r.Version == codec.V015 }
	refuse := func(on func(android.Release) bool, code Code, reason string) {
		c.store.refuse(on, code, "%s", reason)
		c.installer.refuse(on, code, "%s", reason)
	}
	const needed = "Android 7, and 12 and later, cannot use the profile without it."
	switch {
	case blob == nil:
		report(MissingProfm, fixEmbed, "%s has no baseline.profm beside it. %s", s.Name, needed)
		refuse(needs, MissingProfm, "no .profm")
		return
	case c.deflated(blob):
		report(DeflatedProfm, fixStore, "%s is deflated, so profileinstaller cannot open it. %s", blob.Name, needed)
		c.installer.refuse(needs, DeflatedProfm, "the .profm is deflated")
	}
	meta, err := codec.DecodeMeta(blob.Data)
	if err != nil {
		report(DisagreeingProfm, fixEmbed, "%s cannot be read: %v. %s", blob.Name, err, needed)
		refuse(needs, DisagreeingProfm, "the .profm cannot be read")
		return
	}
	if meta.Version == codec.Meta001 && len(c.reading(codec.V015)) > 0 {
		report(DisagreeingProfm, fixEmbed, "%s is in format %s, but Android 12 and later need the type counts of %s.", blob.Name, meta.Version, codec.Meta002)
		refuse(func(r android.Release) bool { return r.Version == codec.V015 }, DisagreeingProfm, "the .profm is too old")
	}
	if err := agree(meta, pairs); err != nil {
		report(DisagreeingProfm, fixEmbed, "%s does not go with the profile: %v. %s", blob.Name, err, needed)
		refuse(needs, DisagreeingProfm, "the .profm does not fit")
	}
}

// agree joins a .profm to its profile as strictly as profileinstaller does, and
// compares it with the DEX files that the profile fits.
func agree(meta *codec.Meta, pairs []app.Pair) error {
	if len(meta.Entries) != len(pairs) {
		return fmt.Errorf("it lists %d dex files, and the profile %d", len(meta.Entries), len(pairs))
	}
	unjoined := map[profile.Key]app.Pair{}
	for _, pair := range pairs {
		unjoined[pair.Entry.Key] = pair
	}
	for i, described := range meta.Entries {
		key := described.Key
		if meta.Version == codec.Meta002 {
			key = withoutAPK(key)
		}
		pair, ok := unjoined[key]
		if !ok || meta.Version == codec.Meta001 && pair != pairs[i] {
			return fmt.Errorf("profileinstaller finds no entry for its %q in the profile", described.Key)
		}
		delete(unjoined, key)
		if pair.Fit != app.Exact {
			continue
		}
		if described.NumTypes != profile.Unknown && described.NumTypes != pair.Dex.NumTypes {
			return fmt.Errorf("it gives %s %d types, but that has %d", pair.Dex.Name, described.NumTypes, pair.Dex.NumTypes)
		}
		if !described.ClassDefs.Equal(classDefs(pair)) {
			return fmt.Errorf("it lists other classes of %s than the profile does", pair.Dex.Name)
		}
	}
	return nil
}

func withoutAPK(key profile.Key) profile.Key {
	for _, separator := range []string{"!", ":"} {
		if _, rest, ok := strings.Cut(string(key), separator); ok {
			return profile.Key(rest)
		}
	}
	return key
}

func classDefs(pair app.Pair) (defs profile.Set[dex.ClassIndex]) {
	file, _ := pair.Dex.Load() // it is loaded already
	defs.Union(pair.Entry.ClassDefs)
	for t := range pair.Entry.Classes.All() {
		if int(t) >= file.NumTypes() {
			break
		}
		if position, ok := file.FindClass(t); ok {
			defs.Add(position)
		}
	}
	return defs
}

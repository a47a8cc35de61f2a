package check

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// profm checks the file from which profileinstaller takes what format 010 lacks.
func (c *checker) profm(s *input.Stored, pairs []app.Pair, blob *input.Blob) {
	report := c.fail
	if len(c.reading(codec.V001, codec.V015)) == 0 {
		report = c.note // the one release in question does without it
	}
	const needed = "Android 7, and 12 and later, cannot use the profile without it."
	switch {
	case blob == nil:
		report(MissingProfm, fixEmbed, "%s has no baseline.profm beside it. %s", s.Name, needed)
		return
	case c.deflated(blob):
		report(DeflatedProfm, `Whatever repacked the APK must store it uncompressed. `+fixEmbed,
			"%s is deflated, so profileinstaller cannot open it. %s", blob.Name, needed)
	}
	meta, err := codec.DecodeMeta(blob.Data)
	if err != nil {
		report(DisagreeingProfm, fixEmbed, "%s cannot be read: %v. %s", blob.Name, err, needed)
		return
	}
	if meta.Version == codec.Meta001 && len(c.reading(codec.V015)) > 0 {
		report(DisagreeingProfm, fixEmbed, "%s is in format %s, but Android 12 and later need the type counts of %s.", blob.Name, meta.Version, codec.Meta002)
	}
	if err := agree(meta, pairs); err != nil {
		report(DisagreeingProfm, fixEmbed, "%s does not go with the profile: %v. %s", blob.Name, err, needed)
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

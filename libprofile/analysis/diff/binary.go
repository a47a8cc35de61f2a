package diff

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// compareProfiles accounts for the bytes of two binary profiles.
func (c *comparison) compareProfiles() error {
	for _, s := range c.sides() {
		if s.lack != nil {
			c.differ(Container, "%s holds no profile", s.label)
		}
	}
	a, b := c.a.stored, c.b.stored
	if a == nil || b == nil {
		return nil
	}
	if a.Entry != nil && b.Entry != nil && c.A.Kind == c.B.Kind {
		c.contrast(Container, "place of the profile", a.Entry.Name, b.Entry.Name)
	}
	before := len(c.Differences)
	c.contrast(Format, "format", a.Version, b.Version)
	pairs := c.compareEntries(idsOf(a.Profile), idsOf(b.Profile), "")
	if len(c.Changes) == 0 && c.Verdict == SameContent && a.Version == b.Version {
		c.comparePlacement(pairs)
	}
	return c.compareEncoding(a.Data, b.Data, "profile", len(c.Changes) > 0 || c.Verdict == Different || len(c.Differences) > before)
}

// comparePlacement reports the same names under different numbers.
func (c *comparison) comparePlacement(pairs []entryPair) {
	a, b := c.a.profile, c.b.profile
	if !slices.Equal(a.Descriptors(), b.Descriptors()) {
		c.differ(Layout, "the extra descriptors are in another order, or some are unused (%d in A, %d in B)", len(a.Descriptors()), len(b.Descriptors()))
	}
	var moved []string
	for _, pair := range pairs {
		if pair.a < 0 || pair.b < 0 {
			continue
		}
		x, y := a.Entries()[pair.a], b.Entries()[pair.b]
		if !x.Classes.Equal(y.Classes) || x.Counts() != y.Counts() || !x.Methods(profile.AllFlags).Equal(y.Methods(profile.AllFlags)) {
			moved = append(moved, string(x.Key))
		}
	}
	c.list(Layout, "the same names are listed under other dex files or ids", moved)
}

// compareMetas accounts for the bytes of two .profm files.
func (c *comparison) compareMetas() error {
	a, b := c.a.meta, c.b.meta
	standalone := c.A.Kind == input.Metadata || c.B.Kind == input.Metadata
	if a == nil || b == nil {
		if standalone {
			c.Verdict = Different
		} else if a != b && c.a.File.App != nil && c.b.File.App != nil {
			c.contrast(Metadata, "a readable .profm", yesOrNo(a != nil), yesOrNo(b != nil))
		}
		return nil
	}
	before := len(c.Differences)
	c.contrast(Metadata, "format of the .profm", a.Meta.Version, b.Meta.Version)
	ids := func(m *codec.Meta) (ids []profile.DexID) {
		for _, e := range m.Entries {
			ids = append(ids, profile.DexID{Key: e.Key})
		}
		return ids
	}
	var types, classes []string
	differs := false
	for _, pair := range c.compareEntries(ids(a.Meta), ids(b.Meta), " (.profm)") {
		if pair.a < 0 || pair.b < 0 {
			differs = true
			continue
		}
		x, y := a.Meta.Entries[pair.a], b.Meta.Entries[pair.b]
		if x.NumTypes != y.NumTypes && a.Meta.Version == b.Meta.Version {
			types = append(types, fmt.Sprintf("%s (%d in A, %d in B)", x.Key, x.NumTypes, y.NumTypes))
		}
		if !x.ClassDefs.Equal(y.ClassDefs) {
			classes = append(classes, string(x.Key))
		}
	}
	c.list(Metadata, "type counts in the .profm", types)
	c.list(Metadata, "class definitions in the .profm", classes)
	if standalone && (differs || len(types)+len(classes) > 0) {
		c.Verdict = Different
	}
	return c.compareEncoding(a.Data, b.Data, ".profm", len(c.Differences) > before)
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// compareEncoding reports how two profiles or .profm files are compressed and
// laid out. explained says that their content is known to differ.
func (c *comparison) compareEncoding(a, b []byte, what string, explained bool) error {
	if bytes.Equal(a, b) {
		return nil
	}
	var known, unknown [2][]codec.Part
	for i, data := range [][]byte{a, b} {
		parts, err := codec.Parts(data)
		if err != nil {
			return fmt.Errorf("%s: %w", c.sides()[i].File.Name, err)
		}
		for _, part := range parts {
			if part.Known {
				known[i] = append(known[i], part)
			} else {
				unknown[i] = append(unknown[i], part)
			}
		}
	}
	before := len(c.Differences)
	sameContent := func(x, y codec.Part) bool { return x.Name == y.Name && bytes.Equal(x.Content, y.Content) }
	if !slices.EqualFunc(unknown[0], unknown[1], sameContent) {
		c.differ(Layout, "sections that readers skip: %s in A, %s in B", describeParts(unknown[0]), describeParts(unknown[1]))
	}
	for i, x := range known[0] {
		// A repeated section is left to the comparison of the layouts.
		named := func(p codec.Part) bool { return p.Name == x.Name }
		if k := slices.IndexFunc(known[1], named); k >= 0 && slices.IndexFunc(known[0], named) == i {
			c.compareCompression(x, known[1][k], what)
		}
	}
	switch {
	case explained:
	case !slices.EqualFunc(known[0], known[1], sameContent):
		c.differ(Layout, "the %s's records are arranged differently, as by another writer: %s in A, %s in B", what, describeParts(known[0]), describeParts(known[1]))
	case len(c.Differences) == before:
		c.differ(Layout, "the %s's header or the space between its sections, from offset %#x", what, commonPrefix(a, b))
	}
	return nil
}

func describeParts(parts []codec.Part) string {
	if len(parts) == 0 {
		return "none"
	}
	var list []string
	for _, p := range parts {
		list = append(list, fmt.Sprintf("%s of %d bytes", p.Name, len(p.Content)))
	}
	return someOf(list)
}

func (c *comparison) compareCompression(a, b codec.Part, what string) {
	if bytes.Equal(a.Stored, b.Stored) {
		return
	}
	x, y := compressor(a), compressor(b)
	// Between formats, it goes without saying that one does not compress.
	if x != y && (c.A.Format == c.B.Format || a.Compressed == b.Compressed) || bytes.Equal(a.Content, b.Content) {
		c.differ(Compression, "compression of the %s's %s: %s in A (%d bytes), %s in B (%d bytes)", what, a.Name, x, len(a.Stored), y, len(b.Stored))
	}
}

// compressor tells stock zlib at level 1, which Android's tools use, from
// others such as zlib-ng, the usual reason why a build cannot be reproduced.
func compressor(p codec.Part) string {
	switch {
	case !p.Compressed:
		return "none"
	case bytes.Equal(deflate.Zlib(nil, p.Content), p.Stored):
		return "stock zlib at level 1"
	}
	return "another compressor or level"
}

package ship

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/profile"
)

// The entries of a .dm whose meaning is known, beside the profile and its .profm.
const (
	dmManifest = "manifest.json"        // the APK's package and version code
	dmVdex     = "primary.vdex"         // what the verifier found in its DEX files
	dmConfig   = manifest.DMConfigEntry // switches for ART, whatever the APK
)

// MaxExtraSize is the largest entry that is carried from one .dm to another.
const MaxExtraSize = 256 << 20

// Extras is what came with a profile: the other entries of its .dm, and the
// sections that package codec cannot read. A new file keeps what stays true, and
// lists the rest as lost.
//
// An unknown section may count or number anything in the profile, so it is kept
// only if nothing but the keys has changed. An unknown entry might describe or
// sign the old profile's very bytes, and is always lost.
type Extras struct {
	fromDM bool
	kept   map[string][]byte
	lost   map[string]bool

	sections     []codec.Section
	described    *profile.Profile // what sections are true of
	format       codec.Version
	lostSections map[uint32]bool
}

// ExtrasOf returns the extras of stored, the profile in f, or nil if there are none.
func ExtrasOf(f *input.File, stored *input.Stored) (*Extras, error) {
	if f.Kind != input.DM && stored.Unknown == 0 {
		return nil, nil
	}
	x := &Extras{fromDM: f.Kind == input.DM, kept: map[string][]byte{}, lost: map[string]bool{}, lostSections: map[uint32]bool{}}
	if stored.Unknown > 0 {
		x.sections, x.described, x.format = codec.UnknownSections(stored.Data), stored.Profile.Clone(), stored.Version
	}
	if !x.fromDM {
		return x, nil
	}
	for _, entry := range f.App.Archive.File {
		switch entry.Name {
		case app.DMProfileEntry, app.DMMetaEntry:
		case dmManifest, dmVdex, dmConfig:
			data, err := f.App.Archive.Read(entry, MaxExtraSize)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", f.Name, err)
			}
			x.kept[entry.Name] = data
		default:
			if !entry.Mode().IsDir() {
				x.lost[entry.Name] = true
			}
		}
	}
	return x, nil
}

// ForAnotherBuild gives up the entries that describe the APK. x may be nil.
func (x *Extras) ForAnotherBuild() {
	for _, name := range []string{dmManifest, dmVdex} {
		if x != nil && x.kept[name] != nil {
			x.lose(name)
		}
	}
}

func (x *Extras) lose(name string) {
	delete(x.kept, name)
	x.lost[name] = true
}

// Join returns the extras for a merge of two profiles: an entry is lost if the
// two differ in it, and so is every section. Either may be nil, and both may be changed.
func (x *Extras) Join(other *Extras) *Extras {
	if x == nil {
		return other
	} else if other == nil {
		return x
	}
	x.fromDM = x.fromDM || other.fromDM
	for _, s := range slices.Concat(x.sections, other.sections) {
		x.lostSections[s.Kind] = true
	}
	maps.Copy(x.lostSections, other.lostSections)
	x.sections = nil
	for name := range other.lost {
		x.lose(name)
	}
	for name, data := range other.kept {
		if own, have := x.kept[name]; x.lost[name] || have && !bytes.Equal(own, data) {
			x.lose(name)
		} else {
			x.kept[name] = data
		}
	}
	return x
}

// sectionsFor returns the unknown sections that f can keep, and the others' loss.
func (x *Extras) sectionsFor(f *File) (kept []codec.Section, losses []convert.Loss) {
	if x == nil {
		return nil, nil
	}
	unchanged := x.format == f.Format && slices.Equal(x.described.Descriptors(), f.Profile.Descriptors()) &&
		slices.EqualFunc(x.described.Entries(), f.Profile.Entries(), func(a, b *profile.Entry) bool { return a.SameDex(b.DexID) && a.SameData(b) })
	lost := maps.Clone(x.lostSections)
	for _, s := range x.sections {
		if unchanged && s.Stored != nil {
			kept = append(kept, s)
		} else {
			lost[s.Kind] = true
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(lost)) {
		losses = append(losses, convert.Loss{Kind: convert.UnknownSection, Count: 1, Name: fmt.Sprint("section ", kind)})
	}
	return kept, losses
}

// Lost lists all of x, for a profile that goes where none of it can. x may be nil.
func (x *Extras) Lost() []convert.Loss {
	_, sections := x.sectionsFor(&File{Format: codec.V010})
	return append(sections, x.lostEntries(false)...)
}

func (x *Extras) lostEntries(intoDM bool) (losses []convert.Loss) {
	if x == nil {
		return nil
	}
	names := slices.Collect(maps.Keys(x.lost))
	if !intoDM {
		names = slices.AppendSeq(names, maps.Keys(x.kept))
	}
	slices.Sort(names)
	for _, name := range names {
		losses = append(losses, convert.Loss{Kind: convert.DMEntry, Count: 1, Name: name})
	}
	return losses
}

// wrapDM returns a .dm archive around f. It has a .profm too if facts allow, as
// profgen's does; ART does not need one.
func wrapDM(f *File, facts convert.Facts, extras *Extras) ([]byte, error) {
	var encodedMeta []byte
	if meta, err := convert.Meta(f.Profile, facts); err != nil {
		f.NoMeta = err
	} else if encodedMeta, err = meta.Encode(); err != nil {
		return nil, err
	}
	var others []app.DMEntry
	if extras != nil {
		for _, name := range slices.Sorted(maps.Keys(extras.kept)) {
			others = append(others, app.DMEntry{Name: name, Data: extras.kept[name]})
		}
	}
	return app.EncodeDM(f.Data, encodedMeta, others...)
}

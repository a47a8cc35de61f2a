package ship

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
)

// The entries of a .dm whose meaning is known, beside the profile and its .profm.
const (
	dmManifest = "manifest.json" // the APK's package and version code
	dmVdex     = "primary.vdex"  // what the verifier found in its DEX files
	dmConfig   = "config.pb"     // switches for ART, whatever the APK
)

// MaxExtraSize is the largest entry that is carried from one .dm to another.
const MaxExtraSize = 256 << 20

// Extras is what a .dm holds beside its profile and .profm. A new .dm keeps what
// stays true with another profile; the rest is listed as lost. An entry of unknown
// meaning is lost, since it might describe or sign the old profile.
type Extras struct {
	kept map[string][]byte
	lost map[string]bool
}

// ExtrasOf returns the extras of a .dm, and nil for any other kind of file.
func ExtrasOf(f *input.File) (*Extras, error) {
	if f.Kind != input.DM {
		return nil, nil
	}
	x := &Extras{kept: map[string][]byte{}, lost: map[string]bool{}}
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
// two differ in it. Either may be nil, and both may be changed.
func (x *Extras) Join(other *Extras) *Extras {
	if x == nil {
		return other
	} else if other == nil {
		return x
	}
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

func (x *Extras) losses(intoDM bool) (losses []convert.Loss) {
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
	if meta, err := convert.Meta(f.Profile, facts); err == nil {
		if encodedMeta, err = meta.Encode(); err != nil {
			return nil, err
		}
	}
	var others []app.DMEntry
	if extras != nil {
		for _, name := range slices.Sorted(maps.Keys(extras.kept)) {
			others = append(others, app.DMEntry{Name: name, Data: extras.kept[name]})
		}
	}
	return app.EncodeDM(f.Data, encodedMeta, others...)
}

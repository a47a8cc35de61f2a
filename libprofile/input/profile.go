package input

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// Where apps keep their profile. Its .profm has the same name with an "m" added.
const (
	APKProfileEntry = "assets/dexopt/baseline.prof"
	// ARTProfileEntry is read by ART itself, so it must be in the device's format.
	ARTProfileEntry          = "assets/art-profile/baseline.prof"
	BundleProfileEntry       = "BUNDLE-METADATA/com.android.tools.build.profiles/baseline.prof"
	LegacyBundleProfileEntry = "BUNDLE-METADATA/assets.dexopt/baseline.prof"
	// BundleAssetProfileEntry is a copy among the base module's assets.
	BundleAssetProfileEntry = "base/" + APKProfileEntry
)

// ErrNoProfile is wrapped by the error for an app or a .dm without a profile.
var ErrNoProfile = errors.New("holds no profile")

// A Blob is the bytes of a profile or a .profm: a whole file, or a zip entry.
type Blob struct {
	Name  string    // for messages: "app.apk: assets/dexopt/baseline.prof"
	Entry *zip.File // nil for a whole file
	Data  []byte
}

// Stored is a decoded profile and where it came from.
type Stored struct {
	Blob
	codec.Info
	Profile *profile.Profile
}

// StoredMeta is a decoded .profm and where it came from.
type StoredMeta struct {
	Blob
	Meta *codec.Meta
}

// ProfileEntries returns the zip entries in which a file of this kind may keep
// a profile, the one that takes effect first.
func (k Kind) ProfileEntries() []string {
	switch k {
	case DM:
		return []string{app.DMProfileEntry}
	case APK, Splits:
		return []string{APKProfileEntry, ARTProfileEntry}
	case AAB:
		return []string{BundleProfileEntry, LegacyBundleProfileEntry, BundleAssetProfileEntry, "base/" + ARTProfileEntry}
	}
	return nil
}

// Profile returns the profile that the file is, or the first that it holds. Its
// .profm is not applied.
func (f *File) Profile() (*Stored, error) {
	switch f.Kind {
	case Profile, Empty:
		return decodeProfile(f.whole())
	case Rules, AAR, Metadata, Bprof, Partitioned, MethodTrace, Perfetto, Simpleperf:
		return nil, f.isNot(WantProfile)
	}
	for _, name := range f.Kind.ProfileEntries() {
		if stored, err := f.ProfileAt(name); stored != nil || err != nil {
			return stored, err
		}
	}
	if places := f.Kind.ProfileEntries(); places != nil {
		return nil, fmt.Errorf("%s %w: it has no %s", f.Name, ErrNoProfile, places[0])
	}
	return nil, fmt.Errorf("%s is %s, and %w", f.Name, f.Kind.Noun(), ErrNoProfile)
}

// ProfileAt returns the profile in a zip entry, or nil if there is no such entry.
func (f *File) ProfileAt(entry string) (*Stored, error) { return decodeProfile(f.Blob(entry)) }

func decodeProfile(blob *Blob, err error) (*Stored, error) {
	if blob == nil {
		return nil, err
	}
	stored := &Stored{Blob: *blob, Profile: new(profile.Profile)}
	if stored.Info, err = new(codec.Decoder).Decode(blob.Data, stored.Profile); err != nil {
		return nil, fmt.Errorf("%s: %w", blob.Name, err)
	}
	return stored, nil
}

// Order returns the methods of a bprof.
func (f *File) Order() ([]codec.OrderedMethod, error) {
	if f.Kind != Bprof {
		return nil, f.isNot(WantBprof)
	}
	blob, err := f.whole()
	if err != nil {
		return nil, err
	}
	methods, err := codec.DecodeBprof(blob.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return methods, nil
}

// Meta returns the .profm that the file is, or the first that it holds, or nil.
func (f *File) Meta() (*StoredMeta, error) {
	if f.Kind == Metadata {
		return decodeMeta(f.whole())
	}
	for _, name := range f.Kind.ProfileEntries() {
		if stored, err := f.MetaAt(name + "m"); stored != nil || err != nil {
			return stored, err
		}
	}
	return nil, nil
}

// MetaAt returns the .profm in a zip entry, or nil if there is no such entry.
func (f *File) MetaAt(entry string) (*StoredMeta, error) { return decodeMeta(f.Blob(entry)) }

func decodeMeta(blob *Blob, err error) (*StoredMeta, error) {
	if blob == nil {
		return nil, err
	}
	meta, err := codec.DecodeMeta(blob.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", blob.Name, err)
	}
	return &StoredMeta{*blob, meta}, nil
}

// Blob returns a zip entry no larger than a profile can be, without decoding
// it, or nil if there is no such entry.
func (f *File) Blob(name string) (*Blob, error) {
	entry, err := f.find(name)
	if entry == nil {
		return nil, err
	}
	data, err := f.App.Archive.Read(entry, codec.MaxFileSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return &Blob{f.Name + ": " + name, entry, data}, nil
}

func (f *File) whole() (*Blob, error) {
	if f.size > codec.MaxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d bytes for %s", f.Name, codec.MaxFileSize, f.Kind.Noun())
	}
	data := make([]byte, f.size)
	if _, err := io.ReadFull(f.reader(), data); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return &Blob{Name: f.Name, Data: data}, nil
}

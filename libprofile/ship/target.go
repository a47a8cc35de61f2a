package ship

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
)

// Target is what a profile is to become. The zero Target is what an app ships:
// a bare profile in format 010, with its keys unchanged.
type Target struct {
	// API is the device's level, which sets the format and the size limit. It may be 0.
	API int
	// Format is the one that the profile has so far, or "" for one made of rules.
	// Without API it stays. A boot profile stays one where API has a format for that.
	Format codec.Version
	// DM asks for a .dm archive. [IsDM] says whether a file's name does.
	DM bool
	// OneAPK leaves out the entries that are not for one APK of App, as a .dm
	// always does. Split is that APK's [app.Dex.Module], or "" for the base.
	OneAPK bool
	Split  string
	// InstalledAs keys the entries for an APK with this name or path on the device.
	InstalledAs string

	// App and Meta give the facts that a format needs and the profile lacks.
	// Either may be nil.
	App  *app.App
	Meta *codec.Meta
	// Extras is what came with the profile, and may be nil.
	Extras *Extras

	// Sorted orders the entries by key, as profgen does.
	Sorted bool
	// AsRecorded leaves out empty records, as ART does and profgen does not.
	AsRecorded bool
	// Unchecked makes the file even if Android would refuse it, as profgen does.
	Unchecked bool
}

// IsDM reports whether a file of this name is to be a .dm archive. Android itself
// goes by the extension.
func IsDM(path string) bool { return strings.EqualFold(filepath.Ext(path), ".dm") }

// ErrNeedsAPI is a .dm for which nothing says what the device reads. Android
// converts the profile in an APK, but not the one in a .dm.
var ErrNeedsAPI = errors.New("a .dm must be in the device's own format")

// NoDMError is a .dm in a format that is older than .dm files are.
type NoDMError struct{ Format codec.Version }

func (e *NoDMError) Error() string {
	return fmt.Sprintf("format %s is for %s, and no Android before %s installs a .dm",
		e.Format, android.Readers(e.Format), android.Release{API: android.FirstDMAPI})
}

// APKNameError is a [Target.InstalledAs] that cannot be part of a key.
type APKNameError struct{ Name string }

func (e *APKNameError) Error() string {
	return fmt.Sprintf("wants an APK's file name, such as %s, not %q", app.BaseAPK, e.Name)
}

// Check returns the errors that [Encode] would give for any profile.
//
// A .dm needs an API level unless its format is known to be a device's: it is
// the one that all current devices read, or the profile came from a .dm.
func (t Target) Check() error {
	v, _, err := t.version()
	if err != nil {
		return err
	}
	if name := t.apkName(); t.InstalledAs != "" && (name == "" || strings.ContainsAny(name, "!:")) {
		return &APKNameError{t.InstalledAs}
	}
	switch first, _ := android.APIs(v); {
	case !t.DM || t.Unchecked:
	case t.API == 0 && v != codec.V015 && (t.Extras == nil || !t.Extras.fromDM || v.IsBoot()):
		return ErrNeedsAPI
	case first < android.FirstDMAPI:
		return &NoDMError{v}
	}
	return nil
}

// Version returns the format that t asks for, or "" if its API level has none.
func (t Target) Version() codec.Version {
	v, _, _ := t.version()
	return v
}

// version also returns the size limit, which is 0 for the format's own.
func (t Target) version() (v codec.Version, limit int, err error) {
	if v = cmp.Or(t.Format, codec.V010); t.API != 0 {
		release, err := android.ForAPI(t.API)
		switch {
		case err != nil:
			return codec.NoVersion, 0, err
		case v.IsBoot() && !t.DM && release.BootVersion().IsBoot():
			v = release.BootVersion()
		default:
			v, limit = release.Version, release.SizeLimit
		}
	}
	if t.Unchecked && !v.IsBoot() {
		limit = codec.AppLimitCurrent
	}
	return v, limit, nil
}

func (t Target) apkName() string { return t.InstalledAs[strings.LastIndexByte(t.InstalledAs, '/')+1:] }

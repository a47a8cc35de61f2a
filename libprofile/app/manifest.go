package app

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/manifest"
)

const manifestEntry = "AndroidManifest.xml"

// ErrNoManifest is returned for a file without a manifest, such as a JAR.
var ErrNoManifest = errors.New("there is no " + manifestEntry)

// Manifest reads the manifest of an APK, of the base of split APKs, or of an app
// bundle's base module.
func (a *App) Manifest() (m manifest.Manifest, err error) {
	if a.Archive == nil {
		return m, ErrNoManifest
	}
	name := manifestEntry
	if a.Layout == Bundle {
		name = baseModule + "/manifest/" + name
	}
	entry, err := a.Archive.Find(name)
	if err != nil {
		return m, err
	} else if entry == nil {
		return m, ErrNoManifest
	}
	data, err := a.Archive.Read(entry, manifest.MaxSize)
	if err != nil {
		return m, err
	}
	if m, err = manifest.Parse(data); err != nil {
		return m, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// Package repack puts a profile into an APK or an app bundle.
package repack

import (
	"archive/zip"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/ship"
	"github.com/artprof/artprof/libprofile/zipedit"
)

// Plan is the changes that put a profile into an app.
type Plan struct {
	// Edit's Remove lists the files of a JAR signature, which would be stale.
	zipedit.Edit
	// Signed says whether the app has a signature of any scheme. The result has none.
	Signed  bool
	Profile *profile.Profile // as it ships
	Losses  []convert.Loss
	// ARTProfile is the entry that [Plan.AddARTProfile] puts, or "".
	ARTProfile string

	file *input.File
}

// Supported returns an error unless file is an APK or a bundle.
func Supported(file *input.File) error {
	switch {
	case file.Kind == input.Splits:
		return fmt.Errorf("%s is a set of APKs; name the base APK alone", file.Name)
	case file.Kind != input.APK && file.Kind != input.AAB:
		return fmt.Errorf("%s is %s, not an APK or an AAB", file.Name, file.Kind.Noun())
	}
	return nil
}

// New plans to ship p, which may be in any format and have any keys, but must
// fit the app's DEX files. It becomes format 010 with a .profm. Every profile
// that the app has already is replaced, so that none can shadow it.
func New(file *input.File, p *profile.Profile) (*Plan, error) {
	if err := Supported(file); err != nil {
		return nil, err
	}
	p = p.Clone()
	plan := &Plan{file: file, Profile: p}
	var err error
	if plan.Losses, err = convert.ToShipped(p, file.App); err != nil {
		return nil, err
	}
	// Which Android versions can take a profile of this size is for check to say.
	prof, err := ship.Encode(p, ship.Target{Unchecked: true})
	if err != nil {
		return nil, err
	}
	profm, err := prof.Meta()
	if err != nil {
		return nil, err
	}

	archive := file.App.Archive
	for i, place := range file.Kind.ProfileEntries() {
		present := slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == place || f.Name == place+"m" })
		switch {
		case i > 0 && !present:
		case strings.HasSuffix(place, input.ARTProfileEntry):
			if err := plan.AddARTProfile(); err != nil {
				return nil, err
			}
		default:
			plan.Put = append(plan.Put, zipedit.File{Name: place, Data: prof.Data}, zipedit.File{Name: place + "m", Data: profm})
		}
	}
	for _, f := range archive.File {
		if isSignatureFile(f.Name) {
			plan.Remove = append(plan.Remove, f.Name)
		}
	}
	source := archive.Source()
	block, err := zipedit.SigningBlock(source, source.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	plan.Signed = block != nil || len(plan.Remove) > 0
	return plan, nil
}

// AddARTProfile also puts the profile where ART itself looks for one, in format
// 015. From API 35 the app is then compiled as it is installed,
// even without a store. ART refuses all of it for one entry that is not for the
// APK, so in a bundle it has the base module's entries alone.
func (p *Plan) AddARTProfile() error {
	places := p.file.Kind.ProfileEntries()
	place := places[slices.IndexFunc(places, func(name string) bool { return strings.HasSuffix(name, input.ARTProfileEntry) })]
	if slices.ContainsFunc(p.Put, func(f zipedit.File) bool { return f.Name == place }) {
		return nil
	}
	direct, err := ship.Encode(p.Profile, ship.Target{Format: codec.V015, App: p.file.App, OneAPK: true})
	if err != nil {
		return err
	}
	p.Put, p.ARTProfile = append(p.Put, zipedit.File{Name: place, Data: direct.Data}), place
	return nil
}

// Write writes the app with the profile in it, unsigned.
func (p *Plan) Write(w io.Writer) error {
	source := p.file.App.Archive.Source()
	if err := zipedit.Rewrite(w, source, source.Size(), p.Edit); err != nil {
		return fmt.Errorf("%s: %w", p.file.Name, err)
	}
	return nil
}

// isSignatureFile recognises the files of a JAR signature. META-INF/MANIFEST.MF
// is not one: it vouches for nothing by itself, and signers bring it up to date.
func isSignatureFile(name string) bool {
	folder, file := path.Split(strings.ToUpper(name))
	return folder == "META-INF/" &&
		(strings.HasPrefix(file, "SIG-") || slices.Contains([]string{".SF", ".RSA", ".DSA", ".EC"}, path.Ext(file)))
}

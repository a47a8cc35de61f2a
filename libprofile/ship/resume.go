package ship

import (
	"fmt"
	"io"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// Resume returns the profile in old, the present content of a file that is to be
// added to, and sets t's Format and Extras to the file's. No bytes give an empty
// profile and leave t alone. name is for messages.
//
// A device discards a file that it cannot add to. Here it is an error if the file
// is for another build than t.App, or is not in the format that t already asks for.
func (t *Target) Resume(name string, old *io.SectionReader) (*profile.Profile, error) {
	if old.Size() == 0 {
		return new(profile.Profile), nil
	}
	f, err := input.New(name, old, old.Size())
	if err != nil {
		return nil, err
	}
	if t.DM && f.Kind != input.DM || !t.DM && f.Kind != input.Profile {
		return nil, fmt.Errorf("%s is %s", name, f.Kind.Noun())
	}
	stored, err := f.Profile()
	if err != nil {
		return nil, err
	}
	if v := stored.Version; v != codec.V010 && v != codec.V015 || (t.API != 0 || t.Format != codec.NoVersion) && v != t.Version() {
		return nil, fmt.Errorf("%s has format %s", name, v)
	}
	pairs := t.App.Pair(stored.Profile)
	anyFits := slices.ContainsFunc(pairs, func(pair app.Pair) bool { return pair.Fit == app.Exact })
	for _, pair := range pairs {
		if t.App != nil && (pair.Fit == app.Stale || !anyFits) {
			return nil, fmt.Errorf("%s is for another app or build: its %s is not in %s", name, pair.Entry.Key, t.App.Name)
		}
	}
	t.Format = stored.Version
	t.Extras, err = ExtrasOf(f, stored)
	return stored.Profile, err
}

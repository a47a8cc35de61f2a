package build

import (
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// Select returns what rules select in the DEX files. An app bundle's own mapping
// is read only if the rules need it.
func (b *Build) Select(files []*rules.File) (*baseline.Selection, error) {
	if b.HasMapping() && !b.MappingGiven() {
		direct, err := b.Unmapped().Select(files)
		if err != nil || !direct.MappingMayAdd(files) {
			return direct, err
		}
	}
	index, err := b.Index()
	if err != nil {
		return nil, err
	}
	return index.Select(files)
}

// ProfileFor is [input.File.ProfileFor] with this build as the target.
func (b *Build) ProfileFor(f *input.File) (*profile.Profile, error) {
	if b.App == nil {
		return f.ProfileIn("", nil)
	}
	return f.ProfileIn(b.Name, b.Select)
}

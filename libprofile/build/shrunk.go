package build

import "github.com/artprof/artprof/libprofile/baseline"

// Shrunk reports whether R8 or a tool like it made the DEX files. It may have
// inlined and removed code even if it changed no name.
func (b *Build) Shrunk() (bool, error) {
	files, err := b.Dex()
	if len(files) == 0 {
		return false, err
	}
	return b.HasMapping() || baseline.MadeByR8(files[0]) || baseline.LooksObfuscated(files), nil
}

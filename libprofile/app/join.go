package app

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/profile"
)

// ErrNotSplits is wrapped by the error for APKs that do not make up one app.
var ErrNotSplits = errors.New("not the splits of one app")

// piece is one of the files to be joined.
type piece struct {
	*App
	file     string             // its name, without folders
	manifest *manifest.Manifest // nil if it has none that can be read
}

// Join returns the app that split APKs make up. Their manifests must agree on
// the package and the version, and name one base and each split once. The base
// comes first and the others follow by name, at the locations that a device
// gives them. The parts must stay open while the result is in use.
//
// Files without manifests, such as JARs and DEX files, make up a class path:
// they keep their order, except that one named like a base comes first.
func Join(name string, parts []*App) (*App, error) { return join(name, parts, true) }

// JoinFound is [Join] for APKs that merely lie together, in a folder or a zip.
// Without manifests, one of them must be named like a base.
func JoinFound(name string, parts []*App) (*App, error) { return join(name, parts, false) }

func join(name string, parts []*App, named bool) (_ *App, err error) {
	pieces := make([]piece, len(parts))
	for i, part := range parts {
		pieces[i] = piece{App: part, file: path.Base(string(part.location))}
		if m, err := part.Manifest(); err == nil {
			pieces[i].manifest = &m
		}
	}
	pieces = withoutVariants(pieces)
	bySplit := slices.ContainsFunc(pieces, func(p piece) bool { return p.manifest != nil && len(p.Dex) > 0 })
	if bySplit {
		err = orderSplits(pieces)
	} else {
		err = orderClassPath(pieces, named)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	a := &App{Name: name, Layout: Split}
	for i, p := range pieces {
		module, first := p.file, len(a.Dex)
		if a.Parts = append(a.Parts, p.App); i == 0 {
			a.Archive, module = p.Archive, ""
		}
		if err := a.addPart(p.App, module); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for n := 0; bySplit && n < len(p.Dex); n++ {
			d := a.Dex[first+n]
			d.Location = splitLocation(p.manifest.Split).Nth(n + 1)
			d.Key = profile.KeyOf(d.Location)
		}
	}
	return a, nil
}

func splitLocation(split string) dex.Location {
	if split == "" {
		return BaseAPK
	}
	return dex.Location("split_" + split + ".apk")
}

// withoutVariants leaves out bundletool's copies of a split for other devices,
// such as base-master_2.apk, if they have the first one's code.
func withoutVariants(pieces []piece) []piece {
	byFile := map[string]*App{}
	for _, p := range pieces {
		byFile[p.file] = p.App
	}
	return slices.DeleteFunc(pieces, func(p piece) bool {
		stem, numbered := strings.CutSuffix(strings.TrimRight(strings.TrimSuffix(p.file, ".apk"), "0123456789"), "_")
		first := byFile[stem+".apk"]
		return numbered && first != nil && (len(p.Dex) == 0 || strings.HasSuffix(stem, "-master")) &&
			slices.EqualFunc(first.Dex, p.Dex, func(a, b *Dex) bool { return a.SameDex(b.DexID) })
	})
}

func notSplits(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrNotSplits, fmt.Sprintf(format, args...))
}

func orderSplits(pieces []piece) error {
	for _, p := range pieces {
		if p.manifest == nil {
			_, err := p.Manifest()
			return notSplits("%s: %v", p.file, err)
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.manifest.Split, b.manifest.Split) })
	base := pieces[0]
	for i, p := range pieces[1:] {
		switch m, previous := p.manifest, pieces[i]; {
		case m.Package != base.manifest.Package:
			return notSplits("%s is of %q, and %s of %q", base.file, base.manifest.Package, p.file, m.Package)
		case m.Split == "":
			return notSplits("%s and %s are each a whole app, as a build for several ABIs or variants makes them", base.file, p.file)
		case base.manifest.Split != "":
			return notSplits("there is no base APK among them")
		case m.VersionCode != base.manifest.VersionCode:
			return notSplits("%s has the version code %d, and %s has %d", base.file, base.manifest.VersionCode, p.file, m.VersionCode)
		case m.Split == previous.manifest.Split:
			return notSplits("%s and %s are both the split %q", previous.file, p.file, m.Split)
		}
	}
	return nil
}

func orderClassPath(pieces []piece, named bool) error {
	if len(pieces) < 2 {
		return nil
	}
	base := slices.IndexFunc(pieces, func(p piece) bool { return p.file == BaseAPK || strings.HasPrefix(p.file, "base-master") })
	if base < 0 && !named {
		return notSplits("%s and %s have no manifests, and none of the APKs is named %s", pieces[0].file, pieces[1].file, BaseAPK)
	}
	for ; base > 0; base-- {
		pieces[base-1], pieces[base] = pieces[base], pieces[base-1]
	}
	return refuseRepeatedCode(pieces)
}

// refuseRepeatedCode looks for two builds of one thing: files that each share
// most of their classes with the other. A patch before its target passes.
func refuseRepeatedCode(pieces []piece) error {
	firstIn, sizes := map[string]int{}, make([]int, len(pieces))
	for i, p := range pieces {
		files, err := LoadAll(p.Dex)
		if err != nil {
			return err
		}
		shared := make([]int, i)
		for _, file := range files {
			sizes[i] += file.NumClasses()
			for c := range file.NumClasses() {
				class := file.Type(file.Class(dex.ClassIndex(c)).Type)
				if first, ok := firstIn[class]; !ok {
					firstIn[class] = i
				} else if first < i {
					shared[first]++
				}
			}
		}
		for first, n := range shared {
			if 2*n > max(sizes[first], sizes[i]) {
				return notSplits("%s and %s define the same classes, so they are two builds", pieces[first].file, p.file)
			}
		}
	}
	return nil
}

package coverage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
)

// Code is the methods of an app under their source names, before any profile.
type Code struct {
	packages []Package
	own      []string
}

// List reads the methods of a build that has DEX files. platform is for code
// that is part of Android, and so cannot lose a class to it.
func List(b *build.Build, owners *build.Owners, platform bool) (*Code, error) {
	mapping, err := b.Mapping()
	if err != nil {
		return nil, err
	}
	files, err := b.Dex()
	if err != nil {
		return nil, err
	}
	first := definers(files)
	found, errs := make([][]Class, len(files)), make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		l := lister{file: files[i], position: i, definers: first, mapping: mapping, platform: platform}
		found[i], errs[i] = l.list()
	})
	methods := map[string][]Method{}
	for i, classes := range found {
		if errs[i] != nil {
			return nil, b.App.Dex[i].Wrap(errs[i])
		}
		for _, class := range classes {
			if have, ok := methods[class.Descriptor]; ok {
				class.Methods = append(have, class.Methods...)
			}
			methods[class.Descriptor] = class.Methods
		}
	}
	return &Code{group(methods, owners), owners.Packages}, nil
}

func group(methods map[string][]Method, owners *build.Owners) []Package {
	type key struct {
		name  string
		owner build.Owner
	}
	packages, positions := []Package{}, map[key]int{}
	for _, descriptor := range slices.Sorted(maps.Keys(methods)) {
		k := key{dex.Package(descriptor), owners.Of(descriptor)}
		at, ok := positions[k]
		if !ok {
			at, positions[k] = len(packages), len(packages)
			packages = append(packages, Package{Name: k.name, Owner: k.owner})
		}
		packages[at].Classes = append(packages[at].Classes, Class{descriptor, methods[descriptor]})
	}
	slices.SortFunc(packages, func(a, b Package) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Owner, b.Owner))
	})
	return packages
}

package coverage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Code is the methods of an app, before any profile. It is not safe for concurrent use.
type Code struct {
	files  []lister
	owners *build.Owners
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
	code, first, errs := &Code{make([]lister, len(files)), owners}, definers(files), make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		code.files[i] = lister{file: files[i], position: i, mapping: mapping, owners: owners, platform: platform}
		errs[i] = code.files[i].measure(first)
	})
	for i, err := range errs {
		if err != nil {
			return nil, b.App.Dex[i].Wrap(err)
		}
	}
	return code, nil
}

// Apply returns what a compiler makes of the code with a profile. entries is as
// for [Measure], or nil for no profile.
func (code *Code) Apply(entries []*profile.Entry, compiler android.Compiler) *Coverage {
	found := make([][]Class, len(code.files))
	parallel.Each(len(found), func(i int) { found[i] = code.files[i].list(entryAt(entries, i), compiler) })
	methods := map[string][]Method{}
	for _, class := range slices.Concat(found...) {
		if have, ok := methods[class.Descriptor]; ok {
			class.Methods = append(have, class.Methods...)
		}
		methods[class.Descriptor] = class.Methods
	}
	return code.sum(group(methods, code.owners), compiler)
}

// Totals is [Code.Apply] without the packages, which is much cheaper.
func (code *Code) Totals(entries []*profile.Entry, compiler android.Compiler) *Coverage {
	byOwner := make([]Package, len(ownerList))
	for i, owner := range ownerList {
		byOwner[i].Owner = owner
	}
	for i := range code.files {
		entry := entryAt(entries, i)
		for _, b := range code.files[i].bodies {
			byOwner[b.owner].Add(b.under(entry, compiler).Amount())
		}
	}
	c := code.sum(byOwner, compiler)
	c.Packages = nil
	return c
}

func entryAt(entries []*profile.Entry, i int) *profile.Entry {
	if entries == nil {
		return nil
	}
	return entries[i]
}

func (code *Code) sum(packages []Package, compiler android.Compiler) *Coverage {
	c := Of(packages)
	c.CompiledFlags, c.OwnPackages = compiler.Flags().String(), append([]string{}, code.owners.Packages...)
	return c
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
		for _, m := range methods[descriptor] {
			packages[at].Add(m.Amount())
		}
	}
	slices.SortFunc(packages, func(a, b Package) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Owner, b.Owner))
	})
	return packages
}

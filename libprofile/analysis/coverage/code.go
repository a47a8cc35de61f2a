package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/baseline"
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
	var index *baseline.Index
	if err == nil && mapping != nil {
		index, err = b.Index()
	}
	if err != nil {
		return nil, err
	}
	code, first, errs := &Code{make([]lister, len(files)), owners}, definers(files), make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		code.files[i] = lister{file: files[i], position: i, mapping: mapping, index: index, owners: owners, platform: platform}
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
	return code.sum(group(slices.Concat(found...)), compiler)
}

// Totals is [Code.Apply] without the packages, which is much cheaper.
func (code *Code) Totals(entries []*profile.Entry, compiler android.Compiler) *Coverage {
	byOwner := make([]Package, len(ownerList))
	for i, owner := range ownerList {
		byOwner[i].Owner = owner
	}
	sums := make([][len(ownerList)]Amount, len(code.files))
	parallel.Each(len(sums), func(i int) { sums[i] = code.files[i].totals(entryAt(entries, i), compiler) })
	for _, inFile := range sums {
		for i, amount := range inFile {
			byOwner[i].Add(amount)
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

// group joins the pieces of each class, and sorts the classes into packages.
func group(pieces []Class) []Package {
	type key struct {
		name  string
		owner build.Owner
	}
	order := make([]int, len(pieces))
	for i := range order {
		order[i] = i
	}
	// This is faster than a stable sort of the pieces themselves.
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(pieces[a].Descriptor, pieces[b].Descriptor), a-b) })
	packages, positions := []Package{}, map[key]int{}
	for len(order) > 0 {
		class := pieces[order[0]]
		for order = order[1:]; len(order) > 0 && pieces[order[0]].Descriptor == class.Descriptor; order = order[1:] {
			class.Methods = append(class.Methods, pieces[order[0]].Methods...)
		}
		k := key{dex.Package(class.Descriptor), ownerList[class.owner]}
		at, ok := positions[k]
		if !ok {
			at, positions[k] = len(packages), len(packages)
			packages = append(packages, Package{Name: k.name, Owner: k.owner})
		}
		packages[at].Classes = append(packages[at].Classes, class)
		for i := range class.Methods {
			packages[at].Add(class.Methods[i].Amount())
		}
	}
	slices.SortFunc(packages, func(a, b Package) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Owner, b.Owner))
	})
	return packages
}

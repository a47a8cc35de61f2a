package build

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Owner is whose code a package is.
type Owner string

// The owners.
const (
	Own        Owner = "own"
	Library    Owner = "library"
	Obfuscated Owner = "obfuscated" // only a mapping could tell
)

// libraryRoots is where the libraries that most apps use live. It only has to
// settle the cases that an application id cannot.
const libraryRoots = `
	_COROUTINE android androidx app.cash bolts butterknife coil coil3 dagger hilt_aggregated_deps j$ jakarta java
	javax junit kotlin kotlinx okhttp3 okio retrofit2 rx timber
	com.airbnb.lottie com.android.billingclient com.android.installreferrer com.android.tools com.android.volley
	com.bumptech.glide com.facebook com.fasterxml com.google com.jakewharton com.squareup
	io.flutter io.grpc io.ktor io.netty io.reactivex io.sentry
	org.apache org.bouncycastle org.chromium org.hamcrest org.intellij org.jetbrains org.json org.junit org.koin
	org.reactivestreams org.slf4j org.xmlpull`

// sharedRoots is the domains under which unrelated people publish.
const sharedRoots = `
	com.android com.example com.github com.gitlab com.google.android io.github io.gitlab org.example
	au.com br.com cn.com jp.co kr.co nz.co uk.co uk.org za.co`

// within reports whether a package is one of roots, or below one.
func within(name string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(name, root)
		return ok && (rest == "" || rest[0] == '.')
	})
}

// Owners tells a build's own code from its libraries'.
type Owners struct {
	// Packages is the dotted packages that hold the own code, with those below
	// them. If there are none, whatever is in no well-known library counts as own.
	Packages  []string
	libraries []string
	mapped    bool
}

// Owners finds the build's own packages, unless own names them, dotted or with
// slashes. In an app they follow from the application id. In AARs and JARs they
// are the packages that have a class.
func (b *Build) Owners(own ...string) (*Owners, error) {
	var classes []string
	for _, name := range own {
		classes = append(classes, strings.ReplaceAll(strings.Trim(name, " ./*"), "/", "."))
	}
	if len(own) > 0 {
		return &Owners{classes, strings.Fields(libraryRoots), b.HasMapping()}, nil
	}
	if b.App == nil {
		return b.libraryOwners()
	}
	mapping, err := b.Mapping()
	if err != nil {
		return nil, err
	}
	files, err := b.Dex()
	byFile := make([][]string, len(files))
	parallel.Each(len(files), func(d int) {
		byFile[d] = make([]string, files[d].NumClasses())
		for i := range byFile[d] {
			byFile[d][i] = mapping.OriginalClass(files[d].Type(files[d].Class(dex.ClassIndex(i)).Type))
		}
	})
	// Without a readable manifest there is no id to go by, which is no error here.
	manifest, _ := b.App.Manifest()
	return InferOwners(slices.Concat(byFile...), manifest.Package, mapping != nil), err
}

func (b *Build) libraryOwners() (*Owners, error) {
	classes, err := b.Classes()
	var packages []string
	for _, class := range classes {
		packages = append(packages, dex.Package(class.Descriptor))
	}
	slices.Sort(packages)
	o := &Owners{libraries: strings.Fields(libraryRoots), mapped: b.HasMapping()}
	for _, name := range slices.Compact(packages) {
		if !within(name, o.Packages...) {
			o.Packages = append(o.Packages, name)
		}
	}
	return o, err
}

// InferOwners finds an app's own packages among those of its classes: the widest
// start of the application id that is still one publisher's and no library's.
// So "com.acme.shop.debug" claims com.acme.core too. mapped says whether the
// classes have their original names.
func InferOwners(classes []string, appID string, mapped bool) *Owners {
	o := &Owners{libraries: strings.Fields(libraryRoots), mapped: mapped}
	segments, shared := strings.Split(appID, "."), strings.Fields(sharedRoots)
	for n := len(segments); n >= 2; n-- {
		root := strings.Join(segments[:n], ".")
		if slices.Contains(shared, root) || o.Packages != nil && within(root, o.libraries...) || slices.Contains(o.libraries, root) {
			break
		}
		prefix := "L" + strings.Join(segments[:n], "/") + "/"
		if slices.ContainsFunc(classes, func(class string) bool { return strings.HasPrefix(class, prefix) }) {
			o.Packages = []string{root}
		}
	}
	return o
}

// Of returns the owner of a class, given by its original descriptor.
func (o *Owners) Of(descriptor string) Owner {
	switch name := dex.Package(descriptor); {
	case within(name, o.Packages...):
		return Own
	case within(name, o.libraries...):
		return Library
	case !o.mapped && !strings.Contains(name, ".") && r8map.IsObfuscatedClass(descriptor):
		return Obfuscated // in a package that kept its name, that name tells
	case len(o.Packages) == 0:
		return Own
	}
	return Library
}

package coverage

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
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
var libraryRoots = strings.Fields(`
	_COROUTINE android androidx app.cash bolts butterknife coil coil3 dagger hilt_aggregated_deps j$ jakarta java
	javax junit kotlin kotlinx okhttp3 okio retrofit2 rx timber
	com.airbnb.lottie com.android.billingclient com.android.installreferrer com.android.tools com.android.volley
	com.bumptech.glide com.facebook com.fasterxml com.google com.jakewharton com.squareup
	io.flutter io.grpc io.ktor io.netty io.reactivex io.sentry
	org.apache org.bouncycastle org.chromium org.hamcrest org.intellij org.jetbrains org.json org.junit org.koin
	org.reactivestreams org.slf4j org.xmlpull`)

// sharedRoots is the domains under which unrelated people publish.
var sharedRoots = strings.Fields(`
	com.android com.example com.github com.gitlab com.google.android io.github io.gitlab org.example
	au.com br.com cn.com jp.co kr.co nz.co uk.co uk.org za.co`)

// within reports whether a package is one of roots, or below one.
func within(name string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(name, root)
		return ok && (rest == "" || rest[0] == '.')
	})
}

type owners struct {
	roots  []string
	mapped bool
}

// newOwners finds the app's own packages among those of its classes: the widest
// start of the application id that is still one publisher's and no library's.
// So "com.acme.shop.debug" claims com.acme.core too.
func newOwners(descriptors []string, o Options) owners {
	result := owners{roots: o.Own, mapped: o.Mapping != nil}
	if len(o.Own) > 0 {
		return result
	}
	segments := strings.Split(o.AppID, ".")
	for n := len(segments); n >= 2; n-- {
		root := strings.Join(segments[:n], ".")
		if slices.Contains(sharedRoots, root) || result.roots != nil && within(root, libraryRoots...) || slices.Contains(libraryRoots, root) {
			break
		}
		prefix := "L" + strings.Join(segments[:n], "/") + "/"
		if at, _ := slices.BinarySearch(descriptors, prefix); at < len(descriptors) && strings.HasPrefix(descriptors[at], prefix) {
			result.roots = []string{root}
		}
	}
	return result
}

func (o owners) of(name, descriptor string) Owner {
	switch {
	case within(name, o.roots...):
		return Own
	case within(name, libraryRoots...):
		return Library
	case !o.mapped && looksObfuscated(name, descriptor):
		return Obfuscated
	case len(o.roots) == 0:
		return Own
	}
	return Library
}

// looksObfuscated recognises the names that R8 and ProGuard hand out, such as
// a0.b, and the short ones that they give when they move all classes to one package.
func looksObfuscated(name, descriptor string) bool {
	const longest = 4
	outer, _, _ := strings.Cut(strings.TrimPrefix(dex.DotName(descriptor), name+"."), "$")
	isWord := len(outer) >= 3 && outer[0] >= 'A' && outer[0] <= 'Z' && !strings.ContainsAny(outer, "0123456789")
	return len(outer) <= longest && !isWord && !strings.Contains(name, ".")
}

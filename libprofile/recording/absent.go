package recording

import (
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// judgeAbsent decides whether the classes that ran, and that the app lacks, show
// another build or app. Most do not: a process also runs the code of the phone's
// maker, of WebView, of Google Play services and of a test.
func (a *adding) judgeAbsent() error {
	const fewest, share = 10, 5 // and one for this many that the app has
	owners, err := a.build.Owners()
	if err != nil {
		return err
	}
	ownRan := false
	for class := range a.foundIn {
		ownRan = ownRan || owners.Of(a.code.OriginalClass(class)) != build.Library
	}
	var lacking tally
	for _, class := range slices.Sorted(maps.Keys(a.absentIn)) {
		switch name := dex.ToUTF8(dex.DotName(class)); {
		case r8map.IsObfuscatedClass(class) || strings.Contains(name, ".test.") || strings.HasPrefix(name, "androidx.benchmark."):
		case !ownRan && (strings.HasSuffix(name, "Activity") || strings.HasSuffix(name, "Application")):
			return a.mismatch("shares only libraries with it, and lacks %s", name)
		case onlyAppsBundle(name) || len(owners.Packages) > 0 && owners.Of(class) == build.Own:
			lacking.add(name)
			lacking.n += a.absentIn[class] - 1
		}
	}
	if lacking.n >= fewest && lacking.n*share > a.found {
		return a.mismatch("has %d of its methods and lacks the classes of %d more, such as %s, unless they are in a split that was not given", a.found, lacking.n, lacking.example)
	}
	return nil
}

// onlyAppsBundle reports whether a class is in a library that Android's own
// components carry only under other names.
func onlyAppsBundle(dotted string) bool {
	return slices.ContainsFunc([]string{"android.support.", "androidx.", "kotlin.", "kotlinx.", "okhttp3.", "okio."},
		func(prefix string) bool { return strings.HasPrefix(dotted, prefix) })
}

package appcode

import (
	"slices"
	"strings"
)

// How the names of classes on the boot class path begin.
var platformPrefixes = []string{
	"android/", "dalvik/", "java/", "javax/", "jdk/", "libcore/", "sun/",
	"com/android/dex/", "com/android/i18n/", "com/android/icu/", "com/android/ims/", "com/android/internal/",
	"com/android/modules/", "com/android/net/", "com/android/okhttp/", "com/android/org/", "com/android/server/",
	"com/android/telephony/", "com/android/webview/", "com/google/android/collect/", "com/google/android/gles_jni/",
	"org/apache/harmony/", "org/ccil/cowan/", "org/json/", "org/kxml2/", "org/w3c/", "org/xml/", "org/xmlpull/",
	"$Proxy",
}

// Libraries that apps bundle, although their names look like the platform's.
var bundledPrefixes = []string{"android/arch/", "android/databinding/", "android/support/", "javax/annotation/", "javax/inject/"}

// LooksLikePlatform guesses from its descriptor whether a class comes with Android.
func LooksLikePlatform(descriptor string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(strings.TrimPrefix(descriptor, "L"), prefix) }
	return slices.ContainsFunc(platformPrefixes, starts) && !slices.ContainsFunc(bundledPrefixes, starts)
}

package android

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
	// Android Studio puts these into the app that it profiles or deploys.
	"com/android/tools/agent/", "com/android/tools/deploy/", "com/android/tools/profiler/",
}

// Libraries that apps bundle, although their names look like the platform's.
var bundledPrefixes = []string{"android/arch/", "android/databinding/", "android/support/", "javax/annotation/", "javax/inject/"}

// LooksLikePlatform guesses whether a class that an app lacks comes with Android.
func LooksLikePlatform(descriptor string) bool {
	return startsWithAny(descriptor, platformPrefixes) && !startsWithAny(descriptor, bundledPrefixes)
}

// The packages that Android fills, and single classes from packages to which libraries add.
var definedPrefixes = []string{
	"android/app/", "android/content/", "android/graphics/", "android/hardware/", "android/media/", "android/net/",
	"android/os/", "android/telephony/", "android/text/", "android/util/", "android/view/", "android/webkit/",
	"android/widget/", "android/window/", "dalvik/system/",
	"java/io/", "java/lang/", "java/math/", "java/net/", "java/nio/", "java/security/", "java/sql/", "java/text/", "java/util/",
	"javax/crypto/", "javax/net/", "javax/xml/datatype/", "javax/xml/namespace/", "javax/xml/parsers/", "javax/xml/validation/",
	"javax/xml/xpath/", "org/w3c/dom/DOMException;", "org/xml/sax/",
	"org/json/JSONArray;", "org/json/JSONException;", "org/json/JSONObject;", "org/json/JSONStringer;", "org/json/JSONTokener;",
	"org/xmlpull/v1/XmlPullParser", "org/xmlpull/v1/XmlSerializer;",
}

// DefinesClass guesses whether Android has a class that an app defines too. The
// platform's then wins, and the app's is neither loaded nor compiled. The guess
// is narrower than [LooksLikePlatform], as libraries add to packages like javax.
func DefinesClass(descriptor string) bool {
	// D8 and R8 name the classes that they make after any class, the platform's included.
	return startsWithAny(descriptor, definedPrefixes) && !strings.Contains(descriptor, "$$") && !strings.Contains(descriptor, "$-")
}

func startsWithAny(descriptor string, prefixes []string) bool {
	name := strings.TrimPrefix(descriptor, "L")
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

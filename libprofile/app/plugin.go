package app

import (
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// PluginVersion returns the version of the Android Gradle plugin that built d,
// such as "8.7.0", or "" if nothing says. An APK or app bundle names it. For a bare
// DEX file it is the version of the R8 or D8 that wrote it, which has the first
// two numbers of the plugin that it comes with.
func (d *Dex) PluginVersion() string {
	if d.archive == nil {
		return d.compilerVersion()
	}
	const name, maxSize = "/app-metadata.properties", 64 << 10
	for _, folder := range []string{"META-INF/com/android/build/gradle", "BUNDLE-METADATA/com.android.tools.build.gradle"} {
		if entry, _ := d.archive.Find(folder + name); entry != nil {
			// Android never reads the entry, so a damaged one only says nothing.
			text, _ := d.archive.Read(entry, maxSize)
			return valueAfter(string(text), "androidGradlePluginVersion=")
		}
	}
	return ""
}

// compilerVersion reads a marker such as `~~D8{...,"version":"8.7.14"}`. Strings
// are sorted, so those are near the end.
func (d *Dex) compilerVersion() string {
	file, err := d.Load()
	if err != nil {
		return ""
	}
	for i := file.NumStrings() - 1; i >= 0 && file.String(dex.StringIndex(i)) >= "~~D8{"; i-- {
		if s := file.String(dex.StringIndex(i)); strings.HasPrefix(s, "~~D8{") || strings.HasPrefix(s, "~~R8{") {
			return valueAfter(s, `"version":"`)
		}
	}
	return ""
}

func valueAfter(text, key string) string {
	_, value, _ := strings.Cut(text, key)
	return value[:strings.IndexAny(value+"\n", "\"\r\n")]
}

package app

import (
	"strconv"
	"strings"
)

// PluginMajorVersion returns the major version of the Android Gradle plugin that
// built the APK or app bundle that holds d, if the archive says.
func (d *Dex) PluginMajorVersion() (major int, known bool) {
	if d.archive == nil {
		return 0, false
	}
	const name, maxSize = "/app-metadata.properties", 64 << 10
	for _, folder := range []string{"META-INF/com/android/build/gradle", "BUNDLE-METADATA/com.android.tools.build.gradle"} {
		entry, _ := d.archive.Find(folder + name)
		if entry == nil {
			continue
		}
		// Android never reads the entry, so a damaged one only says nothing.
		text, _ := d.archive.Read(entry, maxSize)
		_, version, _ := strings.Cut(string(text), "androidGradlePluginVersion=")
		version, _, _ = strings.Cut(version, ".")
		major, err := strconv.Atoi(version)
		return major, err == nil
	}
	return 0, false
}

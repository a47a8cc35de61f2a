package android

import (
	"fmt"
	"slices"
	"strings"
)

// InstallerVersionEntry is where an APK states its version of profileinstaller.
const InstallerVersionEntry = "META-INF/androidx.profileinstaller_profileinstaller.version"

// InstallerLastAPI returns the last API level on which a version of the
// profileinstaller library installs a profile. It is 0 if there is no last, and
// for text that is no version, which some builds of the library hold.
func InstallerLastAPI(version string) int {
	v := make([]int, 3)
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &v[0], &v[1], &v[2]); err != nil {
		return 0
	}
	// Both 1.2.0 and 1.4.0 gained their new levels in the second alpha.
	before := func(other ...int) bool {
		return slices.Compare(v, other) < 0 || slices.Equal(v, other) && strings.Contains(version, "-alpha01")
	}
	switch {
	case before(1, 2, 0):
		return 30
	case before(1, 2, 1):
		return 31
	case before(1, 3, 1):
		return 33
	case before(1, 4, 0):
		return 34
	}
	return 0
}

// InstallerTakesCaches reports whether profileinstaller copes, on a release,
// with a shipped profile that has inline caches.
func (r Release) InstallerTakesCaches() bool { return r.API < 27 || r.API > 30 }

package differential

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/artprof/artprof/libprofile/dex"
)

// round is one command and its input files, drawn from one seed.
type round struct {
	*rand.Rand
	t       *testing.T
	release release
	apk     *inventory

	location dex.Location // where the APK is said to be installed
	files    map[string][]byte
	args     []string
	opened   []string // the files behind descriptors 3, 4 and so on
	// unordered frees the order of entries and extra descriptors in the output.
	unordered bool
}

func (r *round) android11() bool { return !r.release.app.HasSections() }

// chance is true for the given percentage of calls.
func (r *round) chance(percent int) bool { return r.IntN(100) < percent }

// between draws from low to high, both included.
func (r *round) between(low, high int) int { return low + r.IntN(high-low+1) }

func pick[T any](r *round, choices ...T) T { return choices[r.IntN(len(choices))] }

func (r *round) flag(format string, args ...any) {
	r.args = append(r.args, "--"+fmt.Sprintf(format, args...))
}

// fileFlag names a file by its path, or by a descriptor in the flag's -fd form.
func (r *round) fileFlag(flag, name string, byDescriptor bool) {
	if byDescriptor {
		r.flag("%s-fd=%d", flag, r.open(name))
	} else {
		r.flag("%s=%s", flag, name)
	}
}

// open returns the descriptor under which both tools will inherit a file.
func (r *round) open(name string) int {
	r.opened = append(r.opened, name)
	return 2 + len(r.opened)
}

// install chooses the APK's location. Profiles drawn afterwards use its keys.
func (r *round) install() {
	r.location = pick[dex.Location](r, "base.apk", "base.apk", "/data/app/x/base.apk", "/system/framework/core.jar")
}

func (r *round) apkFlags() {
	r.fileFlag("apk", r.apk.path, r.chance(30))
	r.flag("dex-location=%s", r.location)
}

// outputReference adds a reference profile that is only written.
func (r *round) outputReference(byDescriptor bool) {
	// Android 11's key update creates no file.
	if byDescriptor || r.android11() || r.chance(50) {
		r.files["out"] = nil
	}
	r.fileFlag("reference-profile-file", "out", byDescriptor)
}

// Package version tells which build of artprof is running.
package version

import "runtime/debug"

// release is set by scripts/release, through the linker's -X flag.
var release string

// String returns the version for --version: the one stamped on a release,
// else the one that the go command recorded, else "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		if v := info.Main.Version; v != "" && v != "(devel)" {
			return v
		}
	}
	return "devel"
}

package codec

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/profile"
)

// Version is a profile format, as the three digits in its header.
type Version string

// The formats. App and boot profiles of one age differ in little but their flags.
const (
	V001 Version = "001" // Android 7
	V005 Version = "005" // Android 8.0
	V009 Version = "009" // Android 8.1
	V010 Version = "010" // Android 9 to 11, and what apps ship
	V012 Version = "012" // Android 11, boot
	V015 Version = "015" // Android 12 and later
	V016 Version = "016" // Android 12 and later, boot

	// NoVersion is that of a zero-byte file, which ART takes as an empty profile
	// of whichever version it wants.
	NoVersion Version = ""
)

// Versions returns every format, oldest first.
func Versions() []Version { return []Version{V001, V005, V009, V010, V012, V015, V016} }

func (v Version) check() error {
	if !slices.Contains(Versions(), v) {
		return fmt.Errorf("%q is not a known profile format (they are %s)", string(v), Versions())
	}
	return nil
}

// IsBoot reports whether v is a format for boot image profiles.
func (v Version) IsBoot() bool { return v == V012 || v == V016 }

// HasSections reports whether v is 015 or 016. Those store each DEX file's type
// count and extra descriptors, and a cached type cannot lie in another entry.
func (v Version) HasSections() bool { return v == V015 || v == V016 }

// HasFlags is false for 001 and 005, in which every method is hot and the DEX
// file's method count is unknown.
func (v Version) HasFlags() bool { return v != V001 && v != V005 }

// Flags returns the method flags that may be encoded in v.
func (v Version) Flags() profile.Flags {
	if v.IsBoot() {
		return profile.AllFlags
	}
	return profile.AppFlags
}

// ART's limits on the uncompressed size of a profile, in bytes.
const (
	AppLimitAndroid10 = 1_000_000  // Android 8.1 to 10
	AppLimitAndroid11 = 1_500_000  // from Android 11
	AppLimitCurrent   = 15_000_000 // ART since August 2024
	BootLimit         = 100_000_000
)

// SizeLimit returns the limit of the latest ART that reads v. Formats 001 and
// 005 have none of their own, and get the largest app limit.
func (v Version) SizeLimit() int {
	switch v {
	case V009:
		return AppLimitAndroid10
	case V010:
		return AppLimitAndroid11
	}
	return v.readLimit()
}

// readLimit is more generous than SizeLimit, because an app's 010 profile is
// converted before a recent device sees it.
func (v Version) readLimit() int {
	if v.IsBoot() {
		return BootLimit
	}
	return AppLimitCurrent
}

// WarnSize returns the size above which current ART warns that v is too large.
func (v Version) WarnSize() int {
	if v.IsBoot() {
		return 25_000_000
	}
	return 5_000_000
}

// SizeError is a profile that is larger than a limit when uncompressed.
type SizeError struct{ Size, Limit int64 }

func (e *SizeError) Error() string {
	return fmt.Sprintf("the profile is %d bytes uncompressed, more than the limit of %d", e.Size, e.Limit)
}

// keyLimit returns the length of the longest key that ART reads in v.
func (v Version) keyLimit() int {
	if v.HasSections() {
		return 1024
	}
	return 4096
}

// KeySeparator returns what stands between an APK's name and a DEX file's in
// the keys of v.
func (v Version) KeySeparator() string {
	if v == V001 || v == V005 {
		return ":"
	}
	return "!"
}

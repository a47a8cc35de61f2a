// Package android holds the facts about Android's versions that bear on
// profiles: which format each reads and how large, by which routes a profile
// reaches it, what its compiler then compiles, and which classes are its own.
package android

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/codec"
)

// API levels at which something begins.
const (
	MinAPI     = 24 // profiles
	FirstDMAPI = 28 // installing a .dm archive
	// FirstModuleAPI is the first level whose ART is updated apart from the system.
	FirstModuleAPI = 31
	// FirstStrictAPI is the first to refuse a whole profile for one entry that does not fit.
	FirstStrictAPI = 34
	// FirstEmbeddedAPI is the first to read assets/art-profile/baseline.prof at install.
	FirstEmbeddedAPI = 35
	// FirstMemberKeyAPI is the first to key the members of a DEX container by number.
	FirstMemberKeyAPI = 37
	// LatestAPI is the last level that this package knows by name.
	LatestAPI = 37
)

// Release is what one Android version requires of an app's profile.
type Release struct {
	API     int
	Version codec.Version
	// SizeLimit is in uncompressed bytes, and holds even if ART was never updated.
	SizeLimit int
}

// releases holds each API level at which something changed. ART raised its
// limit in August 2024, so API 36 is the first to have that without an update.
// API 37 has the same format and limit, and adds a section that others skip.
var releases = []Release{
	{MinAPI, codec.V001, codec.AppLimitCurrent},
	{26, codec.V005, codec.AppLimitCurrent},
	{27, codec.V009, codec.AppLimitAndroid10},
	{28, codec.V010, codec.AppLimitAndroid10},
	{30, codec.V010, codec.AppLimitAndroid11},
	{31, codec.V015, codec.AppLimitAndroid11},
	{36, codec.V015, codec.AppLimitCurrent},
}

// ForAPI returns the release with an API level. Levels to come are taken to be
// like the latest.
func ForAPI(api int) (Release, error) {
	for _, r := range slices.Backward(releases) {
		if api >= r.API {
			r.API = api
			return r, nil
		}
	}
	return Release{}, fmt.Errorf("API level %d has no profiles; they start with level %d (Android 7.0)", api, MinAPI)
}

// Since returns the releases that have profiles, from an API level to the latest.
func Since(api int) []Release {
	var all []Release
	first := max(api, MinAPI)
	for api := first; api <= max(first, LatestAPI); api++ {
		release, _ := ForAPI(api) // none is below the minimum
		all = append(all, release)
	}
	return all
}

// UpdatedSizeLimit is the release's limit once its ART module is up to date.
func (r Release) UpdatedSizeLimit() int {
	if r.API >= FirstModuleAPI {
		return codec.AppLimitCurrent
	}
	return r.SizeLimit
}

// BootVersion returns the release's format for boot image profiles, which is
// the app format before Android 11.
func (r Release) BootVersion() codec.Version {
	switch {
	case r.Version == codec.V015:
		return codec.V016
	case r.API == 30:
		return codec.V012
	}
	return r.Version
}

// String returns, for example, "Android 12 (API 31)".
func (r Release) String() string { return Span(r.API, r.API) }

func name(api int) string {
	names := [LatestAPI - MinAPI + 1]string{"7.0", "7.1", "8.0", "8.1", "9", "10", "11", "12", "12L", "13", "14", "15", "16", "17"}
	if api < MinAPI || api > LatestAPI {
		return ""
	}
	return names[api-MinAPI]
}

// Span spells a range of API levels, as in "Android 9 to 11 (API 28 to 30)".
// A last of 0 leaves the range open.
func Span(first, last int) string {
	switch {
	case last == 0 && name(first) == "":
		return fmt.Sprintf("API %d+", first)
	case last == 0:
		return fmt.Sprintf("Android %s and later (API %d+)", name(first), first)
	case last == first && name(first) == "":
		return fmt.Sprintf("API %d", first)
	case last == first:
		return fmt.Sprintf("Android %s (API %d)", name(first), first)
	case name(first) == "" || name(last) == "":
		return fmt.Sprintf("API %d to %d", first, last)
	}
	return fmt.Sprintf("Android %s to %s (API %d to %d)", name(first), name(last), first, last)
}

// APIs returns the API levels whose ART reads v. last is 0 if the latest does,
// and both are 0 for [codec.NoVersion].
func APIs(v codec.Version) (first, last int) {
	for _, r := range releases {
		if reads := r.Version == v || r.BootVersion() == v; reads && first == 0 {
			first = r.API
		} else if !reads && first != 0 {
			return first, r.API - 1
		}
	}
	return first, 0
}

// Readers spells [APIs], as in "Android 9 to 11 (API 28 to 30)".
func Readers(v codec.Version) string {
	first, last := APIs(v)
	if first == 0 {
		return "any Android version"
	}
	return Span(first, last)
}

package codec

import (
	"fmt"
	"slices"
)

// MinAPI is the first API level that has profiles, and LatestAPI the last that
// this package knows by name.
const (
	MinAPI    = 24
	LatestAPI = 36
)

// FirstDMAPI is the first API level that installs a .dm archive.
const FirstDMAPI = 28

// Release is what one Android version requires of an app's profile.
type Release struct {
	API       int
	Version   Version
	SizeLimit int // uncompressed
}

// releases holds each API level at which something changed. ART raised its
// limit in August 2024, so API 36 is the first to have that without an update.
var releases = []Release{
	{MinAPI, V001, AppLimitCurrent},
	{26, V005, AppLimitCurrent},
	{27, V009, AppLimitAndroid10},
	{28, V010, AppLimitAndroid10},
	{30, V010, AppLimitAndroid11},
	{31, V015, AppLimitAndroid11},
	{36, V015, AppLimitCurrent},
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

// BootVersion returns the release's format for boot image profiles, which is
// the app format before Android 11.
func (r Release) BootVersion() Version {
	switch {
	case r.Version == V015:
		return V016
	case r.API == 30:
		return V012
	}
	return r.Version
}

// String returns, for example, "Android 12 (API 31)".
func (r Release) String() string {
	if name := androidName(r.API); name != "" {
		return fmt.Sprintf("Android %s (API %d)", name, r.API)
	}
	return fmt.Sprintf("API %d", r.API)
}

func androidName(api int) string {
	names := [LatestAPI - MinAPI + 1]string{"7.0", "7.1", "8.0", "8.1", "9", "10", "11", "12", "12L", "13", "14", "15", "16"}
	if api < MinAPI || api > LatestAPI {
		return ""
	}
	return names[api-MinAPI]
}

// APIs returns the API levels whose ART reads v. last is 0 if the latest does,
// and both are 0 for [NoVersion].
func (v Version) APIs() (first, last int) {
	for _, r := range releases {
		if reads := r.Version == v || r.BootVersion() == v; reads && first == 0 {
			first = r.API
		} else if !reads && first != 0 {
			return first, r.API - 1
		}
	}
	return first, 0
}

// Androids spells [Version.APIs], as in "Android 9 to 11 (API 28 to 30)".
func (v Version) Androids() string {
	switch first, last := v.APIs(); last {
	case first:
		if first == 0 {
			return "any Android version"
		}
		return Release{API: first}.String()
	case 0:
		return fmt.Sprintf("Android %s and later (API %d+)", androidName(first), first)
	default:
		return fmt.Sprintf("Android %s to %s (API %d to %d)", androidName(first), androidName(last), first, last)
	}
}

// KeySeparator returns what stands between an APK's name and a DEX file's in
// the keys of v.
func (v Version) KeySeparator() string {
	if v == V001 || v == V005 {
		return ":"
	}
	return "!"
}

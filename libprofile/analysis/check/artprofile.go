package check

import (
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
)

// checkARTProfile checks the profile that ART reads by itself, in its own format.
func (c *checker) checkARTProfile(blob *input.Blob) {
	way := &source{via: ViaARTProfile}
	c.artProfile = way
	way.refuse(before(android.FirstEmbeddedAPI), ARTProfileUnread, "art-profile needs API %d", android.FirstEmbeddedAPI)
	s := c.decode(way, blob)
	if s == nil {
		return
	}
	if s.Version != codec.V015 {
		c.fail(WrongFormat, fix{"Write it for API 35.", Convert}, "%s is in format %s, but ART reads it without converting, and needs %s.", s.Name, s.Version, codec.V015)
		way.refuse(always, WrongFormat, "the profile is in format %s", s.Version)
	}
	c.size(way, s, c.releasesWhere(way.worksOn))
	pairs := c.file.App.Pair(s.Profile)
	c.fitWhole(way, s, pairs)
	if at := slices.IndexFunc(pairs, func(pair app.Pair) bool { return pair.Fit == app.Exact && pair.Dex.Module != "" }); at >= 0 {
		c.fail(NoSuchDex, fix{"Make it for the base module alone.", Compile}, "%s has an entry for code in %s. %s", s.Name, pairs[at].Dex.Module, refusesWhole)
		way.refuse(always, NoSuchDex, "the profile is for several APKs")
	}
}

// artProfileAlone reports the releases that get no profile, as they do not read the app's only one.
func (c *checker) artProfileAlone() {
	for _, d := range []struct {
		on     func(android.Release) bool
		remedy fix
		why    string
	}{
		{before(android.FirstEmbeddedAPI), fix{"Ship it in assets/dexopt as well, with androidx.profileinstaller.", Embed}, "ART reads it only from API 35"},
		{from(android.FirstEmbeddedAPI), byHand("Take config.pb out of the .dm."), "the .dm's config.pb switches it off"},
	} {
		unread := c.releasesWhere(func(r android.Release) bool {
			refusal := c.artProfile.refusalOn(r)
			return d.on(r) && !c.dm.worksOn(r) && (refusal != nil && refusal.code == ARTProfileUnread || c.dmBarsARTProfile)
		})
		if len(unread) > 0 {
			c.fail(ARTProfileUnread, d.remedy, "%s is the only profile, and does nothing on %s: %s.",
				input.ARTProfileEntry, android.Span(unread[0].API, unread[len(unread)-1].API), d.why)
		}
	}
}

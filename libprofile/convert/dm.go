package convert

import (
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
)

// FitDM drops the entries of p that a .dm for a's main APK must not have, and
// returns them: those that fit no DEX file, and those of other splits. Current
// ART refuses the whole .dm for one such entry.
func FitDM(p *profile.Profile, a *app.App) (dropped []app.Pair) {
	keep := map[*profile.Entry]bool{}
	for _, pair := range a.Pair(p) {
		if keep[pair.Entry] = pair.Fit == app.Exact && pair.Dex.Module == ""; !keep[pair.Entry] {
			dropped = append(dropped, pair)
		}
	}
	p.Filter(func(e *profile.Entry) bool { return keep[e] })
	return dropped
}

// WrapDM returns a .dm archive that holds encoded, which is p. It has a .profm
// too if facts allow, as profgen's does; ART does not need one.
func WrapDM(encoded []byte, p *profile.Profile, facts Facts) ([]byte, error) {
	var encodedMeta []byte
	if meta, err := Meta(p, facts); err == nil {
		if encodedMeta, err = meta.Encode(); err != nil {
			return nil, err
		}
	}
	return app.EncodeDM(encoded, encodedMeta)
}

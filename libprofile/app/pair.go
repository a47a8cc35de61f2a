package app

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/profile"
)

// Fit is how a profile's entry relates to an app.
type Fit uint8

// The kinds of fit.
const (
	// Missing means that no DEX file has the entry's checksum or its name.
	Missing Fit = iota
	// Stale means that the DEX file of that name comes from another build, so
	// the entry's indexes mean nothing in it.
	Stale
	// Exact means that checksum and counts agree, though the key may not.
	Exact
)

func (f Fit) String() string { return [...]string{"missing", "stale", "match"}[f] }

// Pair is an entry of a profile, and the DEX file that it is for.
type Pair struct {
	Entry *profile.Entry
	Dex   *Dex // nil if Fit is Missing
	Fit   Fit
}

// Renamed reports whether the entry fits a DEX file other than the one that its
// key names. It then works in a .dm, but not through profileinstaller.
func (p Pair) Renamed() bool {
	if p.Fit != Exact {
		return false
	}
	_, name, _ := p.Entry.Key.Parts()
	_, installed, _ := p.Dex.Key.Parts()
	return name != p.Dex.Name && name != installed
}

// Misfit says, for messages, why the entry is stale or missing.
func (p Pair) Misfit() string {
	if p.Fit == Stale {
		return fmt.Sprintf("entry %.80q is for another build (%s, where the app's %s has %s)",
			p.Entry.Key, p.Entry.Fingerprint(), p.Dex.Name, p.Dex.Fingerprint())
	}
	return fmt.Sprintf("entry %.80q (%s) fits none of the app's dex files", p.Entry.Key, p.Entry.Fingerprint())
}

// Pair finds the DEX file for each entry of p, in order: by checksum and
// counts, as ART does when it installs a .dm, and failing that by key. It needs
// no location. In a nil app every entry is missing.
func (a *App) Pair(p *profile.Profile) []Pair {
	pairs := make([]Pair, len(p.Entries()))
	var index dexIndex
	if a != nil {
		index = indexDex(a.Dex)
	}
	claimed := map[*Dex]bool{}
	apks := map[string]bool{}
	for i, e := range p.Entries() {
		pairs[i].Entry = e
		if d := index.exact(e); d != nil {
			pairs[i].Dex, pairs[i].Fit, claimed[d] = d, Exact, true
		}
		apk, _, _ := e.Key.Parts()
		apks[apk] = true
	}
	for i, e := range p.Entries() {
		if pairs[i].Fit == Exact {
			continue
		}
		apk, name, _ := e.Key.Parts()
		d := index.byKey[profile.JoinKey(apk, name, "!")]
		// Where the keys name several files, any of them has a classes.dex.
		if d == nil && (apk == "" || apk == BaseAPK || len(apks) == 1) {
			d = index.byName[name]
		}
		if d != nil && !claimed[d] {
			pairs[i].Dex, pairs[i].Fit = d, Stale
		}
	}
	return pairs
}

type dexIndex struct {
	byChecksum map[uint32][]*Dex
	byKey      map[profile.Key]*Dex
	byName     map[string]*Dex
	members    map[uint32][]*Dex // of containers, by [Dex.MemberID]
}

func indexDex(dexes []*Dex) dexIndex {
	index := dexIndex{map[uint32][]*Dex{}, map[profile.Key]*Dex{}, map[string]*Dex{}, map[uint32][]*Dex{}}
	for _, d := range dexes {
		index.byKey[d.Key], index.byName[d.Name] = d, d
		index.byChecksum[d.Checksum] = append(index.byChecksum[d.Checksum], d)
		if d.contained {
			sum := d.MemberID().Checksum
			index.members[sum] = append(index.members[sum], d)
		}
		// A file that cannot be read fails again, with its error, when it is loaded.
		if shipped, err := d.ShippedID(); err == nil && shipped.Checksum != d.Checksum {
			index.byChecksum[shipped.Checksum] = append(index.byChecksum[shipped.Checksum], d)
		}
	}
	return index
}

// exact returns the file that e was made for. Of identical files, it prefers
// the one that e names.
func (index dexIndex) exact(e *profile.Entry) (found *Dex) {
	if members := index.members[e.Checksum]; len(members) > 0 && e.Key.IsMember() {
		if at := slices.IndexFunc(members, func(d *Dex) bool { return d.IsMember(e) }); at >= 0 {
			return members[at]
		}
		return nil
	}
	_, name, _ := e.Key.Parts()
	for _, d := range index.byChecksum[e.Checksum] {
		id := d.DexID
		if id.Checksum = e.Checksum; e.SameDex(id) && (found == nil || d.Name == name) {
			found = d
		}
	}
	return found
}

package aosp

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
)

func (c *command) copyAndUpdateKeys() error {
	switch {
	case len(c.profiles) != 1:
		return usagef("--copy-and-update-profile-key needs exactly one --profile-file")
	case !c.reference.given():
		return usagef("--copy-and-update-profile-key needs --reference-profile-file, for the output")
	case len(c.apks) == 0:
		return usagef("--copy-and-update-profile-key needs --apk")
	}
	notLoaded, collision, notSaved := exitKeysNotLoaded, exitKeyCollision, exitKeysNotSaved
	if c.android11 {
		notLoaded, collision, notSaved = exitKeysNotLoaded11, exitKeyCollision11, exitKeysNotSaved11
	}

	in, err := c.profiles[0].claim()
	if err != nil {
		return withCode(notLoaded, err)
	}
	p := new(profile.Profile)
	read, err := c.readProfile(in, new(app.ProfileReader), p)
	if in.release(); err != nil {
		return withCode(notLoaded, err)
	}
	c.warnOfUnknown(c.profiles[0], read)
	dexes, err := c.openAPKs()
	if err != nil {
		return withCode(notLoaded, err)
	}

	complete := false
	switch {
	case c.android11:
		complete, err = true, c.rekeyInTurn(p, dexes)
	case p.HasData():
		complete, err = c.rekey(p, dexes)
	default:
		c.warnf("%s is empty, and is copied as it is", c.profiles[0])
	}
	if err != nil {
		return withCode(collision, fmt.Errorf("%s: %w", c.profiles[0], err))
	}

	if out, err := c.reference.claim(); err == nil {
		defer out.release()
	} else if c.android11 || !errors.Is(err, fs.ErrNotExist) {
		return withCode(notSaved, err)
	}
	if err := c.save(c.reference, p, cmp.Or(read.Version, c.version(false))); err != nil {
		return withCode(notSaved, err)
	}
	if !complete {
		return result(exitKeysUnmatched)
	}
	return nil
}

// rekey gives each entry the key of the DEX file with its content, and reports
// whether all have one.
func (c *command) rekey(p *profile.Profile, dexes []*app.Dex) (complete bool, err error) {
	complete = true
	newKeys := map[*profile.Entry]profile.Key{}
	oldBases := map[profile.Key]profile.Key{} // by new base key
	for _, e := range p.Entries() {
		oldBase, annotation := e.Key.Split()
		newBase := oldBase
		if d := c.dexFor(e, dexes); d == nil {
			complete = false
		} else if e.Key.IsMember() && d.InContainer() {
			newBase = d.MemberID().Key // which goes with the entry's checksum
		} else if newBase = d.Key; newBase == e.Key {
			oldBase, annotation = newBase, "" // the colon is part of the file's name
		}
		if other, taken := oldBases[newBase]; taken && other != oldBase {
			return false, fmt.Errorf("entries %q and %q would both get the key %q", other, oldBase, newBase)
		}
		oldBases[newBase], newKeys[e] = oldBase, newBase.Annotated(annotation)
	}
	return complete, p.Rekey(func(e *profile.Entry) profile.Key { return newKeys[e] })
}

// rekeyInTurn is Android 11's way. It goes from one DEX file to the next, so a
// key must be free when its turn comes, and the last of two equal files wins.
func (c *command) rekeyInTurn(p *profile.Profile, dexes []*app.Dex) error {
	keys, inUse := map[*profile.Entry]profile.Key{}, map[profile.Key]bool{}
	for _, e := range p.Entries() {
		c.dexFor(e, dexes) // for its warning
		keys[e], inUse[e.Key] = e.Key, true
	}
	for _, d := range dexes {
		for _, e := range p.Entries() {
			if _, named := keys[e].Names(d.Key); named || !d.SameDex(e.DexID) {
				continue
			}
			_, annotation := e.Key.Split()
			key := d.Key.Annotated(annotation)
			if inUse[key] {
				return fmt.Errorf("entry %q cannot get the key %q, which another entry has", e.Key, key)
			}
			delete(inUse, keys[e])
			keys[e], inUse[key] = key, true
		}
	}
	return p.Rekey(func(e *profile.Entry) profile.Key { return keys[e] })
}

// dexFor returns the first DEX file with an entry's content. If there is none,
// it warns and returns nil.
func (c *command) dexFor(e *profile.Entry, dexes []*app.Dex) *app.Dex {
	fits := func(d *app.Dex) bool {
		// Members that share a checksum are told apart by their numbers.
		if d.InContainer() && (c.android17 || e.Key.IsMember()) {
			return d.IsMember(e)
		}
		return d.SameDex(e.DexID)
	}
	if i := slices.IndexFunc(dexes, fits); i >= 0 {
		return dexes[i]
	}
	c.warnf("entry %q (%s) matches no dex file, and keeps its key", e.Key, e.Fingerprint())
	return nil
}

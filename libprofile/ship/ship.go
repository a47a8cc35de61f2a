// Package ship makes a profile into the file that a target takes: its format,
// keys and size limit, a .dm around it, and the list of what that loses. Package
// repack puts such a file into an app.
package ship

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/profile"
)

// File is a profile or a .dm, ready to be written.
type File struct {
	Data    []byte
	Format  codec.Version
	Profile *profile.Profile // what Data holds
	Size    int64            // of the profile uncompressed, which is what Android limits
	Losses  []convert.Loss   // never nil
	// Misfits are the entries that fit none of the app's DEX files and are in Data
	// all the same. Android ignores them.
	Misfits []app.Pair
	// LeftOut are the entries that a .dm must not have: misfits, and those of other
	// splits. Current ART refuses the whole .dm for one such entry.
	LeftOut []app.Pair
	// NoMeta says why a .dm has no .profm, which Android does not need.
	NoMeta error
}

// NotForAppError is a profile of which Android would use nothing with the app.
type NotForAppError struct {
	App   string
	First app.Pair // the first entry. If it fits, it is for another split than the .dm's.
}

func (e *NotForAppError) Error() string {
	if e.First.Fit == app.Exact {
		return fmt.Sprintf("nothing is left for a .dm of this APK of %s: entry %.80q is for another of its APKs", e.App, e.First.Entry.Key)
	}
	return fmt.Sprintf("the profile is not for %s, so Android would ignore it: %s", e.App, e.First.Misfit())
}

// Encode returns p as the file that t describes, and leaves p unchanged.
//
// Beside the errors of [Target.Check] it returns a [*NotForAppError], a
// [*codec.SizeError], and what [convert.To] does for a fact that is missing.
func Encode(p *profile.Profile, t Target) (*File, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	v, limit, _ := t.version()
	f, facts := &File{Format: v, Profile: p.Clone()}, convert.Facts{App: t.App, Meta: t.Meta}
	err := f.fit(t)
	if err != nil {
		return nil, err
	}
	if f.Losses, err = convert.To(f.Profile, v, facts); err != nil {
		return nil, err
	}
	if t.Sorted {
		convert.SortByKey(f.Profile)
	}
	if t.InstalledAs != "" {
		if err := convert.Install(f.Profile, v, t.apkName(), t.App); err != nil {
			return nil, err
		}
	}
	if err := keyMembers(f.Profile, t); err != nil {
		return nil, err
	}
	sections, lost := t.Extras.sectionsFor(f)
	f.Losses = append(append(f.Losses, lost...), t.Extras.lostEntries(t.DM)...)
	encoder := codec.Encoder{Version: v, SizeLimit: limit, Unknown: sections, EmptyRecords: !v.IsBoot() && !t.AsRecorded}
	if f.Data, err = encoder.Encode(f.Profile); err != nil {
		return nil, err
	}
	info, err := codec.Inspect(f.Data)
	if f.Size = info.Size; err != nil {
		return nil, err
	}
	if t.DM {
		if f.Data, err = wrapDM(f, facts, t.Extras); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// fit sorts out the entries that are not for the target's APK.
func (f *File) fit(t Target) error {
	if t.App == nil {
		return nil
	}
	pairs, strict := t.App.Pair(f.Profile), (t.DM || t.OneAPK) && !t.Unchecked
	usable := func(pair app.Pair) bool { return pair.Fit == app.Exact && (!strict || pair.Dex.Module == t.Split) }
	unusable := slices.DeleteFunc(slices.Clone(pairs), usable)
	if len(unusable) == 0 {
		return nil
	}
	left := len(pairs) > len(unusable)
	if strict {
		f.LeftOut = unusable
		keep := map[*profile.Entry]bool{}
		for _, pair := range pairs {
			keep[pair.Entry] = usable(pair)
		}
		f.Profile.Filter(func(e *profile.Entry) bool { return keep[e] })
		f.Profile = f.Profile.Clone() // the old one would reuse the entries in LeftOut
		left = f.Profile.HasData()
	} else {
		f.Misfits = unusable
	}
	if !left && !t.Unchecked {
		return &NotForAppError{t.App.Name, unusable[0]}
	}
	return nil
}

// keyMembers gives the members of DEX containers the keys and checksums that the
// target's API level knows them by. Without one, they stay as they are.
func keyMembers(p *profile.Profile, t Target) error {
	if t.API == 0 || t.App == nil {
		return nil
	}
	pairs := t.App.Pair(p)
	return p.Rekey(func(e *profile.Entry) profile.Key {
		d := pairs[e.Position()].Dex
		if pairs[e.Position()].Fit != app.Exact || !d.InContainer() || e.Key.IsMember() == (t.API >= android.FirstMemberKeyAPI) {
			return e.Key
		}
		apk, _, annotation := e.Key.Parts()
		_, name, _ := d.Key.Parts()
		if e.Key.IsMember() {
			e.Checksum = d.Checksum
			return profile.JoinKey(apk, name, "!").Annotated(annotation)
		}
		// Even in a .dm the key cannot be bare, as ART reads the member's number from it.
		e.Checksum = d.MemberID().Checksum
		return profile.MemberKey(cmp.Or(apk, app.BaseAPK), name).Annotated(annotation)
	})
}

// Meta returns the .profm that an app ships beside f.
func (f *File) Meta() ([]byte, error) { return codec.MetaOf(f.Profile).Encode() }

// Size returns how many bytes p has in format v before compression, which is
// what Android limits. p must be one that v can hold, as after [convert.To].
func Size(p *profile.Profile, v codec.Version) (int64, error) {
	return codec.Encoder{Version: v, EmptyRecords: !v.IsBoot()}.Size(p)
}

package aggregate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/profile"
)

// A Mix merges profiles of any formats and any styles of key. Its memory does
// not grow with their number, and its result does not depend on their order.
//
// Formats name classes and receiver types in different ways, so the inputs of
// each are merged apart, and converted once at the end.
type Mix struct {
	app      *app.App
	minShare Share
	merged   profile.Profile // under tagged keys

	mu      sync.Mutex
	formats map[codec.Version]int
	twins   twins
	seen    map[profile.Key]*sightings // by tagged key; empty without a share
	firsts  map[profile.DexID]origin
	added   int
}

// origin is the first input that has an entry.
type origin struct {
	number int
	name   string
}

// NewMix returns an empty mix, which will keep what at least minShare of its
// inputs saw. a may be nil; if not, it is the app that every input must be for.
func NewMix(a *app.App, minShare Share) *Mix {
	return &Mix{app: a, minShare: minShare, formats: map[codec.Version]int{}, twins: twins{},
		seen: map[profile.Key]*sightings{}, firsts: map[profile.DexID]origin{}}
}

const tagSize = len(codec.V015)

func untagged(id profile.DexID) profile.DexID {
	id.Key = id.Key[tagSize:]
	return id
}

// BuildsError reports inputs that were recorded on different builds of an app.
type BuildsError struct {
	Inputs [2]string
	IDs    [2]profile.DexID
}

func (e *BuildsError) Error() string {
	return fmt.Sprintf("%s and %s are for different builds: %.80q has %s in the first, and %.80q has %s in the second",
		e.Inputs[0], e.Inputs[1], e.IDs[0].Key, e.IDs[0].Fingerprint(), e.IDs[1].Key, e.IDs[1].Fingerprint())
}

// Add merges the inputs with the given names, on all cores. It may be called
// again with more.
//
// load is a [Loader] that also returns the input's format, or
// [codec.NoVersion] to pass over it. An error from it, or from an input that does
// not fit the app, goes to reject, which returns nil to pass over that input.
// Both are called from several goroutines. After an error the mix is unusable.
func (m *Mix) Add(names []string, load func(i int, reader *app.ProfileReader, into *profile.Profile) (codec.Version, error), reject func(i int, err error) error) error {
	batch, err := Merge(len(names), func(i int, reader *app.ProfileReader, p *profile.Profile) error {
		v, err := load(i, reader, p)
		if err == nil && v != codec.NoVersion {
			if err = m.admit(p, v, origin{m.added + i, names[i]}); err == nil {
				return nil
			}
			err = fmt.Errorf("%s: %w", names[i], err)
		}
		if p.Reset(); err != nil {
			return reject(i, err)
		}
		return nil
	})
	m.added += len(names)
	// The batch holds only inputs before any that failed, so its error comes first.
	if earlier := m.merged.Merge(batch); earlier != nil {
		err = earlier
	} else if _, betweenInputs := errors.AsType[*MergeError](err); !betweenInputs {
		return err
	}
	if conflict, ok := errors.AsType[*profile.ConflictError](err); ok {
		return m.explain(untagged(conflict.Have), untagged(conflict.Got))
	}
	return err
}

// admit checks an input, counts it, and tags its keys with its format.
func (m *Mix) admit(p *profile.Profile, v codec.Version, from origin) error {
	if err := m.fit(p, v); err != nil {
		return err
	}
	own := findTwins(p)
	if own != nil {
		// A file under two styles of key must count once.
		var ids []profile.DexID
		for _, e := range p.Entries() {
			ids = append(ids, e.DexID)
		}
		settled, err := own.settle(ids, v.KeySeparator())
		if err != nil {
			return err
		}
		joined, err := regroup(p, func(e *profile.Entry) profile.DexID { return settled[own.slotOf(e.DexID)] })
		if err != nil {
			return err
		}
		*p = *joined
		own = findTwins(p)
	}
	if err := p.Rekey(func(e *profile.Entry) profile.Key { return profile.Key(v) + e.Key }); err != nil {
		return err
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	m.formats[v]++
	maps.Copy(m.twins, own)
	for _, e := range p.Entries() {
		if first, ok := m.firsts[e.DexID]; !ok || from.number < first.number {
			m.firsts[e.DexID] = from
		}
		if m.minShare > 0 {
			if m.seen[e.Key] == nil {
				m.seen[e.Key] = newSightings()
			}
			m.seen[e.Key].add(p, e)
		}
	}
	return nil
}

// fit refuses a profile of another build than the app's, and gives the others
// what the app knows. Entries for other files, such as shared libraries, stay.
func (m *Mix) fit(p *profile.Profile, v codec.Version) error {
	if m.app == nil {
		return nil
	}
	pairs, fitting := m.app.Pair(p), 0
	for _, pair := range pairs {
		switch pair.Fit {
		case app.Stale:
			return errors.New(pair.Misfit())
		case app.Exact:
			pair.Entry.NumTypes, pair.Entry.NumMethods = pair.Dex.NumTypes, pair.Dex.NumMethods
			fitting++
		}
	}
	if fitting == 0 && len(pairs) > 0 {
		return errors.New(pairs[0].Misfit())
	}
	if v != codec.V001 {
		return p.Validate()
	}
	// Its classes must be counted as those of the other formats are.
	_, err := convert.To(p, codec.V005, convert.Facts{App: m.app})
	for _, e := range p.Entries() {
		e.ClassDefs.Clear()
	}
	return err
}

// Formats returns how many inputs of each format were merged.
func (m *Mix) Formats() map[codec.Version]int { return m.formats }

// Format returns the newest format among the inputs, or its boot form if any
// input is a boot profile. Without inputs it is [codec.NoVersion].
func (m *Mix) Format() codec.Version {
	newest, boot := codec.NoVersion, false
	for v := range m.formats {
		newest, boot = max(newest, v), boot || v.IsBoot()
	}
	if boot && newest == codec.V015 {
		return codec.V016
	}
	return newest
}

// Mixed is the result of a [Mix].
type Mixed struct {
	Profile *profile.Profile
	Rare    Rare
	Losses  []convert.Loss // what the format cannot hold
}

// Result returns the merge, ready to be encoded in format v. Its entries are
// sorted by key. The error may be a [*BuildsError], or one of [convert.To].
func (m *Mix) Result(v codec.Version) (*Mixed, error) {
	var ids []profile.DexID
	for _, e := range m.merged.Entries() {
		ids = append(ids, untagged(e.DexID))
	}
	settled, err := m.twins.settle(ids, v.KeySeparator())
	if conflict, ok := errors.AsType[*profile.ConflictError](err); ok {
		return nil, m.explain(conflict.Have, conflict.Got)
	}
	result, all := new(Mixed), m.merged.Clone()
	if m.minShare > 0 {
		result.Rare = m.dropRare(all)
	}

	total, lost := new(profile.Profile), map[convert.LossKind]int{}
	for _, format := range slices.Sorted(maps.Keys(m.formats)) {
		part, err := regroup(all, func(e *profile.Entry) profile.DexID {
			if e.Key[:tagSize] != profile.Key(format) {
				return profile.DexID{}
			}
			return settled[m.twins.slotOf(untagged(e.DexID))]
		})
		if err != nil {
			return nil, err
		}
		losses, err := convert.To(part, v, convert.Facts{App: m.app})
		if err == nil {
			err = total.Merge(part)
		}
		if err != nil {
			return nil, fmt.Errorf("for the inputs in format %s, %w", format, err)
		}
		for _, loss := range losses {
			lost[loss.Kind] += loss.Count
		}
	}
	result.Losses = []convert.Loss{}
	for _, kind := range slices.Sorted(maps.Keys(lost)) {
		result.Losses = append(result.Losses, convert.Loss{Kind: kind, Count: lost[kind]})
	}
	result.Profile, err = regroup(total, func(e *profile.Entry) profile.DexID { return e.DexID })
	return result, err
}

// dropRare removes from all, a copy of the merge, what too few inputs saw.
func (m *Mix) dropRare(all *profile.Profile) (rare Rare) {
	inputs := 0
	for _, n := range m.formats {
		inputs += n
	}
	need, bySlot := m.minShare.Of(inputs), map[slot]*sightings{}
	for _, e := range all.Entries() {
		s := m.twins.slotOf(untagged(e.DexID))
		if bySlot[s] == nil {
			bySlot[s] = newSightings()
		}
		bySlot[s].join(m.seen[e.Key])
	}
	for _, e := range all.Entries() {
		bySlot[m.twins.slotOf(untagged(e.DexID))].dropRare(all, e, need)
	}
	for _, s := range bySlot {
		s.countRare(need, &rare)
	}
	return rare
}

// firstWith names the first input that has an entry, whose key is not tagged.
func (m *Mix) firstWith(id profile.DexID) string {
	first := origin{number: -1}
	for have, from := range m.firsts {
		if untagged(have).Key == id.Key && have.SameDex(id) && (first.number < 0 || from.number < first.number) {
			first = from
		}
	}
	return first.name
}

// explain names the inputs behind a conflict, whose keys are not tagged.
func (m *Mix) explain(have, got profile.DexID) error {
	return &BuildsError{[2]string{m.firstWith(have), m.firstWith(got)}, [2]profile.DexID{have, got}}
}

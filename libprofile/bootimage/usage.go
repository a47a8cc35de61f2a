package bootimage

import (
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/resolve"
)

// Usage counts how often many profiles use each class and method of some DEX
// files. Every matching entry of every profile is one use, by the package in its
// annotation. It keeps counts, and not the profiles.
type Usage struct {
	options Options
	dexes   []*app.Dex
	byDex   map[*app.Dex]*dexUsage
	extra   profile.Profile // numbers the classes that have no type id
}

type dexUsage struct {
	methods, classes, extraClasses tally
	flags                          []profile.Flags // by method
	receivers                      resolve.Receivers
}

// tally is the uses of some items, by index.
type tally struct {
	uses []uint32
	// lowest is the lowest limit of the special packages that use an item.
	lowest map[int]int
	// users is filled only if the lists are to name them.
	users map[int][]string
}

// NewUsage returns an empty count for the classes and methods of dexes.
func NewUsage(dexes []*app.Dex, options Options) *Usage {
	return &Usage{options: options, dexes: dexes, byDex: map[*app.Dex]*dexUsage{}}
}

// Add counts the entries of p that match a DEX file, and returns their number.
func (u *Usage) Add(p *profile.Profile) (matched int, err error) {
	bindings, err := resolve.Bind(p, u.dexes)
	if err != nil {
		return 0, err
	}
	for _, b := range bindings {
		if b.Dex == nil {
			continue
		}
		matched++
		if err := u.addEntry(p, b); err != nil {
			return matched, err
		}
	}
	return matched, nil
}

func (u *Usage) addEntry(p *profile.Profile, b resolve.Binding) error {
	d := u.byDex[b.Dex]
	if d == nil {
		d = &dexUsage{flags: make([]profile.Flags, b.Dex.NumMethods)}
		u.byDex[b.Dex] = d
	}
	var extra profile.Set[profile.DescriptorIndex]
	for i := range b.Entry.ExtraClasses.All() {
		own, err := u.extra.AddDescriptor(p.Descriptors()[i])
		if err != nil {
			return err
		}
		extra.Add(own)
	}
	count(&d.extraClasses, extra, b.Annotation, &u.options)
	count(&d.classes, b.Entry.Classes, b.Annotation, &u.options)
	count(&d.methods, b.Entry.Methods(profile.AllFlags), b.Annotation, &u.options)
	for flag := range profile.AppFlags.Each {
		for m := range b.Entry.With(flag).All() {
			d.flags[m] |= flag
		}
	}
	if !u.options.InlineCaches {
		return nil
	}
	return d.receivers.Add(b)
}

func count[I ~uint16](t *tally, items profile.Set[I], user string, options *Options) {
	if t.lowest == nil {
		t.lowest, t.users = map[int]int{}, map[int][]string{}
	}
	t.uses = append(t.uses, make([]uint32, max(items.End()-len(t.uses), 0))...)
	limit, special := options.SpecialPackages[user]
	for item := range items.All() {
		i := int(item)
		t.uses[i]++
		if special {
			if old, ok := t.lowest[i]; !ok || limit < old {
				t.lowest[i] = limit
			}
		}
		if options.AppendUses {
			t.users[i] = append(t.users[i], user)
		}
	}
}

// passes reports whether item i has at least percent of the most uses. The
// arithmetic is ART's, in float32, so that borderline items fall the same way.
func (t *tally) passes(i int, most uint32, percent int) bool {
	if t.uses[i] == 0 {
		return false
	}
	if special, ok := t.lowest[i]; ok {
		percent = min(percent, special)
	}
	return float32(t.uses[i])/float32(most) >= float32(percent)/100
}

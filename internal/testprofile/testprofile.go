// Package testprofile makes random profiles for tests.
package testprofile

import (
	"fmt"

	fuzz "github.com/google/gofuzz"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// The choices are few, so that profiles from different seeds overlap.
const (
	numDexes       = 4
	numTypes       = 9
	numDescriptors = 5
	numPCs         = 3
)

// plan is raw numbers from the fuzzer, which New folds into range.
type plan []struct {
	Dex     uint8
	Classes []uint8
	Methods []struct{ Index, Flags uint16 }
	Caches  []struct {
		Method, PC, Kind uint8
		Types            []struct{ Dex, Index uint8 }
	}
}

// New returns a profile that uses all that version v can hold, and nothing else.
// Any two of one version can be merged.
func New(seed int64, v codec.Version) *profile.Profile {
	var entries plan
	fuzz.NewWithSeed(seed).NilChance(0.1).NumElements(1, 6).Fuzz(&entries)
	b := builder{new(profile.Profile), v}
	for _, planned := range entries {
		e, methods := b.entry(planned.Dex)
		for _, class := range planned.Classes {
			if t := b.typeIn(e, class); v == codec.V001 {
				e.ClassDefs.Add(dex.ClassIndex(class))
			} else if extra, ok := t.Extra(); ok {
				e.ExtraClasses.Add(extra)
			} else {
				_, index := t.ID()
				e.Classes.Add(index)
			}
		}
		for _, m := range planned.Methods {
			flags := profile.Flags(m.Flags) & v.Flags()
			if !v.HasFlags() {
				flags = profile.Hot
			}
			e.AddMethod(dex.MethodIndex(int(m.Index)%methods), flags)
		}
		for _, site := range planned.Caches {
			c := profile.Cache{Method: dex.MethodIndex(site.Method % 2), PC: uint16(site.PC % numPCs)}
			for _, t := range site.Types[:len(site.Types)/2] {
				home := e
				if !v.HasSections() {
					home, _ = b.entry(t.Dex)
				}
				c.Add(b.typeIn(home, t.Index))
			}
			switch site.Kind % 12 {
			case 0:
				c.SetMegamorphic()
			case 1:
				c.SetMissingTypes()
			}
			if v != codec.V001 {
				e.AddCaches(c)
			}
		}
	}
	return b.Profile
}

type builder struct {
	*profile.Profile
	version codec.Version
}

// entry returns one of the few entries, and its number of methods. Those numbers
// put the bitmap's planes on and off byte and word boundaries.
func (b builder) entry(choice uint8) (*profile.Entry, int) {
	n := int(choice % numDexes)
	methods := [numDexes]int{3, 64, 131, 200}[n]
	id := profile.DexID{Key: profile.KeyOf(dex.Location("base.apk").Nth(n + 1)), Checksum: 0xc0de0000 + uint32(n),
		NumTypes: profile.Unknown, NumMethods: profile.Unknown}
	if b.version.HasFlags() {
		id.NumMethods = methods
	}
	if b.version.HasSections() {
		id.NumTypes = numTypes
	}
	e, _ := b.AddEntry(id) // a key always comes with the same counts
	return e, methods
}

func (b builder) typeIn(e *profile.Entry, choice uint8) profile.Type {
	if n := choice % (numTypes + numDescriptors); n >= numTypes && b.version.HasSections() {
		i, _ := b.AddDescriptor(fmt.Sprintf("[Lextra/T%d;", n)) // far below the limit
		return profile.ExtraType(i)
	}
	return e.Type(dex.TypeIndex(choice % numTypes))
}

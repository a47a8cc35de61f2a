// Package randomprofile makes profiles of random content, for testing the tools
// that read them.
package randomprofile

import (
	"fmt"
	"math/rand/v2"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Recipe makes profiles for tests. The same fields give the same profile on any
// machine.
type Recipe struct {
	Seed                        uint64
	MethodPercent, ClassPercent int // 0 to 100
}

// alternating makes every other method a start-up one, and all of them hot.
func alternating(i int) profile.Flags {
	if i%2 == 0 {
		return profile.Hot | profile.Startup
	}
	return profile.Hot | profile.PostStartup
}

// For returns a profile with an entry for each DEX file, which holds a random
// share of its class definitions and of its method ids.
func (r Recipe) For(dexes []*app.Dex) (*profile.Profile, error) {
	files, err := app.LoadAll(dexes)
	if err != nil {
		return nil, err
	}
	draw := rand.New(rand.NewPCG(r.Seed, 0))
	pick := func(count, percent int) []int { return draw.Perm(count)[:count*percent/100] }
	p := new(profile.Profile)
	for i, f := range files {
		e, err := p.AddEntry(dexes[i].DexID)
		if err != nil {
			return nil, err
		}
		for _, class := range pick(f.NumClasses(), r.ClassPercent) {
			e.Classes.Add(f.Class(dex.ClassIndex(class)).Type)
		}
		for _, m := range pick(f.NumMethods(), r.MethodPercent) {
			e.AddMethod(dex.MethodIndex(m), alternating(m))
		}
	}
	return p, nil
}

// Invented returns a profile for count full DEX files that do not exist. Half of
// its draws fall on low indexes, as in a real app, and draws may repeat. It gives
// up as soon as the profile outgrows the limit of every app format.
func (r Recipe) Invented(count int) (*profile.Profile, error) {
	const ids, lowIDs = 0xffff, 10_000
	draw := rand.New(rand.NewPCG(r.Seed, 0))
	each := func(percent int, add func(nth, index int)) {
		draws := ids * percent / 100
		for nth := range draws {
			index := draw.IntN(ids)
			if nth < draws/2 {
				index %= lowIDs
			}
			add(nth, index)
		}
	}
	p, leastSize := new(profile.Profile), 0
	for n := 1; n <= count; n++ {
		e, err := p.AddEntry(profile.DexID{Key: profile.KeyOf(dex.Location("base.apk").Nth(n)), NumTypes: ids, NumMethods: ids})
		if err != nil {
			return nil, err
		}
		each(r.MethodPercent, func(nth, index int) { e.AddMethod(dex.MethodIndex(index), alternating(nth)) })
		each(r.ClassPercent, func(_, index int) { e.Classes.Add(dex.TypeIndex(index)) })
		if leastSize += 4*e.With(profile.Hot).Len() + 2*e.Classes.Len(); leastSize > codec.AppLimitCurrent {
			return nil, fmt.Errorf("%d of the %d dex files already take more than a profile's limit of %d bytes", n, count, codec.AppLimitCurrent)
		}
	}
	return p, nil
}

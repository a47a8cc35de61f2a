package fuzz

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

const lawRounds = 150

func TestRandomProfilesRoundTrip(t *testing.T) {
	// One decoder and one profile serve throughout, so that anything left over
	// from the previous input shows.
	var decoder codec.Decoder
	var got profile.Profile
	for seed := range int64(lawRounds) {
		for _, v := range codec.Versions() {
			want := testprofile.New(seed, v)
			data, err := codec.Encoder{Version: v, EmptyRecords: seed%2 == 1}.Encode(want)
			if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, v, err)
			}
			if info, err := decoder.Decode(data, &got); err != nil || info.Version != v || !got.Equal(want) {
				t.Fatalf("seed %d, %s: decoded as %q, %v\n%s", seed, v, info.Version, err, cmp.Diff(facts(want), facts(&got)))
			}
		}
	}
}

func TestMergeLaws(t *testing.T) {
	merge := func(profiles ...*profile.Profile) *profile.Profile {
		sum := profiles[0].Clone()
		for _, p := range profiles[1:] {
			if err := sum.Merge(p); err != nil {
				t.Fatal(err)
			}
		}
		return sum
	}
	for seed := range int64(lawRounds) {
		for _, v := range []codec.Version{codec.V010, codec.V016} {
			a, b, c := testprofile.New(3*seed, v), testprofile.New(3*seed+1, v), testprofile.New(3*seed+2, v)
			sum := merge(a, b, c)
			if !sum.Equal(merge(a, merge(b, c))) {
				t.Errorf("seed %d, %s: merging is not associative", seed, v)
			}
			if !merge(sum, b, sum).Equal(sum) {
				t.Errorf("seed %d, %s: merging is not idempotent", seed, v)
			}
			if diff := cmp.Diff(facts(sum), facts(merge(c, a, b))); diff != "" {
				t.Errorf("seed %d, %s: the order changes the content:\n%s", seed, v, diff)
			}
			plain := func(p *profile.Profile) []string { return facts(p)["plain"] }
			union := slices.Compact(slices.Sorted(slices.Values(slices.Concat(plain(a), plain(b), plain(c)))))
			if diff := cmp.Diff(union, plain(sum)); diff != "" {
				t.Errorf("seed %d, %s: classes and flags are not the union:\n%s", seed, v, diff)
			}
			if !b.Equal(testprofile.New(3*seed+1, v)) {
				t.Errorf("seed %d, %s: merging changed its source", seed, v)
			}
		}
	}
}

// facts lists a profile's content without its order or numbering.
func facts(p *profile.Profile) map[string][]string {
	all := map[string][]string{}
	for _, e := range p.Entries() {
		add := func(group string, fact ...any) { all[group] = append(all[group], fmt.Sprintln(e.DexID, fact)) }
		for i := range e.Classes.All() {
			add("plain", "class", i)
		}
		for i := range e.ExtraClasses.All() {
			add("plain", "class", p.Descriptors()[i])
		}
		for flag := range profile.AllFlags.Each {
			for m := range e.With(flag).All() {
				add("plain", "method", m, uint16(flag))
			}
		}
		for _, c := range e.Caches() {
			add("caches", c.Method, c.PC, c.Kind())
			for _, t := range c.Types() {
				if i, extra := t.Extra(); extra {
					add("caches", c.Method, c.PC, p.Descriptors()[i])
				} else {
					position, index := t.ID()
					add("caches", c.Method, c.PC, p.Entries()[position].Key, index)
				}
			}
		}
	}
	for _, group := range all {
		slices.Sort(group)
	}
	return all
}

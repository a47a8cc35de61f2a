package fuzz

import (
	"os"
	"slices"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/profile"
)

// FuzzConvert checks that a profile converts from any format to any other with
// its app at hand, and that a conversion that reports no loss keeps every name.
func FuzzConvert(f *testing.F) {
	data, err := os.ReadFile("../conformance/obfuscated/app.apk")
	if err != nil {
		f.Fatal(err)
	}
	a, err := app.FromBytes("app.apk", data, app.BaseAPK)
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte{0, 0, 3, 7, 1, 1, 2, 0, 2, 0, 1, 0, 3, 0, 4, 5, 4, 1, 2, 1}, []byte{5, 3, 6, 1, 0, 5})
	f.Add([]byte{1, 0, 9, 0, 2, 1, 0, 0, 3, 1, 1, 9}, []byte{0, 2, 4})
	f.Fuzz(func(t *testing.T, steps, route []byte) {
		names := func(p *profile.Profile) []string {
			l, err := listing.New(p, a, nil)
			if err != nil {
				t.Fatal(err)
			}
			lines, err := l.Rules(false)
			if err != nil {
				t.Fatal(err)
			}
			return lines
		}
		p := profileFromSteps(a, steps)
		for _, next := range route[:min(len(route), 8)] {
			v, before, caches := codec.Versions()[int(next)%len(codec.Versions())], names(p), p.Counts().Caches
			losses, err := convert.To(p, v, convert.Facts{App: a})
			if err != nil {
				t.Fatal(err)
			}
			encoded, err := convert.Encode(p, v, 0)
			if err == nil {
				p, _, err = codec.Decode(encoded)
			}
			if err != nil {
				t.Fatal(err)
			}
			if after := names(p); len(losses) == 0 && (!slices.Equal(after, before) || p.Counts().Caches != caches) {
				t.Fatalf("format %s silently changed %q to %q, and %d caches to %d", v, before, after, caches, p.Counts().Caches)
			}
		}
	})
}

// profileFromSteps makes a valid profile for a, one item from every four bytes.
func profileFromSteps(a *app.App, steps []byte) *profile.Profile {
	p := new(profile.Profile)
	entry := func(n byte) *profile.Entry {
		e, _ := p.AddEntry(a.Dex[int(n)%len(a.Dex)].DexID)
		return e
	}
	extra := func(n byte) profile.DescriptorIndex {
		descriptors := []string{"Ltea/Main;", "La/a;", "La/b;", "Lb/a;", "[[J", "Ljava/lang/Runnable;"}
		i, _ := p.AddDescriptor(descriptors[int(n)%len(descriptors)])
		return i
	}
	typeID := func(e *profile.Entry, n byte) dex.TypeIndex { return dex.TypeIndex(int(n) % e.NumTypes) }
	for ; len(steps) >= 4; steps = steps[4:] {
		e, x, y := entry(steps[1]), steps[2], steps[3]
		cache := profile.Cache{Method: dex.MethodIndex(int(x) % e.NumMethods)}
		switch steps[0] % 5 {
		case 0:
			e.AddMethod(cache.Method, profile.Flags(y))
		case 1:
			e.Classes.Add(typeID(e, x))
		case 2:
			e.ExtraClasses.Add(extra(x))
		case 3:
			cache.Add(entry(y).Type(typeID(entry(y), y/2)))
			e.AddCaches(cache)
		case 4:
			cache.Add(profile.ExtraType(extra(y)))
			e.AddCaches(cache)
		}
	}
	return p
}

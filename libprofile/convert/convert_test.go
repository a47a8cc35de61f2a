package convert_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/profile"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func exampleApp(t *testing.T) *app.App {
	a := must(app.Open("../../conformance/app/app.apk", app.BaseAPK))
	t.Cleanup(func() { a.Close() })
	return a
}

// recorded has one entry, with a class of each kind that a device can record.
func recorded(a *app.App) *profile.Profile {
	p, file := new(profile.Profile), must(a.Dex[0].Load())
	e := must(p.AddEntry(a.Dex[0].DexID))
	for _, name := range []string{"Ltide/app/Station;", "Ljava/lang/Object;", "Ltide/store/ReplayGauge;", "[[Ltide/app/Main;"} {
		if id, ok := file.FindType(name); ok {
			e.Classes.Add(id)
		} else {
			e.ExtraClasses.Add(must(p.AddDescriptor(name)))
		}
	}
	return p
}

func TestClassesMoveToTheirDexFile(t *testing.T) {
	a := exampleApp(t)
	defined := []string{"Ltide/app/Station;", "Ltide/store/ReplayGauge;"}
	withIDs := append([]string{"Ljava/lang/Object;"}, defined...)
	noID, undefined := convert.Loss{Kind: convert.ExtraClasses, Count: 1}, convert.Loss{Kind: convert.UndefinedClasses, Count: 1}
	for _, test := range []struct {
		version codec.Version
		want    []string
		losses  []convert.Loss
	}{
		{codec.V015, append(slices.Clone(withIDs), "[[Ltide/app/Main;"), nil},
		{codec.V010, withIDs, []convert.Loss{noID}},
		{codec.V005, withIDs, []convert.Loss{noID}},
		{codec.V001, defined, []convert.Loss{noID, undefined}},
	} {
		p := recorded(a)
		losses := must(convert.To(p, test.version, convert.Facts{App: a}))
		back, _, err := codec.Decode(must(convert.Encode(p, test.version, 0)))
		if err != nil {
			t.Fatal(err)
		}
		if got := must(must(listing.New(back, a, nil)).Rules(true)); !slices.Equal(got, test.want) || !slices.Equal(losses, test.losses) {
			t.Errorf("format %s holds %q and lost %v; want %q and %v", test.version, got, losses, test.want, test.losses)
		}
	}
}

func TestToShipped(t *testing.T) {
	a := exampleApp(t)
	p := recorded(a)
	annotated := a.Dex[0].DexID
	annotated.Key += ":com.app"
	e := must(p.AddEntry(annotated))
	e.AddCaches(profile.Cache{Method: 3})
	losses := must(convert.ToShipped(p, a))

	var keys []profile.Key
	for _, e := range p.Entries() {
		keys = append(keys, e.Key)
	}
	if want := (profile.Counts{Methods: 1, Hot: 1, Classes: 2}); p.Counts() != want || !slices.Equal(keys, []profile.Key{"classes.dex", "classes3.dex"}) {
		t.Errorf("got %+v under %q", p.Counts(), keys)
	}
	if len(losses) != 3 {
		t.Errorf("lost %v, want a cache and two kinds of class", losses)
	}
	if err := codec.MetaOf(p).Apply(p); err != nil {
		t.Errorf("the .profm disagrees: %v", err)
	}

	p.Entries()[1].Checksum++
	if _, err := convert.ToShipped(p, a); err == nil || !strings.Contains(err.Error(), "another build") {
		t.Errorf("a stale entry gave the error %v", err)
	}
}

func TestDexFileOutranksMeta(t *testing.T) {
	a := exampleApp(t)
	p := new(profile.Profile)
	for _, d := range a.Dex[:2] {
		must(p.AddEntry(profile.DexID{Key: d.Key, Checksum: d.Checksum, NumTypes: 1000, NumMethods: d.NumMethods}))
	}
	meta := codec.MetaOf(p)
	p.Entries()[0].NumTypes, p.Entries()[1].NumTypes = profile.Unknown, profile.Unknown
	p.Entries()[1].Checksum++
	must(convert.To(p, codec.V015, convert.Facts{App: a, Meta: meta}))
	if own, stale := p.Entries()[0].NumTypes, p.Entries()[1].NumTypes; own != a.Dex[0].NumTypes || stale != 1000 {
		t.Errorf("the type counts are %d and %d, want %d and 1000", own, stale, a.Dex[0].NumTypes)
	}
}

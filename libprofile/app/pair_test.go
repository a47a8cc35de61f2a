package app_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
)

func TestPair(t *testing.T) {
	a, err := app.Open("../../conformance/app/app.apk", "/data/app/tide.apk")
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	as := func(key profile.Key, n int) profile.DexID {
		id := a.Dex[n].DexID
		id.Key = key
		return id
	}
	other := func(key profile.Key) profile.DexID { return profile.DexID{Key: key, Checksum: 1} }
	miscounted := as("classes.dex", 0)
	miscounted.NumTypes++

	for _, test := range []struct {
		name    string
		entries []profile.DexID
		want    []string
	}{
		{"the checksum outranks the key", []profile.DexID{as("classes1000.dex", 1), as("x.apk", 2)}, []string{"match classes2.dex", "match classes3.dex"}},
		{"counts matter", []profile.DexID{miscounted}, []string{"stale classes.dex"}},
		{"keys of every style", []profile.DexID{other("base.apk"), other("base.apk:classes2.dex"), other("classes3.dex"), other("classes4.dex")},
			[]string{"stale classes.dex", "stale classes2.dex", "stale classes3.dex", "missing"}},
		{"another file of several", []profile.DexID{other("core.jar"), other("tide.apk!classes2.dex:pkg")}, []string{"missing", "stale classes2.dex"}},
		{"a file that is spoken for", []profile.DexID{other("classes.dex"), as("classes2.dex", 0)}, []string{"missing", "match classes.dex"}},
	} {
		p := new(profile.Profile)
		for _, id := range test.entries {
			if _, err := p.AddEntry(id); err != nil {
				t.Fatal(err)
			}
		}
		var got []string
		for _, pair := range a.Pair(p) {
			if got = append(got, pair.Fit.String()); pair.Dex != nil {
				got[len(got)-1] += " " + pair.Dex.Name
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEncodeDM(t *testing.T) {
	data, err := app.EncodeDM([]byte("prof"), []byte("meta"))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range archive.File {
		r, err := f.Open()
		if err != nil {
			t.Fatal(err)
		}
		content, err := io.ReadAll(r)
		if err != nil || f.Flags != 0 {
			t.Errorf("%s has the flags %#x and the error %v", f.Name, f.Flags, err)
		}
		got = append(got, f.Name+" "+f.Modified.Format(time.DateTime)+" "+string(content))
	}
	if want := []string{"primary.prof 1981-01-01 00:00:00 prof", "primary.profm 1981-01-01 00:00:00 meta"}; !slices.Equal(got, want) {
		t.Errorf("the archive holds %q, want %q", got, want)
	}
}

package app_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testapk"
	"github.com/artprof/artprof/libprofile/app"
)

func TestSplitsAreKnownByTheirManifests(t *testing.T) {
	code := func(apk, entry string) testapk.Entry {
		data, err := os.ReadFile("../../conformance/app/" + apk)
		if err != nil {
			t.Fatal(err)
		}
		return testapk.Entry{Name: "classes.dex", Data: testapk.Unzip(t, data, entry).Data}
	}
	main, next, feature := code("app.apk", "classes.dex"), code("app-v2.apk", "classes.dex"), code("app.apk", "classes2.dex")
	apk := func(name string, entries ...testapk.Entry) testapk.Entry {
		return testapk.Entry{Name: name, Data: testapk.Zip(t, entries...)}
	}
	base, maps := testapk.Manifest("tide.app", 7, ""), testapk.Manifest("tide.app", 7, "maps")
	config := testapk.Manifest("tide.app", 7, "config.en")

	for _, test := range []struct {
		name string
		apks []testapk.Entry
		want string // the keys, or part of the error
	}{
		{"a feature first", []testapk.Entry{apk("maps.apk", maps, feature), apk("en.apk", config), apk("tide.app.apk", base, main)}, "base.apk split_maps.apk"},
		{"a feature named like a base", []testapk.Entry{apk("base.apk", maps, feature), apk("z.apk", base, main)}, "base.apk split_maps.apk"},
		{"bundletool's variants", []testapk.Entry{
			apk("splits/base-en.apk", config), apk("splits/base-en_2.apk", config),
			apk("splits/base-master.apk", base, main), apk("splits/base-master_2.apk", base, main),
		}, "base.apk"},
		{"variants with other code", []testapk.Entry{apk("base-master.apk", base, main), apk("base-master_2.apk", base, next)}, "each a whole app"},
		{"one for each ABI", []testapk.Entry{apk("app-x86.apk", base, main), apk("app-x86_64.apk", base, main)}, "each a whole app"},
		{"standalones", []testapk.Entry{apk("standalones/a.apk", base, main), apk("standalones/b.apk", base, main)}, "each a whole app"},
		{"another app", []testapk.Entry{apk("base.apk", base, main), apk("b.apk", testapk.Manifest("other.app", 7, "maps"), feature)}, `"other.app"`},
		{"another version", []testapk.Entry{apk("base.apk", base, main), apk("b.apk", testapk.Manifest("tide.app", 8, "maps"), feature)}, "version code 7"},
		{"no base", []testapk.Entry{apk("maps.apk", maps, feature), apk("en.apk", config)}, "no base"},
		{"a split twice", []testapk.Entry{apk("base.apk", base, main), apk("a.apk", maps, feature), apk("b.apk", maps, feature)}, `both the split "maps"`},
		{"one without a manifest", []testapk.Entry{apk("base.apk", base, main), apk("b.apk", feature)}, "b.apk: there is no AndroidManifest.xml"},
		{"no manifests", []testapk.Entry{apk("a.apk", main), apk("b.apk", feature)}, "have no manifests"},
		{"two builds without manifests", []testapk.Entry{apk("base.apk", main), apk("b.apk", next)}, "two builds"},
	} {
		a, err := app.FromBytes("app.xapk", testapk.Zip(t, test.apks...), app.BaseAPK)
		if err != nil {
			if !errors.Is(err, app.ErrNotSplits) || !strings.Contains(err.Error(), test.want) {
				t.Errorf("%s: got the error %v, want %q", test.name, err, test.want)
			}
			continue
		}
		var keys []string
		for _, d := range a.Dex {
			keys = append(keys, string(d.Key))
		}
		m, err := a.Manifest()
		if got := strings.Join(keys, " "); got != test.want || err != nil || m.Split != "" {
			t.Errorf("%s: got %s with the manifest of %q (error: %v), want %s", test.name, got, m.Split, err, test.want)
		}
	}
}

package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/artprof/artprof/internal/testapk"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
)

func TestOpenCodeFindsWhatOpenDoes(t *testing.T) {
	read := func(path string) []byte {
		data, err := os.ReadFile("../../conformance/" + path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	first := testapk.Unzip(t, read("app/app.apk"), "classes.dex")
	named := func(name string) testapk.Entry { return testapk.Entry{Name: name, Data: first.Data} }
	plain := testapk.Zip(t, named("res/a.xml"), first, named("assets/classes2.dex"), named("classes2.dex"), named("classes4.dex"))
	miscounted := slices.Clone(plain)
	miscounted[len(plain)-12]++
	describe := func(open func(string, dex.Location) (*app.App, error), path string) (text string, entries int) {
		a, err := open(path, "base.apk")
		if err != nil {
			return err.Error(), 0
		}
		defer a.Close()
		text = fmt.Sprint(a.Layout, a.Unreachable)
		for _, d := range a.Dex {
			_, err := d.Load()
			text += fmt.Sprint(d.DexID, d.Location, err)
		}
		if a.Archive != nil {
			entries = len(a.Archive.File)
		}
		return text, entries
	}
	for name, c := range map[string]struct {
		data    []byte
		leftOut int
	}{
		"plain":       {plain, 1},
		"bundle":      {read("obfuscated/app.aab"), 0},
		"bare":        {first.Data, 0},
		"bare, a zip": {slices.Concat(first.Data, plain), 0},
		"two of one":  {testapk.Zip(t, first, first), 0},
		"bytes after": {slices.Concat(plain, []byte("x")), 0},
		"cut short":   {plain[:len(plain)-1], 0},
		"miscounted":  {miscounted, 0},
		"no code":     {testapk.Zip(t, named("res/a.xml")), 0},
	} {
		path := filepath.Join(t.TempDir(), "app")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		want, all := describe(app.Open, path)
		if got, listed := describe(app.OpenCode, path); got != want || all-listed != c.leftOut {
			t.Errorf("%s: got %s from %d entries, want %s from %d", name, got, listed, want, all-c.leftOut)
		}
	}
}

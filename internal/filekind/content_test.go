package filekind_test

import (
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/filekind"
)

// The outputs' own kinds are tried by package testoutputs, on real files.
func TestTextByContent(t *testing.T) {
	for text, want := range map[string]filekind.Kind{
		"# A licence\n\nHSPLa/B;->f()V\n":     filekind.Rules,
		"  La/B; # why\r\n":                   filekind.Rules,
		"{com.app}HLa/**->**(**)**":           filekind.Rules,
		"\xff\xfeL\x00a\x00;\x00":             filekind.Rules,
		"[B\nandroid.app.Activity\n":          filekind.Rules | filekind.ClassList,
		"[Ljava.lang.String;\n":               filekind.Rules | filekind.ClassList,
		"\ufeff# compiler: R8\n":              filekind.Mapping,
		"# edited\nLegacy.Main -> a:\n":       filekind.Mapping,
		"*version\n3\n":                       filekind.Trace,
		"Licence: take it; it is yours.\n":    0,
		`{"name": "a package", "version": 1}`: 0,
		"\x89PNG\r\n\x1a\n\x00":               filekind.Foreign,
		"# only a comment\n":                  0,
	} {
		if got := filekind.ByContent(strings.NewReader(text), int64(len(text))); got != want {
			t.Errorf("%q is of kind %#x, want %#x", text, uint32(got), uint32(want))
		}
	}
}

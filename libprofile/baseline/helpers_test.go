package baseline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

const example = "../../conformance/obfuscated/"

func openDexes(t testing.TB, path string) []*app.Dex {
	a := must(app.Open(path, "base.apk"))(t)
	t.Cleanup(func() { a.Close() })
	return a.Dex
}

// exampleIndexes returns the example app without its mapping and with it.
func exampleIndexes(t *testing.T) (residual, original *Index) {
	dexes := openDexes(t, example+"app.apk")
	return must(NewIndex(dexes, nil))(t), must(NewIndex(dexes, must(r8map.ReadFile(example+"mapping.txt"))(t)))(t)
}

func checkText(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.Fields(want), strings.Fields(got)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// checkRoundTrip checks that p, printed as rules and parsed, selects p again.
func checkRoundTrip(t *testing.T, x *Index, p *profile.Profile) {
	t.Helper()
	again := must(x.Select(parse(t, ruleText(t, x, p))))(t)
	if diff := cmp.Diff(describe(p), describe(again.Profile)); diff != "" {
		t.Errorf("the profile changed on its way through rules:\n%s", diff)
	}
}

func ruleText(t *testing.T, x *Index, p *profile.Profile) string {
	t.Helper()
	var text strings.Builder
	for _, r := range must(x.Rules(p))(t) {
		fmt.Fprintln(&text, r)
	}
	return text.String()
}

func parse(t testing.TB, texts ...string) []*rules.File {
	t.Helper()
	var files []*rules.File
	for _, text := range texts {
		file := rules.Parse("rules.txt", text, rules.Standard)
		if len(file.Errors) > 0 {
			t.Fatal(file.Errors[0])
		}
		files = append(files, file)
	}
	return files
}

// describe lists a profile by index, so that names play no part.
func describe(p *profile.Profile) []string {
	var lines []string
	for _, e := range p.Entries() {
		lines = append(lines, fmt.Sprint(e.DexID, slices.Collect(e.Classes.All()), slices.Collect(e.ClassDefs.All())))
		for m := range e.Methods(profile.AppFlags).All() {
			lines = append(lines, fmt.Sprint(m, e.Flags(m)))
		}
	}
	return lines
}

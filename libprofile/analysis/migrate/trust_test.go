package migrate

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// Each pair of builds has one sign that its names do or do not hold, and no
// other. build.py, beside them, says how they differ.
func TestWhichNamesAreTrusted(t *testing.T) {
	const (
		original = "obfuscated/app.apk"
		dir      = "testdata/migrate/"
		boil     = "HLo/c;->b(I)I"
	)
	for _, c := range []struct {
		name, from, to string
		rules          string
		want           []string
	}{
		{"a patch keeps short names", original, dir + "patched.apk", boil, []string{boil}},
		{"another map id does not", original, dir + "rebuilt.apk", boil, nil},
		{"nor does a change to most methods", original, dir + "rewritten.apk", boil, nil},
		{"nor a name that went to other code", original, dir + "shifted.apk", "HLo/c;->c()V", nil},
		{"long names hold whatever the code", original, dir + "rewritten.apk", "HLtea/Main;->descale()V", []string{"HLtea/Main;->descale()V"}},
		{"unless they come from a dictionary", dir + "words-v1.apk", dir + "words-v2.apk", "HLherbs/Barley;-><init>()V", []string{"HLherbs/Endive;-><init>()V"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, carryRules(t, c.rules, c.from, c.to)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// The lambda o.g has left descale, and main has a new one with the same code. The
// lambda o.f has stayed in main.
func TestEqualCodeNeedsAUserInCommon(t *testing.T) {
	got := carryRules(t, "HLo/f;->run()V\nHLo/g;->run()V", "obfuscated/app.apk", "testdata/migrate/handed-over.apk")
	if diff := cmp.Diff([]string{"HLo/f;->run()V"}, got); diff != "" {
		t.Error(diff)
	}
}

// carryRules migrates the methods that text names, one a line, between two builds
// without mappings. It returns the methods of the result, as sorted rules.
func carryRules(t *testing.T, text, fromPath, toPath string) (carried []string) {
	t.Helper()
	from, to := openBuild(t, conformance+fromPath, ""), openBuild(t, conformance+toPath, "")
	file := rules.Parse("rules.txt", text, rules.Standard)
	p := must(build.Of(from.App, nil).Select([]*rules.File{file}))(t).Profile
	if p.Counts().Methods != len(file.Rules) {
		t.Fatalf("%q selects %d methods of %s", text, p.Counts().Methods, fromPath)
	}
	for _, pair := range to.App.Pair(must(Migrate(p, from, to))(t).Profile) {
		code := must(pair.Dex.Load())(t)
		for m := range pair.Entry.Methods(profile.AllFlags).All() {
			carried = append(carried, pair.Entry.Flags(m).String()+code.MethodName(m))
		}
	}
	slices.Sort(carried)
	return carried
}

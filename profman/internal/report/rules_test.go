package report

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/ship"
)

const (
	tideApp    = "../../../conformance/app/app.apk"
	obfuscated = "../../../conformance/obfuscated/"
)

func openBuild(t testing.TB, path, mapping string) *build.Build {
	t.Helper()
	app, err := build.Open([]string{path}, mapping)
	must(t, err)
	t.Cleanup(func() { app.Close() })
	return app
}

func teaApp(t testing.TB) *build.Build {
	return openBuild(t, obfuscated+"app.apk", obfuscated+"mapping.txt")
}

func parse(t testing.TB, lines ...string) []*rules.File {
	t.Helper()
	file := rules.Parse("rules.txt", strings.Join(lines, "\n"), rules.Standard)
	must(t, rules.BadLines(file))
	return []*rules.File{file}
}

func reportOn(t testing.TB, app *build.Build, o check.Options) Report {
	t.Helper()
	result, err := check.RunBuild(app, o)
	must(t, err)
	index, err := app.Index()
	must(t, err)
	return Report{Check: result, Coverage: result.Coverage, API: result.API, Mapped: result.Mapped, Index: index}
}

// dmOf compiles rules into a .dm for an API level.
func dmOf(t testing.TB, app *build.Build, api int, lines ...string) *input.File {
	t.Helper()
	selection, err := app.Select(parse(t, lines...))
	must(t, err)
	file, err := ship.Encode(selection.Profile, ship.Target{API: api, DM: true, App: app.App})
	must(t, err)
	path := filepath.Join(t.TempDir(), "app.dm")
	must(t, os.WriteFile(path, file.Data, 0o666))
	dm, err := input.Open(path)
	must(t, err)
	t.Cleanup(func() { dm.Close() })
	return dm
}

// withProfile returns the path of a copy of an app, with a profile of some rules where ART reads it.
func withProfile(t testing.TB, app *build.Build, lines ...string) string {
	t.Helper()
	selection, err := app.Select(parse(t, lines...))
	must(t, err)
	file, err := ship.Encode(selection.Profile, ship.Target{API: 35, App: app.App})
	must(t, err)
	var apk bytes.Buffer
	w := zip.NewWriter(&apk)
	for _, entry := range app.App.Archive.File {
		must(t, w.Copy(entry))
	}
	entry, err := w.Create(input.ARTProfileEntry)
	must(t, err)
	_, err = entry.Write(file.Data)
	must(t, errors.Join(err, w.Close()))
	path := filepath.Join(t.TempDir(), "app.apk")
	must(t, os.WriteFile(path, apk.Bytes(), 0o666))
	return path
}

func testPastedRules(b *browser) {
	app := teaApp(b.t)
	b.open(reportOn(b.t, app, check.Options{DM: dmOf(b.t, app, 34, "HLtea/Kettle;->whistle()V")}))
	for _, c := range []struct{ rule, rows, answer string }{
		{"HSPLtea/Kettle;->w*(**)**", "tea Kettle watts whistle", "Selects 2 methods, of which the app's profile compiles 1."},
		{"  {com.tea}HLtea/Kettle;->whistle()V+La/B; # why", "tea Kettle whistle", "Selects 1 method,"},
		{"HSPLtea/Kettle;->whis()V", "", "Dead: no method in this build fits the rule."},
		{"HSPLtea/Kettle;->whistle(I)V", "", "Dead:"},
		{"tea.Teapot", "", "Dead: no class"},
		{"HSPLtea/Kettle;->clamp(I)I", "", "Inlined: R8 copied the code into its callers"},
		{"HSPLtea/Leaf;->steep(I)I", "", "No code: it selects only 1 abstract or native method"},
		{"Ltea/Leaf;", "", "Selects 1 class, to be loaded early. No code"},
		{"Ltea/Kettle;", "tea Kettle", "Selects 1 class, to be loaded early. A class rule compiles no method."},
		{"HLtea/Green;->steep(I)I", "tea Black steep", "R8 merged or reshaped 1, listed under another name."},
		{"HLo/c;->c()V", "tea Kettle whistle", "This rule has the obfuscated names of this build."},
		{"HLtea/Main**;-><init>(**)V", "tea Main <init>", "It does not list 2 whose names a compiler made up;"},
		{"[Ltea/Kettle;", "", "Array:"},
	} {
		b.search(c.rule)
		got := strings.Fields(b.eval(rowNames))
		if want := strings.Fields(c.rows); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			b.t.Errorf("%s finds %s, want %s", c.rule, got, want)
		}
		if got := b.eval(answer); !strings.Contains(got, c.answer) {
			b.t.Errorf("%s gives %q, want %q", c.rule, got, c.answer)
		}
	}
}

const currentRules = `document.getElementById("rule").textContent`

func testCopying(b *browser) {
	b.open(reportOn(b.t, teaApp(b.t), check.Options{}))
	tick := func(name string) {
		b.t.Helper()
		b.clickOn(`[...document.querySelectorAll("#rows .label")].find(e => e.textContent === ` + quote(name) + `).parentNode.firstChild`)
	}
	const boil = "HSPLtea/Kettle;->boil(ILjava/lang/String;)I"
	b.search("boil")
	b.click("#rows .label", "boil")
	b.want(currentRules, boil)
	b.click("#copy-rule", "")
	b.press("/", "Paste")
	b.want(`document.getElementById("search").value.trim()`, boil)
	b.want(rowNames, "tea Kettle boil")

	// A package that a search has narrowed gives only what is shown.
	tick("tea")
	b.search("Thé")
	tick("Thé")
	b.search("descale()")
	b.press("Enter", "End", " ")
	b.search("watts")
	tick("watts")
	tick("watts")
	b.reload()
	b.want(`document.getElementById("picked").textContent`, "5 rules selected")
	b.click("#save-picks", "")
	want := boil + "\nHSPLtea/Main;->descale()V\nLtea/Thé;\nHSPLtea/Thé;->**(**)**\nHSPLtea/Thé;->goût(I)I\n"
	if got := b.downloaded("selected-rules.txt"); got != want {
		b.t.Errorf("the file has\n%swant\n%s", got, want)
	} else if faults := parse(b.t, got)[0].GradleFaults(); faults != nil {
		b.t.Errorf("Gradle would not take it: %v", faults)
	}
	b.click("#clear-picks", "")
	b.want(`document.getElementById("save-picks").disabled`, "true")
}

// testRulesOfRows holds the rules that each row gives against what they select.
func testRulesOfRows(b *browser) {
	app := teaApp(b.t)
	r := reportOn(b.t, app, check.Options{})
	b.open(r)
	names, err := app.Names()
	must(b.t, err)
	selects := func(row string, want []*coverage.Method) {
		b.t.Helper()
		text := b.eval(currentRules)
		got := selectedBy(b.t, app, parse(b.t, text, deadWildcard))
		for _, m := range want {
			if file, index := m.Position(); got(m) == 0 && !names.Synthetic(file, index) {
				b.t.Errorf("the rules of %s miss %s:\n%s", row, m.Name, text)
			}
		}
	}
	for _, p := range r.Coverage.Packages {
		var all []*coverage.Method
		for _, class := range p.Classes {
			first := len(all)
			for i := range class.Methods {
				m := &class.Methods[i]
				all = append(all, m)
				b.search("H" + class.Descriptor + "->" + m.Name + m.Proto)
				b.press("Enter", "End")
				b.want(currentRules+`.split("\n")[0]`, "HSP"+class.Descriptor+"->"+m.Name+m.Proto)
				selects(m.Name, all[len(all)-1:])
			}
			b.search(simpleName(class.Descriptor))
			b.click("#rows [aria-level='2'] .label", simpleName(class.Descriptor))
			selects(class.Descriptor, all[first:])
		}
		b.search(p.Name)
		b.want(currentRules+`.split("\n").slice(0, 2)`, "Ltea/*;,HSPLtea/*;->**(**)**")
		selects(p.Name, all)
	}
}

func testRuleList(b *browser) {
	app := teaApp(b.t)
	b.open(reportOn(b.t, app, check.Options{
		Own: []string{"tea"},
		DM:  dmOf(b.t, app, 34, "HLtea/Kettle;->whistle()V"),
		Rules: parse(b.t, "Lkit/a/A;", "HLtea/Kettle;->clamp(I)I", "Lkit/b/A;", "Lkit/b/B;", "HLtea/Kettle;->gone()V",
			"HLtea/Kettle;->whistle()V", "HLtea/Kettle;->watts()I", "Ltea/Main$$ExternalSyntheticLambda7;"),
	}))
	const summaries = `[...document.querySelectorAll("#rules summary")].map(e => e.textContent).join("; ")`
	const others = "Not shipped: 1 rule, 1 for own code; Inlined: 1 rule, 1 for own code; Synthetic: 1 rule, 1 for own code"
	b.want(summaries, "Dead: 4 rules, 1 for own code; "+others)
	b.click("#rules summary", "Dead")
	b.click("#rules summary", "tea 1")
	b.reload()
	b.want(summaries, "Dead: 4 rules, 1 for own code; tea 1own; kit.b 2; kit.a 1; "+others)
	b.want(`document.querySelector("#rules .command code").textContent`, "profman tidy RULES -w --prune --apk app.apk")
	b.click(".rule-line button", "gone")
	b.want(answer, "Dead (rules.txt:5): The code is gone: it was deleted, renamed, or removed by R8 as unused.")
}

// "show --rules" prints these names, so the page must not say that the build lacks them.
func testMadeUpNames(b *browser) {
	b.open(reportOn(b.t, teaApp(b.t), check.Options{}))
	for rule, want := range map[string]string{
		"Ltea/Main$$ExternalSyntheticLambda0;":                         "synthetic, a class",
		"HLtea/Main$$ExternalSyntheticLambda0;-><init>(Ltea/Kettle;)V": "synthetic, a method",
		"Ltea/Main$$ExternalSyntheticLambda7;":                         "absent, ",
	} {
		verdict := pasteAll(b, parse(b.t, rule)[0])[0].Verdict
		if got := verdict + ", " + b.eval(answer+`.match(/has (a \w+) of that name.*show --rules/)?.[1] ?? ""`); got != want {
			b.t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}

func testMeasured(b *browser) {
	// The app has a profile of one method, and the .dm one of three.
	plain := openBuild(b.t, tideApp, "")
	app := openBuild(b.t, withProfile(b.t, plain, "HLtide/app/Station;->berth()I"), "")
	const measured = `document.getElementById("measured").textContent + " " + document.getElementById("found").textContent`
	three := []string{"HLtide/app/Station;->berth()I", "HLtide/core/Units;->toFathoms(I)I", "HLtide/app/Station;-><init>(**)V"}
	for _, c := range []struct {
		dmAPI int
		want  string
	}{
		{30, "The figures are for app.apk: assets/art-profile/baseline.prof, a profile of 1 method and 0 classes. app.dm is not used: the .dm's format 010 is refused. 1 method,"},
		{34, "The figures are for app.dm: primary.prof, a profile of 3 methods and 0 classes. 3 methods,"},
	} {
		dm := dmOf(b.t, app, c.dmAPI, three...)
		r := reportOn(b.t, app, check.Options{DM: dm, API: 35})
		r.DM = dm.Name
		b.open(r)
		if b.choose("state", "yes"); !strings.HasPrefix(b.eval(measured), c.want) {
			b.t.Errorf("got  %s\nwant %s", b.eval(measured), c.want)
		}
	}
	b.open(reportOn(b.t, plain, check.Options{}))
	b.want(`document.getElementById("measured").textContent`, "No profile takes effect, so none was measured.")
}

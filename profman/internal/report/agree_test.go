package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// deadWildcard has a few rules read as those of a real file are, and not as a listing of the app.
const deadWildcard = "Lno/such/**;"

// selectedBy returns the flags that rules give each method.
func selectedBy(t testing.TB, app *build.Build, files []*rules.File) func(*coverage.Method) profile.Flags {
	t.Helper()
	index, err := app.Index()
	must(t, err)
	selection, err := index.Select(files)
	must(t, err)
	var entries []*profile.Entry
	for _, d := range app.App.Dex {
		entries = append(entries, selection.Profile.Find(profile.Key(d.Name)))
	}
	return func(m *coverage.Method) profile.Flags {
		if file, index := m.Position(); entries[file] != nil {
			return entries[file].Flags(index)
		}
		return 0
	}
}

// pasted is what the page shows for a rule.
type pasted struct {
	Verdict string
	Methods int
	Rows    []int // positions among the app's methods; only from Chromium
}

// pasteAll puts each rule of a file into the search box, as its line spells it.
func pasteAll(b *browser, file *rules.File) (all []pasted) {
	var lines []string
	for line := range file.Lines() {
		if line.HasRule {
			lines = append(lines, line.Text)
		}
	}
	// The table has only the rows in sight, so the search is asked for them all. Firefox hides the page's classes from a test.
	must(b.t, json.Unmarshal([]byte(b.eval(`(async () => {
		const box = document.getElementById("search"), code = `+fmt.Sprint(b.seesScripts())+` && new Code(await unpack(data.code));
		return JSON.stringify(`+quote(lines)+`.map(line => {
			box.value = line;
			box.dispatchEvent(new Event("input"));
			const rows = [];
			if (code) search(code, line).mask.forEach((mark, row) => mark && rows.push(row));
			return { verdict: document.getElementById("answer").dataset.verdict, methods: parseInt(`+found+`.replaceAll(",", "")), rows };
		}));
	})()`)), &all))
	return all
}

func (b *browser) seesScripts() bool {
	_, is := b.driver.(*chromium)
	return is
}

// agreeOnEveryRule holds what the page says of each rule against what "check" does.
func agreeOnEveryRule(b *browser, app *build.Build, file *rules.File) {
	t, files := b.t, []*rules.File{file}
	must(t, rules.BadLines(file))

	// A page that was given the rules repeats the verdicts of the check.
	checked := reportOn(t, app, check.Options{Rules: files})
	kinds := map[int]string{}
	for _, p := range checked.Check.Rules.Packages {
		for _, rule := range p.Rules {
			kinds[rule.Line] = string(rule.Kind)
		}
	}
	b.open(checked)
	for i, got := range pasteAll(b, file) {
		if want, ok := kinds[file.Rules[i].Line]; ok && got.Verdict != want || !ok && got.Verdict != "matched" {
			t.Errorf("with the rules, %s is %q on the page and %q in the check", file.Rules[i], got.Verdict, want)
		}
	}

	// Any other page works them out, but cannot tell a dead name from one that a compiler has changed.
	judgement, err := stale.Judge(app, files)
	must(t, err)
	r := checked
	r.Check.Rules = nil
	b.open(r)
	shown, tally := pasteAll(b, file), map[string]int{}
	var matched []int
	for i, got := range shown {
		rule, want := file.Rules[i], judgement.Fates[0][i].Kind
		tally[got.Verdict]++
		switch {
		case got.Verdict != string(want) && (got.Verdict != "absent" || !slices.Contains([]stale.Kind{stale.Dead, stale.Renamed, stale.Synthetic}, want)):
			t.Errorf("%s is %q on the page and %q in the check", rule, got.Verdict, want)
		case want == stale.Matched && rule.Kind != rules.ClassRule:
			matched = append(matched, i)
		case want != stale.Matched && got.Verdict != "synthetic" && got.Methods > 0:
			t.Errorf("%s is %s, and shows %d methods", rule, want, got.Methods)
		}
	}
	t.Logf("%d rules: %v", len(shown), tally)
	agreeOnMethods(b, app, r.Coverage, file, shown, matched)
}

// agreeOnMethods wants the page to show just the methods that a rule selects. It may
// leave out only the generated code that follows those.
func agreeOnMethods(b *browser, app *build.Build, c *coverage.Coverage, file *rules.File, shown []pasted, which []int) {
	names, err := app.Names()
	must(b.t, err)
	var methods []*coverage.Method
	for _, p := range c.Packages {
		for _, class := range p.Classes {
			for i := range class.Methods {
				methods = append(methods, &class.Methods[i])
			}
		}
	}
	// Selecting is slow, so each flag carries one rule.
	flags := []profile.Flags{profile.Hot, profile.Startup, profile.PostStartup}
	for batch := range slices.Chunk(which, len(flags)) {
		lines := []string{deadWildcard}
		for k, i := range batch {
			rule := file.Rules[i]
			rule.Flags = flags[k]
			lines = append(lines, dex.ToUTF8(rule.String()))
		}
		selected := selectedBy(b.t, app, parse(b.t, lines...))
		for k, i := range batch {
			least, most := 0, 0
			for row, m := range methods {
				_, isShown := slices.BinarySearch(shown[i].Rows, row)
				isSelected := selected(m)&flags[k] != 0
				isSource := isSelected && !mayBeGenerated(names, m)
				if b.seesScripts() && (isShown && !isSelected || isSource && !isShown) {
					b.t.Errorf("%s: %s%s is selected: %v, and shown: %v", file.Rules[i], m.Name, m.Proto, isSelected, isShown)
				}
				if isSource {
					least++
				}
				if isSelected {
					most++
				}
			}
			if n := shown[i].Methods; n < least || n > most || b.seesScripts() && n != len(shown[i].Rows) {
				b.t.Errorf("%s shows %d methods, and selects %d, or %d with generated code", file.Rules[i], n, least, most)
			}
		}
	}
}

// mayBeGenerated reports whether R8 may have written a method. Three kinds have a source's
// name: a backport has the platform's, the constructor of merged classes the superclass's, and
// the entry point of a method reference that of the method inlined into it.
func mayBeGenerated(names *build.Names, m *coverage.Method) bool {
	file, index := m.Position()
	class, holder := names.Method(file, index).Class, names.Class(file, names.Files[file].Method(index).Class)
	isReference := strings.Contains(holder, "$$ExternalSyntheticLambda") && !strings.Contains(m.Name, "lambda")
	return names.Mapped() && (names.Synthetic(file, index) || class != holder && (m.Name == "<init>" || strings.HasPrefix(class, "Ljava/") || isReference))
}

func testEveryRule(b *browser) {
	text, err := os.ReadFile(obfuscated + "rules.txt")
	must(b.t, err)
	agreeOnEveryRule(b, teaApp(b.t), parse(b.t, string(text), "HLtea/Kettle;->*", "HLtea/*;->st??p(I)I", "HLtea/Thé;->go*(I)I", "HLtea/Thé;->goût(I)I",
		"HL**->**(**)**", "HLtea/Leaf;->steep(I)I", "Ltea/Units;", "Ltea/Labels;", "Ltea/**", "[I", "HLtea/Kettle;->*(*)V", "HLtea/Main;->**(*)V",
		"HLtea/Main$$ExternalSyntheticLambda0;-><init>(Ltea/Kettle;)V")[0])
	// R8 merged p.Square into p.Circle, and the parameters of its constructors are lost.
	const merged = "../../../libprofile/baseline/testdata/r8/"
	agreeOnEveryRule(b, openBuild(b.t, merged+"classes.dex", merged+"mapping.txt"),
		parse(b.t, "HLp/Square;-><init>(J)V", "HLp/Square;-><init>(**)V", "HLp/Square;-><init>(J*)V", "HLp/Square;->grow(J)V", "HLp/Oval;-><init>(J)V")[0])
	agreeOnEveryRule(b, teaApp(b.t), parse(b.t, "Lo/c;", "HLo/c;->a()I", "HLo/c;->b(I)I", "HLo/f;->run()V", "HLo/e;->a(I)I", "HLo/c;->z()V")[0])
	agreeOnEveryRule(b, openBuild(b.t, tideApp, ""), parse(b.t, strings.Fields(`Ltide/app/Station; Ltide/Gone; HLtide/app/**->**(**)** HLtide/*/*Gauge;->*(**)I
		HLtide/app/Station;->berth()I HLtide/app/Station;->bert()I HLtide/core/Units;->* L**/Station$*; HLtide/**-><init>()V`)...)[0])
}

// TestPublicApps pastes every rule that went into the build of each real app
// under $ARTPROF_APPS. docs/mappings.md describes that folder.
func TestPublicApps(t *testing.T) {
	root := os.Getenv("ARTPROF_APPS")
	if root == "" {
		t.Skip("ARTPROF_APPS is not set")
	}
	files, err := filepath.Glob(filepath.Join(root, "*", "baseline-prof.merged.txt"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no app in %s has a baseline-prof.merged.txt", root)
	}
	b := startChromium(t)
	for _, path := range files {
		folder := filepath.Dir(path)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			b.t = t
			app, mapping := filepath.Join(folder, "app-release.aab"), ""
			if _, err := os.Stat(app); err != nil {
				app, mapping = filepath.Join(folder, "classes.dex"), filepath.Join(folder, "mapping.prt")
			}
			file, err := rules.ReadFile(path, rules.Standard)
			must(t, err)
			agreeOnEveryRule(b, openBuild(t, app, mapping), file)
		})
	}
}

package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/build"
)

// Expressions for what the user sees.
const (
	rowNames  = `[...document.querySelectorAll("#rows .label")].map(e => e.textContent).join(" ")`
	activeRow = `[...document.getElementById("active-row").children].map(e => [...e.childNodes].map(n => n.textContent).join(" ")).join(" ").replace(/\s+/g, " ").trim()`
	focused   = `document.activeElement.ariaLabel ?? document.activeElement.id`
	found     = `document.getElementById("found").innerText.split(", ")[0]`
	answer    = `document.getElementById("answer").textContent`
	crumbs    = `[...document.querySelectorAll("#crumbs button")].map(e => e.innerText).join(" > ")`
	steps     = `[...document.querySelectorAll("#steps code")].map(e => e.textContent)`
	controls  = `["search", "owner", "state"].map(id => document.getElementById(id).value)`
)

const desktop, phone = 1280, 390

func TestPage(t *testing.T) {
	for name, start := range map[string]func(testing.TB) *browser{"Chromium": startChromium, "Firefox": startFirefox} {
		t.Run(name, func(t *testing.T) {
			b := start(t)
			b.resize(desktop, 900)
			for _, test := range []struct {
				name string
				run  func(*browser)
			}{
				{"libraries only", testLibrariesOnly}, {"treemap by keyboard", testTreemapKeys}, {"table by keyboard", testTableKeys},
				{"search", testSearch}, {"pasted rules", testPastedRules}, {"every rule", testEveryRule}, {"copying rules", testCopying},
				{"rules of rows", testRulesOfRows}, {"address", testAddress}, {"clearing a search", testClearing}, {"any width", testWidths},
				{"rule list", testRuleList}, {"made-up names", testMadeUpNames},
				{"measured profile", testMeasured}, {"figures and order", testFigures}, {"labels", testLabels},
				{"recording", testRecording}, {"names stay text", testNamesStayText}, {"no code", testNoCode}, {"large", testLarge},
			} {
				t.Run(test.name, func(t *testing.T) {
					b.t = t
					test.run(b)
					b.frame()
					if problems := b.problems(); problems != nil {
						t.Errorf("the page caused %s", strings.Join(problems, "\n"))
					}
				})
			}
		})
	}
}

func testLibrariesOnly(b *browser) {
	r := shop()
	r.Check.AppID = "com.shop"
	b.open(r)
	b.want(`document.querySelector(".alarm h2").innerText`, "The profile covers only libraries")
	b.want(steps, "profman device record com.shop -o baseline-prof.txt,profman check app.apk --rules baseline-prof.txt")
	b.want(`[...document.querySelectorAll(".figure")].map(e => e.innerText)`, "0%,80%")
	// The app is a hundredth of the code, and must still be plain to see.
	b.want(`document.querySelector("#map .group.alarm").offsetWidth > 200`, "true")
	b.want(`[...document.querySelectorAll("#map .c-bare")].map(e => e.ariaLabel)`, "shop.Cart: 0% of 100 B compiled, 2 methods")
	area := func(name string) string {
		return fmt.Sprintf(`(e => e.offsetWidth * e.offsetHeight)(document.querySelector('#map [aria-label^="%s:"]'))`, name)
	}
	b.want("("+area("kit.ui")+" / "+area("kit.net")+").toFixed(1)", "1.5")
}

func testTreemapKeys(b *browser) {
	b.open(shop())
	b.eval(`[...document.querySelectorAll("#steps button")].at(-1).focus()`)
	b.press("Tab")
	b.want(focused, "The app's own code: 0% of 100 B compiled, 2 methods")
	b.press("End", "ArrowLeft")
	b.want(focused, "kit.ui: 83% of 6.0 kB compiled, 4 methods")
	b.press("Enter")
	b.want(crumbs, "All code > Libraries > kit > ui")
	b.want(focused, "kit.ui.Button: 89% of 4.5 kB compiled, 2 methods")
	b.press("Escape")
	b.want(crumbs, "All code > Libraries > kit")
	b.want(focused, "kit.ui: 83% of 6.0 kB compiled, 4 methods")
	b.press("Tab")
	b.want(focused, "Search")
	b.eval(`document.querySelector("#map [tabindex='0']").focus()`)
	b.press("Enter", "ArrowRight", "Enter")
	b.want(activeRow, "List 2 1.5 kB 500 B 67%")
	b.want(rowNames, "kit.ui Button List draw scroll kit.net shop")
}

func testTableKeys(b *browser) {
	b.open(shop())
	b.eval(`document.getElementById("table").focus()`)
	b.press("/", "Tab", "Tab", "Tab")
	b.want(focused, "table")
	b.press("ArrowRight", "ArrowRight", "Enter", "ArrowDown")
	b.want(activeRow, "draw (int, String[]) 4.0 kB compiled HS")
	b.press("ArrowDown")
	b.want(activeRow, "<clinit> (int, String[]) 500 B 500 B never: static initializer")
	b.press("ArrowLeft", "ArrowLeft")
	b.want(rowNames, "kit.ui Button List kit.net shop")
	b.press("Tab", "Enter") // sort by name
	b.want(rowNames, "kit.net kit.ui Button List shop")
}

func testSearch(b *browser) {
	const no = coverage.Interpreted
	r := shop()
	getter := method("get", 4, no)
	getter.Proto = "()I"
	r.Coverage = coverage.Of(append(r.Coverage.Packages, pkg("tiny", build.Library,
		class("tiny/Recomposer$Companion", getter, method("get", 3, no), method("getLifecycle", 2, no), method("run$lambda$0", 1, no)))))
	b.open(r)
	for query, want := range map[string]string{
		"DRAW":                               "kit.ui Button draw List draw shop Cart draw",
		"kit.ui":                             "kit.ui Button List",
		"list draw":                          "kit.ui List draw",
		"Client.se":                          "kit.net Client send",
		"Client::send":                       "kit.net Client send",
		"Client#send":                        "kit.net Client send",
		"List":                               "kit.ui List",
		"List*":                              "kit.ui List",
		"kit.*.scr*l":                        "kit.ui List scroll",
		"HSPLkit/ui/List;->scr":              "kit.ui List scroll",
		"at kit.ui.List.scroll(List.kt:12)":  "kit.ui List scroll",
		"Recomposer.Companion":               "tiny Recomposer$Companion",
		"Recomposer.Companion.get":           "tiny Recomposer$Companion get get getLifecycle",
		"Companion.get(":                     "tiny Recomposer$Companion get get",
		"Companion.get()":                    "tiny Recomposer$Companion get",
		"get(int, String[])":                 "tiny Recomposer$Companion get",
		"Recomposer$Companion::run$lambda$0": "tiny Recomposer$Companion run$lambda$0",
		"absent":                             "",
		`\ [ ( +`:                            "",
	} {
		if b.search(query); b.eval(rowNames) != want {
			b.t.Errorf("%s finds %q, want %q", query, b.eval(rowNames), want)
		}
		b.want(`document.getElementById("nothing").hidden`, fmt.Sprint(want != ""))
	}
	b.search("draw")
	b.want(found, "3 methods")
	b.press("Tab", "Tab", "End") // not compiled
	b.want(rowNames, "shop Cart draw")
}

func testAddress(b *browser) {
	b.open(shop())
	const view = `[` + controls + `, ` + rowNames + `, document.querySelector("[aria-sort]").textContent, ` + crumbs + `].join(" | ")`
	b.click("#rows .label", "kit.net")
	b.click("#columns button", "Name")
	b.click("#map button", "Libraries")
	const sorted = ",, | kit.net Client kit.ui shop | Name | All code > Libraries"
	b.want(view, sorted)
	b.choose("owner", "library")
	b.choose("state", "yes")
	const filtered = ",library,yes | kit.net Client kit.ui | Name | All code > Libraries"
	b.press("/", "d", "r", "a")
	b.click("#rows .label", "Button") // closes it
	const searched = "dra,library,yes | kit.ui Button List draw | Name | All code > Libraries"
	b.want(view, searched)
	link := b.address()

	b.reload()
	b.want(view, searched)
	b.travel(-1) // the three keys are one step
	b.want(view, filtered)
	b.travel(-2)
	b.want(view, sorted)
	b.travel(2)
	b.want(view, filtered)

	b.navigate("about:blank")
	b.visit(link)
	b.want(view, searched)
	b.want(activeRow, "Button 1 of 2 4.0 kB 100%")
	b.want(`document.getElementById("active-row").getBoundingClientRect().bottom < innerHeight`, "true")

	// An address from another report, or one that was cut short, still opens.
	b.navigate("about:blank")
	b.visit(strings.Split(link, "#")[0] + "#owner=obfuscated&state=missed&sort=up&top=99&zoom=library&zoom=gone&at=%E0%A4")
	b.want(view, ",, | kit.ui kit.net shop | Size | All code > Libraries")
}

func testClearing(b *browser) {
	b.open(shop())
	b.click("#rows .label", "kit.net")
	b.click("#rows .label", "Client")
	b.press("/", "t", "o", "t", "a")
	b.want(rowNames, "shop Cart total")
	b.click("#rows .label", "total")
	b.press("/", "Backspace")
	b.want(rowNames, "kit.ui kit.net Client send retry shop Cart total draw")
	b.want(activeRow, "total (int, String[]) 60 B 60 B not compiled")
}

// wide has names as long as those of real apps.
func wide() Report {
	long := strings.Repeat("Landroidx/compose/runtime/Composer;", 12)
	var packages []coverage.Package
	for i, name := range []string{"com.wallpaper.app.ui.settings", "com.wallpaper.app.ui.gallery", "com.wallpaper.app.features.onboarding.steps.permissions.rationale.dialogs"} {
		packages = append(packages, pkg(name, build.Own, class(strings.ReplaceAll(name, ".", "/")+"/Screen", method("draw", 900-i, coverage.Compiled))))
	}
	r := reportOf(packages...)
	r.Check.App = strings.Repeat("app", 40) + ".apk"
	r.Check.Findings = []check.Finding{{Message: long}}
	r.Check.Rules = &check.RuleResult{Packages: []check.RulePackage{{Name: long, Rules: []check.DeadRule{{Kind: check.Dead, Rule: "HSPLa/B;->f(" + long + ")V"}}}}}
	return r
}

func testWidths(b *browser) {
	defer b.resize(desktop, 900)
	// The two in the middle are the narrowest of their layouts.
	for _, width := range []int{phone, 801, 1001, desktop} {
		b.resize(width, 900)
		b.open(wide())
		b.want("innerWidth", fmt.Sprint(width))
		b.click("#rules summary", "Dead")
		b.click("#rules details details summary", "")
		b.want(`document.querySelectorAll(".rule-line").length`, "1")
		const overflow = `document.documentElement.scrollWidth - document.documentElement.clientWidth`
		b.want(overflow, "0")
		// The two usual names are whole, and the very long one keeps its end.
		b.want(`[...document.querySelectorAll("#rows .label")].slice(0, 2).map(e => e.scrollWidth <= e.clientWidth)`, "true,true")
		b.want(`(e => Math.round(e.firstChild.getBoundingClientRect().right - e.getBoundingClientRect().right))(document.querySelectorAll("#rows .label")[2])`, "0")

		b.eval(`scrollTo(0, 1e6)`)
		b.search("")
		const places = `[scrollY, document.body.offsetHeight, ...["search", "table", "rule", "picks"].map(id => document.getElementById(id).offsetTop)]`
		before := b.eval(places)
		for _, query := range []string{"g", "gallery draw", "nothing", "HSPLcom/Gone$1;->run()V", ""} {
			b.search(query)
			b.want(places, before)
			b.want(overflow, "0")
		}
	}
}

func testFigures(b *browser) {
	b.open(shop())
	// One order holds for all owners.
	b.want(rowNames, "kit.ui kit.net shop")
	b.click("#columns button", "Not compiled")
	b.want(rowNames, "kit.net kit.ui shop")
	b.click("#columns button", "Size")
	b.click("#columns button", "Size")
	b.want(rowNames, "shop kit.net kit.ui")
	b.click("#columns button", "Size")

	// The figures, and so the order, are those of what is left.
	b.search("kit r")
	b.want(rowNames, "kit.ui Button draw List draw scroll kit.net Client retry")
	b.want(activeRow, "kit.ui 3 of 4 5.5 kB 500 B 91%")
	b.choose("state", "no")
	b.want(activeRow, "kit.net 1 of 2 1.0 kB 1.0 kB 0%")
	b.want(`document.getElementById("found").innerText`, "2 methods, 0% of 1.5 kB compiled")
	b.want(`document.getElementById("flags").innerText.split(".")[0]`, "A profile flags a method H if it is hot, S if it ran at startup, and P if it ran after startup")
}

func testLabels(b *browser) {
	// Tiles of all shapes, with names too long for most of them.
	var packages []coverage.Package
	for i := range 60 {
		name := fmt.Sprint("averylongpackagename", i)
		packages = append(packages, pkg(name, build.Library, class(name+"/C", method("f", 100_000/(1+i*i/3), coverage.Compiled))))
	}
	b.open(reportOf(packages...))
	const large = `[...document.querySelectorAll("#map button")].filter(e => Math.min(e.offsetWidth, e.offsetHeight) > 17 && e.offsetWidth * e.offsetHeight > 1000)`
	b.want(large+`.some(e => e.offsetWidth < 70)`, "true")
	b.want(large+`.filter(e => !e.innerText).map(e => e.title)`, "")
}

func testNamesStayText(b *browser) {
	const hostile = `</script><!--<img src=x onerror=alert(1)>"'&amp;`
	r := reportOf(pkg(hostile, build.Own, class("a/<b>\u202e\n", method(hostile, 10, coverage.Compiled), method("__proto__", 2, 0))))
	r.Check = &check.Result{
		App: "<img src=x>.apk", AppID: hostile, Findings: []check.Finding{{Message: hostile, Fix: hostile}}, Notes: []check.Finding{{Message: hostile}},
		Rules: &check.RuleResult{Packages: []check.RulePackage{{Name: hostile, Rules: []check.DeadRule{{File: hostile, Kind: check.Dead, Rule: hostile}}}}},
	}
	r.Coverage.OwnPackages = []string{hostile}
	b.open(r)
	b.click("#rules summary", "Dead")
	b.click("#rules details details summary", hostile)
	b.click("#map .frame:not(.group)", "")
	b.search("onerror")
	b.reload()
	b.want(crumbs, "All code > The app's own code > "+hostile)
	b.want(rowNames, hostile+` <b>\u202e\n `+hostile)
	b.want(`document.querySelector(".finding b").innerText`, hostile)
	b.want(`document.querySelector(".rule-line code").textContent`, hostile)
	b.want(steps, "profman check '<img src=x>.apk'")
	b.want(`document.querySelectorAll("img, #rows b, #map b").length`, "0")
	b.want(`document.scripts.length`, "2")
}

func testNoCode(b *browser) {
	b.open(reportOf())
	b.search("a")
	b.press("Enter", "ArrowRight", " ")
	b.want(found, "0 methods")
}

// What keeps the page quick is that the document stays small; the benchmarks time it.
func testLarge(b *browser) {
	b.open(large())
	const small = `document.querySelectorAll("*").length < 3000`
	const topRow = `document.querySelector("#rows .row").ariaRowIndex`
	b.want(found, "200,000 methods")
	b.want(small, "true")
	b.search("work")
	b.want(found, "200,000 methods")
	b.want(small, "true")
	b.press("Enter", "End")
	b.want(`document.getElementById("active-row").ariaRowIndex`, "2001")
	b.eval(`document.getElementById("scroller").scrollTop = 28 * 1000`)
	b.frame()
	b.want(topRow, "1002")
	b.reload()
	b.want(topRow, "1002")
	b.search("work123456x")
	b.want(rowNames, "org.group34.part1234 Class5 work123456x")
}

package report

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/profile"
)

func method(name string, bytes int, state coverage.State) coverage.Method {
	m := coverage.Method{Name: name, Proto: "(I[Ljava/lang/String;)V", Bytes: bytes, State: state}
	if state == coverage.Compiled {
		m.Flags = profile.Hot | profile.Startup
	}
	return m
}

func class(name string, methods ...coverage.Method) coverage.Class {
	return coverage.Class{Descriptor: "L" + name + ";", Methods: methods}
}

func pkg(name string, owner build.Owner, classes ...coverage.Class) coverage.Package {
	p := coverage.Package{Name: name, Owner: owner, Classes: classes}
	for _, c := range classes {
		for _, m := range c.Methods {
			p.Add(m.Amount())
		}
	}
	return p
}

func reportOf(packages ...coverage.Package) Report {
	return Report{Check: &check.Result{App: "app.apk", OK: true}, Coverage: coverage.Of(packages)}
}

func shop() Report {
	const no, yes = coverage.Interpreted, coverage.Compiled
	return reportOf(
		pkg("kit.net", build.Library, class("kit/net/Client", method("send", 3000, yes), method("retry", 1000, no))),
		pkg("kit.ui", build.Library,
			class("kit/ui/Button", method("draw", 4000, yes), method("<clinit>", 500, coverage.Initializer)),
			class("kit/ui/List", method("draw", 1000, yes), method("scroll", 500, no))),
		pkg("shop", build.Own, class("shop/Cart", method("total", 60, no), method("draw", 40, no))))
}

// large has 200,000 methods, in 2,000 packages of 10 classes.
func large() Report {
	var packages []coverage.Package
	for p := range 2000 {
		name := fmt.Sprintf("org/group%d/part%d", p%40, p)
		var classes []coverage.Class
		for c := range 10 {
			var methods []coverage.Method
			for m := range 10 {
				n := 100*p + 10*c + m
				methods = append(methods, method(fmt.Sprintf("work%dx", n), 2+2*(n*7919%(p+1)), coverage.State(n%3&1)))
			}
			classes = append(classes, class(fmt.Sprintf("%s/Class%d", name, c), methods...))
		}
		packages = append(packages, pkg(strings.ReplaceAll(name, "/", "."), []build.Owner{build.Own, build.Library}[min(p%40, 1)], classes...))
	}
	return reportOf(packages...)
}

// Expressions for what the user sees.
const (
	rowNames  = `[...document.querySelectorAll("#rows .name")].map(e => e.firstChild.data).join(" ")`
	activeRow = `document.getElementById(document.activeElement.getAttribute("aria-activedescendant")).innerText.replace(/\s+/g, " ")`
	focused   = `document.activeElement.ariaLabel ?? document.activeElement.id`
	found     = `document.getElementById("found").innerText`
	crumbs    = `[...document.querySelectorAll("#crumbs button")].map(e => e.innerText).join(" > ")`
)

func TestPageInBrowser(t *testing.T) {
	b := startBrowser(t)
	run := func(name string, r Report, test func()) {
		t.Run(name, func(t *testing.T) {
			b.t, b.problems = t, nil
			b.visit(save(t, r))
			test()
			if b.frame(); b.problems != nil {
				t.Errorf("the page caused %s", strings.Join(b.problems, "\n"))
			}
		})
	}

	run("libraries only", shop(), func() {
		b.want(`document.querySelector(".alarm h2").innerText`, "The profile covers only libraries")
		b.want(`[...document.querySelectorAll(".figure")].map(e => e.innerText)`, "0%,80%")
		// The app is a hundredth of the code, and must still be plain to see.
		b.want(`document.querySelector("#map .group.alarm").offsetWidth > 200`, "true")
		b.want(`[...document.querySelectorAll("#map .c-bare")].map(e => e.ariaLabel)`, "shop.Cart: 0% of 100 B compiled, 2 methods")
		area := func(name string) string {
			return fmt.Sprintf(`(e => e.offsetWidth * e.offsetHeight)(document.querySelector('#map [aria-label^="%s:"]'))`, name)
		}
		b.want("("+area("kit.ui")+" / "+area("kit.net")+").toFixed(1)", "1.5")
	})

	run("treemap by keyboard", shop(), func() {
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
		b.want(rowNames, "shop kit.ui Button List draw scroll kit.net")
	})

	run("table by keyboard", shop(), func() {
		b.want(rowNames, "shop kit.ui kit.net")
		b.press("/", "Tab", "Tab", "Tab")
		b.want(focused, "table")
		b.press("ArrowDown", "ArrowRight", "ArrowRight", "Enter", "ArrowDown")
		b.want(activeRow, "draw(int, String[]) 4.0 kB compiled HS")
		b.press("ArrowDown")
		b.want(activeRow, "<clinit>(int, String[]) 500 B 500 B never: static initializer")
		b.press("ArrowLeft", "ArrowLeft")
		b.want(rowNames, "shop kit.ui Button List kit.net")
		b.press("Tab", "Enter") // sort by name
		b.want(rowNames, "shop kit.net kit.ui Button List")
	})

	run("search", shop(), func() {
		for query, want := range map[string]string{
			"DRAW":                        "shop Cart draw kit.ui Button draw List draw",
			"kit.ui":                      "kit.ui Button List",
			"list draw":                   "kit.ui List draw",
			"Client.se":                   "kit.net Client send",
			"HSPLkit/ui/List;->scroll()V": "kit.ui List scroll",
			"Lshop/Cart;":                 "shop Cart",
			"List":                        "kit.ui List",
			"absent":                      "",
		} {
			b.search(query)
			b.want(rowNames, want)
			b.want(`document.getElementById("nothing").hidden`, fmt.Sprint(want != ""))
		}
		b.search("draw")
		b.want(found, "3 methods")
		b.press("Tab", "Tab", "End") // not compiled
		b.want(rowNames, "shop Cart draw")
	})

	const hostile = `</script><!--<img src=x onerror=alert(1)>"'&amp;`
	r := reportOf(pkg(hostile, build.Own, class("a/<b>\u202e", method(hostile, 10, coverage.Compiled), method("__proto__", 2, 0))))
	r.Check = &check.Result{
		App: "<img src=x>.apk", AppID: hostile, Findings: []check.Finding{{Message: hostile, Fix: hostile}}, Notes: []check.Finding{{Message: hostile}},
		Rules: &check.RuleResult{Packages: []check.RulePackage{{Rules: []check.DeadRule{{File: hostile, Rule: hostile}}}}},
	}
	r.Coverage.OwnPackages = []string{hostile}
	run("names stay text", r, func() {
		b.eval(`document.querySelector("#map .frame:not(.group)").click()`)
		b.want(crumbs, "All code > The app's own code > "+hostile)
		b.search("onerror")
		b.press("Enter", "End", "Enter")
		b.want(rowNames, hostile+` <b>\u202e `+hostile+" __proto__")
		b.want(`document.querySelector(".finding b").innerText`, hostile)
		b.want(`document.querySelectorAll("img, #rows b, #map b").length`, "0")
		b.want(`document.scripts.length`, "2")
	})

	run("no code", reportOf(), func() {
		b.search("a")
		b.press("Enter", "ArrowRight")
		b.want(found, "0 methods")
	})

	// What keeps it quick is that the document stays small; the benchmarks time it.
	run("200,000 methods", large(), func() {
		const small = `document.querySelectorAll("*").length < 3000`
		b.want(found, "200,000 methods")
		b.want(small, "true")
		b.search("work")
		b.want(`document.getElementById("table").ariaRowCount`, "222001")
		b.want(small, "true")
		b.press("Enter", "End")
		b.want(`document.getElementById("active-row").ariaRowIndex`, "222001")
		b.eval(`document.getElementById("scroller").scrollTop = 28 * 100000`)
		b.frame()
		b.want(`document.querySelector("#rows .row").ariaRowIndex`, "100002")
		b.search("work123456x")
		b.want(rowNames, "org.group34.part1234 Class5 work123456x")
	})
}

func TestPercent(t *testing.T) {
	for compiled, want := range map[int]string{0: "0%", 1: "<1%", 10: "1%", 425: "43%", 999: "99%", 1000: "100%"} {
		if got := Percent(coverage.Amount{Bytes: 1000, CompiledBytes: compiled}); got != want {
			t.Errorf("%d of 1000 is %s, want %s", compiled, got, want)
		}
	}
}

func TestJavaSignature(t *testing.T) {
	for proto, want := range map[string]string{
		"()V":                "()",
		"(I[[JLa/B$C;[LD;)Z": "(int, long[][], B$C, D[]): boolean",
		"()[La/b/C;":         "(): C[]",
	} {
		if got := javaSignature(proto); got != want {
			t.Errorf("%s is %q, want %q", proto, got, want)
		}
	}
	// A DEX file may spell its types in any way.
	for _, proto := range []string{"", "([)", "(La)[", "(;;)L"} {
		if got := javaSignature(proto); !strings.HasPrefix(got, "(") {
			t.Errorf("%s is %q", proto, got)
		}
	}
}

func BenchmarkWriteLarge(b *testing.B) {
	r := large()
	for b.Loop() {
		must(b, r.Write(io.Discard))
	}
}

// BenchmarkBrowserLarge times the page with 200,000 methods, up to its next frame.
func BenchmarkBrowserLarge(b *testing.B) {
	tab, url := startBrowser(b), save(b, large())
	for _, step := range []struct {
		name string
		do   func()
	}{
		{"load", func() { tab.visit(url) }},
		{"search matching all", func() { tab.search("work") }},
		{"search matching one", func() { tab.search("work123456x") }},
	} {
		b.Run(step.name, func(b *testing.B) {
			tab.t = b
			tab.visit(url)
			for b.Loop() {
				step.do()
				tab.frame()
			}
		})
	}
}

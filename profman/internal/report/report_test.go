package report

import (
	"fmt"
	"io"
	"os"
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

func TestShellWord(t *testing.T) {
	for name, want := range map[string]string{
		"out/app-1.0.apk": "app-1.0.apk", "my app.apk": "'my app.apk'", "a$(x)'.apk": `'a$(x)'\''.apk'`, "out/-o.apk": "./-o.apk", "a\nb": `'a\nb'`,
	} {
		if got := fileWord(name); got != want {
			t.Errorf("%q is %s, want %s", name, got, want)
		}
	}
}

func BenchmarkWriteLarge(b *testing.B) {
	r := large()
	for b.Loop() {
		must(b, r.Write(io.Discard))
	}
}

// BenchmarkBrowserLarge times a page up to its next frame: one with 200,000 methods,
// or the file that $ARTPROF_REPORT names.
func BenchmarkBrowserLarge(b *testing.B) {
	tab, url := startChromium(b), fileURL(os.Getenv("ARTPROF_REPORT"))
	if os.Getenv("ARTPROF_REPORT") == "" {
		url = save(b, large())
	}
	for _, step := range []struct {
		name string
		do   func()
	}{
		{"load", func() { tab.visit(url) }},
		{"one letter", func() { tab.search("r") }},
		{"two words", func() { tab.search("e r*e") }},
		{"class and method", func() { tab.search("Controller.handleEvent7") }},
		{"wildcard for all", func() { tab.search("HSPL**->**(**)**") }},
		{"all classes", func() { tab.search("L**;") }},
		{"dead rule", func() { tab.search("HSPLcom/acme/Gone;->run()V") }},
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

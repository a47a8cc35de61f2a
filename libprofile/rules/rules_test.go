package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/rules"
)

func ExampleParse() {
	file := rules.Parse("rules.txt", "java.lang.Math\nSPLa/B;->f(I)V  # a comment\nHXLa/B;->g()V\n", rules.Standard)
	for _, r := range file.Rules {
		fmt.Println(r.Line, r)
	}
	for _, err := range file.Errors {
		fmt.Printf("%v\n%s\n", err, err.Excerpt())
	}
	// Output:
	// 1 Ljava/lang/Math;
	// 2 SPLa/B;->f(I)V
	// rules.txt:3:2: unknown flag 'X' (want H, S or P, then a class such as La/B;)
	// HXLa/B;->g()V
	//  ^
}

// outcome returns a line's rule as text, the column of its error, or "".
func outcome(line string, dialect rules.Dialect) string {
	for r, err := range rules.Scan("f", line, dialect) {
		if err != nil {
			return fmt.Sprint("column ", err.Column)
		}
		return r.String()
	}
	return ""
}

func TestStandard(t *testing.T) {
	for line, want := range map[string]string{
		"":                             "",
		" \t# comment":                 "",
		"\ufeff\u00a0 La/B; \t#c":      "La/B;",
		"PSHHLa;->f(I[JLb;)[La;":       "HSPLa;->f(I[JLb;)[La;",
		"La;->f()V":                    "HLa;->f()V",
		"La;->*":                       "HLa;->*",
		"La;->":                        "La;",
		"{com.app}SLa;-><init>()V":     "{com.app}SLa;-><init>()V",
		"{}La;":                        "La;",
		"HLa b;->c d()Le f;":           "HLa b;->c d()Le f;",
		"HL-$$Lambda;->-$$f()V":        "HL-$$Lambda;->-$$f()V",
		"HSPLa/**;->**(**)**":          "HSPLa/**;->**(**)**",
		"La/**":                        "La/**",
		"L**":                          "L**",
		"**":                           "**",
		"H[I->clone()La;":              "H[I->clone()La;",
		"La/\U0001d6cc;":               "La/\xed\xa0\xb5\xed\xbb\x8c;",
		"La/\xed\xa0\xb5\xed\xbb\x8c;": "La/\xed\xa0\xb5\xed\xbb\x8c;",

		"a.B$C":     "La/B$C;",
		"Launcher":  "LLauncher;",
		"HelloApp":  "LHelloApp;",
		"[[La.B;":   "[[La/B;",
		"[La/B;":    "[La/B;",
		"S":         "S",
		"a.b.*":     "La/b/*;",
		"a.B # why": "La/B;",

		"HLa;->f()V+":                          "HLa;->f()V",
		"HLa;->f()La;+Lb;,,[I":                 "HLa;->f()La;+Lb;,[I",
		"HLa;->f()V+][I[I]Lb;Lc;,Ld;]Le;":      "HLa;->f()V+][I[I]Lb;Lc;,Ld;]Le;",
		"HLa;->f()V+]Lb;megamorphic_types,Lc;": "HLa;->f()V+]Lb;megamorphic_types",
		"HLa;->f()V+]Lb;Lc;,megamorphic_types": "column 20",

		"HLa;":             "column 1",
		"La/B":             "column 5",
		"La.B;":            "column 3",
		"La; Lb;":          "column 4",
		"{a La;":           "column 7",
		"HLé;->f":          "column 8",
		"HLa;->()V":        "column 7",
		"HLa;->f(I":        "column 10",
		"HLa;->f()":        "column 10",
		"HLa;->f()VV":      "column 11",
		"HLa;->f()V x":     "column 12",
		"HLa;->f()V+Lb;,c": "column 16",
		"HLa;->f()V+]":     "column 13",
		"La/\xe9;":         "column 4",
		"Baseline profile": "column 1",
		"a..B":             "column 1",
		"[0->":             "column 1",
		"[I->":             "[I",
		"[V":               "column 1",
		"L" + strings.Repeat("a", rules.MaxLineSize) + ";": "column 1",
	} {
		if got := outcome(line, rules.Standard); got != want {
			t.Errorf("%.60q gives %.60q, want %q", line, got, want)
		}
	}
}

func TestOtherDialects(t *testing.T) {
	if got := outcome("HSPLa;", rules.Profman); got != "La;" {
		t.Errorf("flags on a class give %q", got)
	}
	for line, want := range map[string]string{
		"com.x.Y":       "column 1",
		"HLa;xyz":       "column 5",
		"HLa;->f**":     "column 10",
		"HLa;->f()La;x": "column 13",
		"HLa;":          "column 1",
		"La;->f()V":     "column 1",
		"HLa;->*":       "column 8",
		"[La;":          "",
		"Lcom.x.Y;":     "Lcom.x.Y;",
		"La; whatever":  "La;",
	} {
		if got := outcome(line, rules.Profgen); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestExcerptIsPlainText(t *testing.T) {
	err := rules.Parse("f", "La\x1b[2J;x", rules.Standard).Errors[0]
	if got, want := err.Excerpt(), "La\\x1b[2J;x\n          ^"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func BenchmarkParse(b *testing.B) {
	text := strings.Repeat("HSPLandroidx/compose/runtime/ComposerImpl;->startMovableGroup(ILjava/lang/Object;)V\n", 20_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		rules.Parse("f", text, rules.Standard)
	}
}

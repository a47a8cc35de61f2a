package rules_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/rules"
)

func TestGradleFaults(t *testing.T) {
	for line, want := range map[string]rules.Fault{
		"":                         "",
		"  \t":                     "",
		"# a comment":              "",
		"La/B;":                    "",
		"La/B; # why":              "",
		"PSHLa/B;->f()V  ":         "",
		"HLa/**->**(**)**":         "",
		"[La/B;":                   "",
		"[I":                       "",
		" La/B;":                   rules.LeadingBlank,
		"\t# a comment":            rules.LeadingBlank,
		"\ufeffLa/B;":              rules.InvisibleText,
		"HLa/B;->f()V\u200b":       rules.InvisibleText,
		"\x1a":                     rules.InvisibleText,
		"La/B;# why":               rules.TrailingComment,
		"HLa/B;->f()V # why":       rules.TrailingComment,
		"a.B":                      rules.DottedName,
		"I":                        rules.NotAClass,
		"H[I->clone()La/B;":        rules.NotAClass,
		"{org.ferry}La/B;":         rules.Annotated,
		"La/B;->f()V":              rules.NoFlags,
		"HLa/B;->*":                rules.BareStar,
		"HLa/B;->f()*":             rules.FinalStar,
		"HLa/B;->f()* ":            "",
		"La/B;->":                  rules.BareArrow,
		"HLa/B;->f()V+La/C;":       rules.InlineCaches,
		"HLa/B;->f()V+":            rules.InlineCaches,
		"La/B;->f()V+La/C; # both": rules.InlineCaches,
	} {
		file := rules.Parse("r.txt", "La/First;\n"+line+"\n", rules.Standard)
		var wanted []rules.GradleFault
		if want != "" {
			wanted = append(wanted, rules.GradleFault{File: "r.txt", Line: 2, Text: line, Fault: want})
		}
		if diff := cmp.Diff(wanted, file.GradleFaults()); diff != "" || len(file.Errors) > 0 {
			t.Errorf("%q: errors %v, faults (-want +got):\n%s", line, file.Errors, diff)
		}
	}
}

func TestGradleSetJoinsMendsAndSorts(t *testing.T) {
	const text = `
		HLa/B$C;->f()V
		SLa/B;->get()V+La/C;
		[La/B;
		PLa/B;->get$default()V
		La/B$C;
		I
		{org.ferry}PLa/B;->get()V
		La/Ｚ;
		La/𝛑;
		SLa/B;->*`
	const want = `La/B;
		[La/B;
		SLa/B;->**(**)**
		PLa/B;->get$default()V
		SPLa/B;->get()V
		La/B$C;
		HLa/B$C;->f()V
		La/𝛑;
		La/Ｚ;`
	got := rules.GradleSet(rules.Parse("r.txt", text, rules.Standard).Rules).Text()
	if diff := cmp.Diff(strings.Fields(want), strings.Fields(string(got))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

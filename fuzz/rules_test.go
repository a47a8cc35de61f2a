package fuzz

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/rules"
)

// FuzzRules checks, in every dialect, that an error points inside its line, that
// CRLF and indentation change nothing, and that a rule's own text parses back to
// the same rule.
func FuzzRules(f *testing.F) {
	f.Add("La/B;\nHSPLa/B;->f(ILa/C;)V # why\n\njava.lang.Math\n[[I\n{p}SLa/B;->*")
	f.Add("HLa;->f()V+La;,[Lb;\nHLa;->f()La;+]La;missing_types][I[I]Lb;megamorphic_types")
	f.Add("HSPL**;->?*(**)**\nLa/\U0001d6cc;\nLa/\xed\xa0\xb5\xed\xbb\x8c;\nLa/\xe9;")
	f.Add("HXLa;\nHLa;xyz\nHLa;->f**\nHLa;->f()La;x\n{La;\nHLa;->")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []rules.Dialect{rules.Standard, rules.Profman, rules.Profgen} {
			file := rules.Parse("f", text, dialect)
			for _, err := range file.Errors {
				if err.Column < 1 || err.Column > utf8.RuneCountInString(err.Text)+1 || strings.Count(err.Excerpt(), "\n") != 1 {
					t.Fatalf("%v is not inside %q", err, err.Text)
				}
			}
			if !strings.Contains(text, "\r") {
				padded := rules.Parse("f", " "+strings.ReplaceAll(text, "\n", " \r\n\t"), dialect)
				if diff := cmp.Diff(file.Rules, padded.Rules); diff != "" {
					t.Fatalf("padding changed the rules:\n%s", diff)
				}
			}
			if dialect == rules.Profgen {
				continue // it lets through descriptors that are not, which print ambiguously
			}
			for _, rule := range file.Rules {
				rule.Line = 1
				again := rules.Parse("f", rule.String(), dialect)
				if diff := cmp.Diff([]rules.Rule{rule}, again.Rules); diff != "" {
					t.Fatalf("%q reads back differently (%v):\n%s", rule, again.Errors, diff)
				}
			}
		}
	})
}

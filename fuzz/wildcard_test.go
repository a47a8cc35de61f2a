package fuzz

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/artprof/artprof/libprofile/wildcard"
)

// FuzzWildcard checks the shared automaton against one regular expression for
// each pattern.
func FuzzWildcard(f *testing.F) {
	f.Add("La/**;\nLa/*;\nLa/?;\nLa/B", "La/B;")
	f.Add("**a*a?\n***$1;\n*é*", "La/aa/Thé$1;")
	tokens := regexp.MustCompile(`(?s)\*\*|.`)
	meaning := map[string]string{"?": `[\w<>\[\]]`, "*": `[\w<>\[\]$-]*`, "**": `[\w<>\[\]$/;-]*`}
	f.Fuzz(func(t *testing.T, text, name string) {
		if !utf8.ValidString(text) || !utf8.ValidString(name) || len(text) > 500 {
			t.Skip()
		}
		var set wildcard.Set
		patterns := strings.Split(text, "\n")
		var ids []wildcard.ID
		for _, pattern := range patterns {
			ids = append(ids, set.AddClass(pattern))
		}
		matched := set.Matcher().Class(name)
		for i, pattern := range patterns {
			expression := tokens.ReplaceAllStringFunc(pattern, func(token string) string {
				if class, ok := meaning[token]; ok {
					return class
				}
				return regexp.QuoteMeta(token)
			})
			want := regexp.MustCompile("^" + expression + "$").MatchString(name)
			if got := slices.Contains(matched, ids[i]); got != want {
				t.Errorf("%q matches %q: got %v, want %v", pattern, name, got, want)
			}
		}
	})
}

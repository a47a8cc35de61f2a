package r8map

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"
)

const (
	firstClass  = "p.One -> a:\n# {\"id\":\"sourceFile\",\"fileName\":\"One.kt\"}\n    1:1:void f(p.Two):5:5 -> a\n"
	secondClass = "p.Two -> b:\n    1:1:void g():5:5 -> a\n    1:1:void h():6:6 -> b\n"
)

// headerFor returns what R8 would write above body.
func headerFor(body string) string {
	return fmt.Sprintf("# compiler: R8\n# compiler_version: 9.2.14\n# pg_map_id: 7ea\n# pg_map_hash: SHA-256 %x\n", sha256.Sum256([]byte(body)))
}

func TestIntegrity(t *testing.T) {
	text := headerFor(firstClass+secondClass) + firstClass + secondClass
	for want, variants := range map[Integrity]map[string]string{
		Intact: {
			"as written":        text,
			"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
			"CR":                strings.ReplaceAll(text, "\n", "\r"),
			"padded":            strings.ReplaceAll(text, "\n", " \t\n\n"),
			"no last newline":   strings.TrimSuffix(text, "\n"),
			"comment after":     text + "# uploaded\n",
			"indented comment":  text + "\n  # uploaded",
			"comment before":    strings.Repeat("# licence\n", 1000) + text,
			"library appended":  text + headerFor("") + "j$.List -> j$.a:\n",
			"nothing to rename": headerFor(""),
		},
		Altered: {
			"class cut":    strings.TrimSuffix(text, secondClass),
			"member cut":   strings.TrimSuffix(text, "    1:1:void h():6:6 -> b\n"),
			"member added": text + "    1:1:void i():7:7 -> c\n",
			"edited":       strings.Replace(text, "g()", "x()", 1),
		},
		Unhashed: {
			"no header":      firstClass,
			"hash of a part": firstClass + headerFor(secondClass) + secondClass,
		},
	} {
		for name, variant := range variants {
			if got := mustParse(t, variant).Header().Integrity; got != want {
				t.Errorf("%s: integrity %d, want %d", name, got, want)
			}
		}
	}
}

func TestEmpty(t *testing.T) {
	for _, text := range []string{"", "\r\n \n", "# compiler: R8\n", headerFor(firstClass)} {
		_, err := Parse("mapping.txt", text)
		if _, ok := errors.AsType[*EmptyError](err); !ok {
			t.Errorf("Parse(%q): %v, want an EmptyError", text, err)
		}
	}
}

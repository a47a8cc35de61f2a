package fuzz

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/r8map"
)

// FuzzMapping checks that an error names a line of the file, that everything
// listed can be looked up, and that padding and line endings change nothing.
func FuzzMapping(f *testing.F) {
	example, err := os.ReadFile("../conformance/obfuscated/mapping.txt")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(example))
	f.Add("a.B -> c:\n 1:1:a.B[] d.E.f(int):2:2 -> g\n 1:1:void h():3 -> g\n int d.E.i -> j\n")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := r8map.Parse("mapping.txt", text)
		if _, empty := errors.AsType[*r8map.EmptyError](err); empty {
			return
		}
		if err != nil {
			lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
			if place, ok := errors.AsType[*r8map.SyntaxError](err); !ok || place.Line < 1 || place.Line > lines {
				t.Fatalf("the error has no place in the file: %v", err)
			}
			return
		}
		for _, class := range m.Classes() {
			if class.Removed() {
				continue
			}
			if got := m.OriginalClass(class.Residual); got != class.Original {
				t.Fatalf("%q maps to %q, want %q", class.Residual, got, class.Original)
			}
			for _, member := range class.Members() {
				residual := r8map.Method{Class: class.Residual, Name: member.Name, Proto: member.Proto}
				if got := m.OriginalMethod(residual); got != member.Original {
					t.Fatalf("%q maps to %q, want %q", residual, got, member.Original)
				}
			}
		}
		padded, err := r8map.Parse("mapping.txt", strings.ReplaceAll(text, "\n", " \r\n\r\n\t"))
		if err != nil || !sameClasses(padded, m) {
			t.Fatalf("padding changed the mapping (error: %v)", err)
		}
	})
}

func sameClasses(a, b *r8map.Mapping) bool {
	return slices.EqualFunc(a.Classes(), b.Classes(), func(c, d *r8map.Class) bool {
		return c.Original == d.Original && c.Residual == d.Residual && c.Synthesized == d.Synthesized &&
			slices.Equal(c.FieldOrigins, d.FieldOrigins) && reflect.DeepEqual(c.Members(), d.Members())
	})
}

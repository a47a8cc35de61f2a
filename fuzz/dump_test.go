package fuzz

import (
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/recording/dump"
)

// FuzzDump checks that the rules of a raw dump read back as the same rules on the
// same lines, and that Windows line endings change nothing.
func FuzzDump(f *testing.F) {
	f.Add("=== Dex files  ===\nbase.apk [checksum=1]\n=== profile ===\nProfileInfo [015]\n\nbase.apk [index=0] [checksum=1]\n" +
		"\thot methods: \n\t\tint a.B.f(a.C[], long)[{1:MM}], \n\tstartup methods: \n\t\tvoid a.É.<init>()\n\tclasses: \n\t\ta.B\n\t\tint[]\n")
	f.Add("La/B;\nHSPLa/B;->f(La/C;)V+]La/C;La/D;\n")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := dump.Parse("d", text)
		if err != nil {
			return
		}
		others := []string{d.Text()}
		if !strings.Contains(text, "\r") {
			others = append(others, strings.ReplaceAll(text, "\n", "\r\n"))
		}
		for _, other := range others {
			if again, err := dump.Parse("d", other); err != nil || again.Text() != d.Text() {
				t.Fatalf("%q does not give %q: %v", other, d.Text(), err)
			}
		}
	})
}

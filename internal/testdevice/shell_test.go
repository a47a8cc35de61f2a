package testdevice

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testenv"
)

func TestShellReadsAsTheRealOneDoes(t *testing.T) {
	sh := testenv.Tool(t, "sh")
	ours := shell{exec: func(words []string, _ io.Reader, stdout, _ io.Writer) int {
		if words[0] != "show" {
			return 127
		}
		fmt.Fprintf(stdout, "<%s>\n", strings.Join(words[1:], "><"))
		return 0
	}}
	for _, line := range []string{
		`show a  b`, `show 'a  b' "c  d" e\ f ''`, `show 'it'\''s' "it's" \'`, `show a.B$Inner 'a.B$Inner' "a.B$Inner" a$1b ${x}y $`,
		`show a; show b`, `show 'a; show b'`, "show a\nshow b", "show 'a\nb'", `show a && show b || show c`, `nothing && show b; show c`,
		`show $(show a b)c "$(show a b)" '$(show a)'`, "show `show a` '`show a`'", `show "a\"b\c\\" 'a\b'`, `show a#b #c`,
		`show 'open`, `show "open`, `show a(b)`, `show é "é"`,
	} {
		real := exec.Command(sh, "-c", `show() { s=; for w; do s="$s><$w"; done; printf '%s>\n' "${s#>}"; }`+"\n"+line)
		real.Env, real.Dir = []string{"PATH=/nonexistent"}, t.TempDir()
		want, _ := real.Output() // a syntax error prints nothing
		var got bytes.Buffer
		if ours.run(line, nil, &got, io.Discard); got.String() != string(want) {
			t.Errorf("%s\ngives %q, and the real shell %q", line, got.String(), want)
		}
	}
}

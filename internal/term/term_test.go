package term_test

import (
	"testing"

	"github.com/artprof/artprof/internal/term"
)

func TestSafe(t *testing.T) {
	const name = "é潮 \x1b[2J\u009b\u202e\xff\r\n\t."
	if got, want := term.Safe(name), `é潮 \x1b[2J\u009b\u202e\xff\r\n\t.`; got != want {
		t.Errorf("Safe gives %q, want %q", got, want)
	}
	if got, want := term.SafeLines(name), `é潮 \x1b[2J\u009b\u202e\xff\r`+"\n\t."; got != want {
		t.Errorf("SafeLines gives %q, want %q", got, want)
	}
}

package textfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/textfile"
)

func TestRead(t *testing.T) {
	for data, want := range map[string]string{
		"":                          "",
		"a\xed\xa0\xb5":             "a\xed\xa0\xb5", // modified UTF-8 passes through
		"\xef\xbb\xbfa\xed\xa0\xb5": "a\xed\xa0\xb5",
		"\xff\xfea\x00\xe9\x00":     "aé",
		"\xfe\xff\x00a\x00\xe9":     "aé",
	} {
		if got, err := textfile.Read("f", strings.NewReader(data), 0); got != want || err != nil {
			t.Errorf("%q reads as %q, %v", data, got, err)
		}
	}
	if _, err := textfile.Read("f", strings.NewReader("a\nb\x00"), 0); !strings.HasPrefix(fmt.Sprint(err), "f:2: holds a NUL") {
		t.Errorf("a NUL gives %v", err)
	}
	if _, err := textfile.Read("f", strings.NewReader(""), textfile.MaxSize+1); err == nil {
		t.Error("no limit on size")
	}
}

func TestLines(t *testing.T) {
	var got []string
	for n, line := range textfile.Lines("a\r\n\nb\rc\r\r\nd") {
		got = append(got, fmt.Sprint(n, line))
	}
	if want := "[1a 2 3b 4c 5d]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

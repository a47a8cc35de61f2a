package cmdline

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/filekind"
)

// terminal records what is written to a character device.
type terminal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *terminal) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (*terminal) Stat() (fs.FileInfo, error) {
	return fstest.MapFS{"tty": {Mode: fs.ModeDevice | fs.ModeCharDevice}}.Stat("tty")
}

func run(stdout, stderr io.Writer, do func(*cobra.Command) error, args ...string) int {
	root := &cobra.Command{Use: "tool", Args: Args(0, 0, "flags"), RunE: func(cmd *cobra.Command, _ []string) error { return do(cmd) }}
	return Run(root, args, stdout, stderr)
}

func TestExitCodes(t *testing.T) {
	const usage = "Usage: tool [flags]\nRun 'tool --help' for more.\n"
	for _, test := range []struct {
		err    error
		args   []string
		code   int
		stderr string
	}{
		{nil, nil, 0, ""},
		{ErrFinding, nil, 1, ""},
		{errors.New("a\x1b[2Jb"), nil, 2, `tool: a\x1b[2Jb` + "\n"},
		{Usagef("no"), nil, 2, "tool: no\n" + usage},
		{nil, []string{"--x"}, 2, "tool: unknown flag: --x\n" + usage},
	} {
		var stdout, stderr bytes.Buffer
		code := run(&stdout, &stderr, func(*cobra.Command) error { return test.err }, test.args...)
		if code != test.code || stderr.String() != test.stderr || stdout.Len() > 0 {
			t.Errorf("%v %q: exit %d, stdout %q, stderr %q; want %d and %q", test.err, test.args, code, &stdout, &stderr, test.code, test.stderr)
		}
	}
}

func TestNoValueIsDropped(t *testing.T) {
	for args, want := range map[string]string{
		"sub --one a --many a --many b": "",
		"sub --one a --one b":           "tool sub: --one is given 2 times, but takes one file",
		"sub --one=":                    "tool sub: --one is given an empty value",
		"sub --many a --many=":          "tool sub: --many is given an empty value",
		"sub --words=":                  "tool sub: --words is given an empty value",
		"sub --words=a,b":               "",
	} {
		root, sub := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "sub", Run: func(*cobra.Command, []string) {}}
		root.AddCommand(sub)
		sub.Flags().String("one", "", "")
		sub.Flags().StringArray("many", nil, "")
		sub.Flags().StringSlice("words", nil, "")
		Input(sub, filekind.Rules, "one", "many")
		var stderr bytes.Buffer
		code := Run(root, strings.Fields(args), io.Discard, &stderr)
		if got, _, _ := strings.Cut(stderr.String(), "\n"); got != want || (code == ExitOK) != (want == "") {
			t.Errorf("%s: exit %d, %q; want %q", args, code, got, want)
		}
	}
}

func TestFileBehindStandardInputIsAnInput(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "rules.txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	defer func(own *os.File) { os.Stdin = own }(os.Stdin)
	os.Stdin = f

	root := &cobra.Command{Use: "tool IN", Run: func(*cobra.Command, []string) {}}
	root.Flags().String("output", "", "")
	Input(root, filekind.Rules, "IN")
	Output(root, filekind.Rules, "output")
	var stderr bytes.Buffer
	code := Run(root, []string{"-", "--output", f.Name()}, io.Discard, &stderr)
	if code != ExitError || !strings.Contains(stderr.String(), "would overwrite the input") {
		t.Errorf("exit %d, %q", code, &stderr)
	}
}

func TestProgress(t *testing.T) {
	t.Setenv("TERM", "xterm")
	for work, want := range map[time.Duration]string{
		progressDelay - time.Millisecond: "done\n",
		progressDelay + time.Millisecond: eraseLine + "step 2 (1.0 s)" + eraseLine + "done\n",
	} {
		synctest.Test(t, func(t *testing.T) {
			var tty terminal
			var log bytes.Buffer
			do := func(cmd *cobra.Command) error {
				Status(cmd, "step %d", 2)
				time.Sleep(work)
				_, err := io.WriteString(cmd.OutOrStdout(), "done\n")
				time.Sleep(time.Minute)
				return err
			}
			run(&tty, &tty, do)
			run(&log, &log, do)
			if tty.text.String() != want || log.String() != "done\n" {
				t.Errorf("after %v the terminal shows %q and a log %q, want %q and no progress", work, &tty.text, &log, want)
			}
		})
	}
}

func TestPrinter(t *testing.T) {
	t.Setenv("TERM", "xterm")
	type name string
	for noColour, ok := range map[string]string{"": "\x1b[32mok\x1b[0m", "1": "ok"} {
		t.Setenv("NO_COLOR", noColour)
		var tty terminal
		p := NewPrinter(&tty)
		p.Table("> ", [][]any{{"State", "Count", "Name"}, {Good("ok"), Count(-123456), name("a\x1bb")}})
		want := "> State     Count  Name\n> " + ok + `     -123,456  a\x1bb` + "\n"
		if err := p.Flush(); err != nil || tty.text.String() != want {
			t.Errorf("with NO_COLOR=%s got %q (error: %v), want %q", noColour, &tty.text, err, want)
		}
	}
}

func TestWriteJSON(t *testing.T) {
	const text = "<é\u009b\u202e\x7f>"
	var out bytes.Buffer
	var back string
	if err := errors.Join(WriteJSON(&out, text), json.Unmarshal(out.Bytes(), &back)); err != nil {
		t.Fatal(err)
	}
	if want := `"<é\u009b\u202e\u007f>"` + "\n"; out.String() != want || back != text {
		t.Errorf("got %s, which reads as %q; want %s", &out, back, want)
	}
}

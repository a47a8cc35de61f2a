//go:build linux

package testoutputs

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/zipedit"
)

// fixture is a file that each trial's folder starts with.
type fixture struct {
	name string
	kind filekind.Kind
	from string // a path under conformance, or else
	text string
}

// Beside these there is shipped.apk, which is app.apk with app.prof in it.
var fixtures = []fixture{
	{"app.apk", filekind.APK, "app/app.apk", ""},
	{"v2.apk", filekind.APK, "app/app-v2.apk", ""},
	{"app.prof", filekind.Profile, "testdata/android17/s5.prof", ""},
	{"app.dm", filekind.DM, "testdata/convert/play.dm", ""},
	{"rules.txt", filekind.Rules, "", "# Start-up\nLtide/app/Main;\nHSPLtide/core/Almanac;->at(I)I\n"},
	{"bundle.aab", filekind.AAB, "obfuscated/app.aab", ""},
	{"mapping.txt", filekind.Mapping, "obfuscated/mapping.txt", ""},
	{"classes.jar", filekind.Library, "obfuscated/original.jar", ""},
	{"rowers.dex", filekind.Dex, "real-art/traces/Rowers/app.dex", ""},
	{"rowers.trace", filekind.Trace, "real-art/traces/Rowers/v3-streaming.trace.gz", ""},
	{"events.dex", filekind.Dex, "testdata/run/programs/Events.dex", ""},
	{"page.html", filekind.HTML, "", "<!DOCTYPE html>\n<title>Tides</title>\n"},
	{"notes", 0, "", "Buy milk.\n"},
}

// trial is one output in a folder of its own.
type trial struct {
	*testing.T
	Output
	suite Suite
	test  string
	line  string // without the output
	dir   string
}

func newTrial(t *testing.T, s Suite, test string, out Output, line string) *trial {
	tr := &trial{t, out, s, test, line, t.TempDir()}
	for _, f := range fixtures {
		data := []byte(f.text)
		if f.from != "" {
			var err error
			data, err = os.ReadFile(filepath.Join(s.Fixtures, f.from))
			tr.check(err)
		}
		tr.write(f.name, string(data))
	}
	var shipped strings.Builder
	apk := strings.NewReader(tr.read("app.apk"))
	tr.check(zipedit.Rewrite(&shipped, apk, apk.Size(), zipedit.Edit{Put: []zipedit.File{{Name: input.APKProfileEntry, Data: []byte(tr.read("app.prof"))}}}))
	tr.write("shipped.apk", shipped.String())
	for _, setup := range s.Setup {
		if out, err := tr.process(strings.Fields(setup)).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", setup, err, out)
		}
	}
	return tr
}

func (t *trial) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t *trial) path(name string) string { return filepath.Join(t.dir, name) }

func (t *trial) write(name, content string) {
	t.check(os.WriteFile(t.path(name), []byte(content), 0o644))
}

func (t *trial) read(name string) string {
	t.Helper()
	data, err := os.ReadFile(t.path(name))
	t.check(err)
	return string(data)
}

func (t *trial) open(path string, mode int) *os.File {
	f, err := os.OpenFile(path, mode, 0o644)
	t.check(err)
	t.Cleanup(func() { f.Close() })
	return f
}

// contents returns every file in the folder, hidden or not.
func (t *trial) contents() map[string]string {
	entries, err := os.ReadDir(t.dir)
	t.check(err)
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(t.path(entry.Name())) // a link may lead nowhere
		files[entry.Name()] = string(data)
	}
	return files
}

func (t *trial) wantContents(want map[string]string, after string) {
	t.Helper()
	got := t.contents()
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
		old, had := want[name]
		if now, has := got[name]; has != had || now != old {
			t.Fatalf("after %s, %s has come, gone or changed", after, name)
		}
	}
}

const hangsAfter = 2 * time.Minute

func (t *trial) process(args []string) *exec.Cmd {
	program, err := os.Executable()
	t.check(err)
	ctx, cancel := context.WithTimeout(t.Context(), hangsAfter)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, append([]string{"-test.run=^" + t.test + "$", "--"}, args...)...)
	// No command may find a device, and none is part of a shard or writes a test report.
	cmd.Env = append(os.Environ(), folderVariable+"="+t.dir, "ADB=/nonexistent", "GO_TEST_WRAP=0", "TEST_TOTAL_SHARDS=", "TESTBRIDGE_TEST_ONLY=")
	return cmd
}

// command returns the trial's line with the output at path, and with more words.
func (t *trial) command(path string, more ...string) *exec.Cmd {
	var files []*os.File
	if t.Descriptor {
		files, path = []*os.File{t.open(t.path(path), os.O_RDWR|os.O_CREATE)}, "3"
	}
	words := slices.DeleteFunc(strings.Fields(t.line), func(word string) bool {
		flag, _, _ := strings.Cut(word, "=")
		return slices.ContainsFunc(more, func(other string) bool { return strings.HasPrefix(other, flag+"=") })
	})
	cmd := t.process(slices.Concat(words, []string{"--" + t.Flag + "=" + path}, more))
	cmd.ExtraFiles = files
	return cmd
}

// finish runs cmd, and returns whether it did its job and what it said on stderr.
func (t *trial) finish(cmd *exec.Cmd) (ok bool, stderr string) {
	var text strings.Builder
	if cmd.Stderr == nil {
		cmd.Stderr = &text
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	exit := cmd.ProcessState.ExitCode()
	return exit == 0 || exit == 1, text.String() // a finding is no failure
}

func (t *trial) succeeds(cmd *exec.Cmd) {
	t.Helper()
	if ok, stderr := t.finish(cmd); !ok {
		t.Fatalf("%q failed:\n%s", cmd.Args[3:], stderr)
	}
}

// refused wants cmd to fail, to mention one of texts, and to change nothing.
func (t *trial) refused(cmd *exec.Cmd, texts ...string) {
	t.Helper()
	before := t.contents()
	ok, stderr := t.finish(cmd)
	line := strings.Join(cmd.Args[3:], " ")
	if ok || len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(stderr, text) }) {
		t.Errorf("%s\nexit code %d; want an error that mentions one of %q, and got:\n%s", line, cmd.ProcessState.ExitCode(), texts, stderr)
	}
	t.wantContents(before, line)
}

package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// A goldenCase is cases/NAME/case.json: one recorded run of AOSP's profman.
// Paths are relative to the case's folder. Stderr is never compared.
type goldenCase struct {
	About     string
	Tool      string // android16 or android11
	Args      []string
	FDs       map[int]descriptor // opened before the run
	Exit      int
	Stdout    string            // the file with the exact output, which is otherwise empty
	Outputs   map[string]string // a path that is written, and the file that it must match
	Unordered bool              // the dex entries of output profiles may come in any order
}

type descriptor struct {
	Path string
	Mode string // a key of openModes
}

var openModes = map[string]int{
	"r":  os.O_RDONLY,
	"rw": os.O_RDWR | os.O_CREATE,
	"w":  os.O_WRONLY | os.O_CREATE | os.O_TRUNC,
}

const caseTimeout = 30 * time.Second

func TestCases(t *testing.T) {
	for _, path := range glob(t, "cases/*/case.json") {
		folder := filepath.Dir(path)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			decoder := json.NewDecoder(bytes.NewReader(readFile(t, path)))
			decoder.DisallowUnknownFields()
			var c goldenCase
			if err := decoder.Decode(&c); err != nil {
				t.Fatal(err)
			}
			t.Log(c.About)
			c.check(t, folder)
		})
	}
}

func (c goldenCase) check(t *testing.T, folder string) {
	work, inputs := stageCase(t, folder)
	exit, stdout := c.run(t, work)
	if exit != c.Exit {
		t.Errorf("exit code %d, want %d", exit, c.Exit)
	}
	var wantStdout []byte
	if c.Stdout != "" {
		wantStdout = readFile(t, filepath.Join(folder, c.Stdout))
	}
	if diff := cmp.Diff(string(wantStdout), string(stdout)); diff != "" {
		t.Errorf("stdout (-want +got):\n%s", diff)
	}
	for name, golden := range c.Outputs {
		path := filepath.Join(work, name)
		delete(inputs, path)
		want, got := readFile(t, filepath.Join(folder, golden)), readFile(t, path)
		if diff := c.diffOutput(t, want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	for path, before := range inputs {
		if !bytes.Equal(readFile(t, path), before) {
			t.Errorf("input %s was changed", filepath.Base(path))
		}
	}
}

// diffOutput compares profiles by content, and other files byte for byte.
func (c goldenCase) diffOutput(t *testing.T, want, got []byte) string {
	if !bytes.HasPrefix(want, []byte("pro\x00")) {
		return cmp.Diff(string(want), string(got))
	}
	wantContent, gotContent := decodeContent(t, want), decodeContent(t, got)
	if c.Unordered {
		wantContent.sortDexes()
		gotContent.sortDexes()
	}
	return cmp.Diff(wantContent, gotContent)
}

// stageCase copies the APKs and a case, without its answers, to a scratch
// folder. It returns the case's place there, and each copy's content by path.
func stageCase(t *testing.T, folder string) (work string, inputs map[string][]byte) {
	top := t.TempDir()
	work = filepath.Join(top, folder)
	if err := errors.Join(os.MkdirAll(work, 0o777), os.Mkdir(filepath.Join(top, "app"), 0o777)); err != nil {
		t.Fatal(err)
	}
	inputs = map[string][]byte{}
	for _, source := range append(glob(t, "app/*.apk"), glob(t, folder+"/*")...) {
		if name := filepath.Base(source); name == "want" || name == "case.json" {
			continue
		}
		path := filepath.Join(top, source)
		inputs[path] = readFile(t, source)
		if err := os.WriteFile(path, inputs[path], 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return work, inputs
}

func (c goldenCase) run(t *testing.T, work string) (exit int, stdout []byte) {
	args := c.Args
	if c.Tool == "android11" {
		args = append([]string{"--compat=android11"}, args...)
	}
	profman := binary(t, "profman")
	ctx, cancel := context.WithTimeout(t.Context(), caseTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, profman, args...)
	cmd.Dir = work
	cmd.Stderr = t.Output()
	cmd.ExtraFiles = c.openDescriptors(t, work)
	stdout, err := cmd.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || ctx.Err() != nil {
		t.Fatal(errors.Join(err, ctx.Err()))
	}
	return cmd.ProcessState.ExitCode(), stdout
}

// openDescriptors returns the files for [exec.Cmd.ExtraFiles], where a nil
// entry leaves its number closed.
func (c goldenCase) openDescriptors(t *testing.T, work string) []*os.File {
	if len(c.FDs) > 0 && runtime.GOOS == "windows" {
		t.Skip("Windows has no numbered descriptors to inherit")
	}
	const first = 3
	var files []*os.File
	for number, fd := range c.FDs {
		mode, ok := openModes[fd.Mode]
		if !ok || number < first {
			t.Fatalf("cannot open descriptor %d in mode %q", number, fd.Mode)
		}
		file, err := os.OpenFile(filepath.Join(work, fd.Path), mode, 0o666)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { file.Close() })
		for len(files) <= number-first {
			files = append(files, nil)
		}
		files[number-first] = file
	}
	return files
}

//go:build linux

package testoutputs

import (
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/artprof/artprof/internal/filekind"
)

var faults = []struct {
	name        string
	try         func(*trial)
	beforeWork  bool // it is met before the command does anything
	descriptors bool // it applies to a flag that takes one
}{
	{"none", (*trial).sound, true, true},
	{"content of another kind", (*trial).otherContent, true, true},
	{"name of another kind", (*trial).otherName, true, false},
	{"an input", (*trial).anInput, true, true},
	{"another output", (*trial).anotherOutput, true, false},
	{"no such folder", (*trial).noFolder, true, false},
	{"local folders", (*trial).localFolders, false, false},
	{"a name for a descriptor", (*trial).throughDescriptors, false, false},
	{"full device", (*trial).fullDevice, false, false},
	{"report cannot be printed", (*trial).unprintedReport, false, false},
	{"signals", (*trial).signals, false, false},
}

// name is the output's usual one.
func (t *trial) name() string { return "out" + t.Kind.Extension() }

func kindOf(content string) filekind.Kind {
	return filekind.ByContent(strings.NewReader(content), int64(len(content)))
}

func (t *trial) wantOwnKind(content string) {
	t.Helper()
	// A list of classes is the one output that has no mark of its own.
	if got := kindOf(content); content == "" || got&t.Kind == 0 && t.Kind&filekind.ClassList == 0 {
		t.Errorf("the output is %d bytes of kind %#x, which is not %s; does filekind.ByContent know it?", len(content), uint32(got), t.Kind)
	}
}

// sound also shows that the other faults' refusals are not the line's own.
func (t *trial) sound() {
	if stop, stops := t.suite.StopsAt[t.Command]; stops {
		t.refused(t.command(t.name()), stop)
		return
	}
	for _, name := range []string{t.name(), "plain"} {
		t.write(name, "") // as mktemp leaves it
		for range 2 {
			t.succeeds(t.command(name))
			t.wantOwnKind(t.read(name))
		}
	}
	for name := range t.contents() {
		if strings.HasPrefix(name, ".") {
			t.Errorf("%s was left behind", name)
		}
	}
}

func (t *trial) otherContent() {
	for _, f := range fixtures {
		names := []string{"old", "old" + t.Kind.Extension()}
		switch {
		case f.kind&t.Kind != 0, f.kind == 0 && t.suite.AnyName:
			continue
		case f.kind == 0:
			names = names[:1] // under the kind's own name it may be a damaged output
		}
		for _, name := range names {
			t.write(name, t.read(f.name))
			t.refused(t.command(name), name, "descriptor 3")
		}
	}
}

func (t *trial) otherName() {
	if t.suite.AnyName {
		t.Skip("any name is taken")
	}
	for other := range (^t.Kind).Each {
		if name := "new" + other.Extension(); filekind.ByName(name) != 0 && filekind.ByName(name)&t.Kind == 0 {
			t.refused(t.command(name), name+" would get")
		}
	}
}

// inputs returns the files that the line names.
func (t *trial) inputs() (names []string) {
	for _, word := range strings.Fields(t.line) {
		name := word[strings.IndexByte(word, '=')+1:]
		if _, err := os.Stat(t.path(name)); err == nil {
			names = append(names, name)
		}
	}
	return names
}

func (t *trial) anInput() {
	for _, input := range t.inputs() {
		if t.Adds && kindOf(t.read(input))&t.Kind != 0 {
			continue // it would only be added to
		}
		for _, link := range []func(from, to string) error{os.Link, os.Symlink} {
			t.check(link(t.path(input), t.path(t.name())))
			if t.Adds || t.NoLinks {
				t.refused(t.command(t.name()), t.name(), "descriptor 3")
			} else {
				t.refused(t.command(t.name()), "would overwrite the input")
			}
			t.check(os.Remove(t.path(t.name())))
		}
	}
}

func (t *trial) anotherOutput() {
	const twice = "two different outputs"
	t.check(os.Symlink(".", t.path("here")))
	t.check(os.Symlink("new", t.path("soft")))
	t.write("empty", "")
	t.check(os.Link(t.path("empty"), t.path("hard")))
	for _, other := range t.suite.Outputs {
		if other.Command != t.Command || other.Flag == t.Flag || other.Descriptor {
			continue
		}
		for _, pair := range [][2]string{{"new", "new"}, {"new", "here/new"}, {"new", "soft"}, {"empty", "hard"}} {
			t.refused(t.command(pair[0], "--"+other.Flag+"="+pair[1]), twice)
		}
	}
}

func (t *trial) noFolder() { t.refused(t.command("missing/"+t.name()), "missing/") }

func (t *trial) localFolders() {
	words := strings.Fields(t.line)
	for i, word := range words {
		at := strings.IndexByte(word, '=') + 1
		if slices.Contains(t.inputs(), word[at:]) {
			words[i] = word[:at] + t.path(word[at:])
		}
	}
	t.line = strings.Join(words, " ")
	t.write(t.name(), "")
	t.succeeds(t.command(t.path(t.name())))
	content := t.read(t.name())
	if inner, err := gzip.NewReader(strings.NewReader(content)); err == nil {
		data, err := io.ReadAll(inner)
		t.check(err)
		content = string(data)
	}
	// The folder's own name needs no escape, in whatever format it would be written.
	if folder := filepath.Base(filepath.Dir(t.dir)); strings.Contains(content, folder[len(folder)-12:]) {
		t.Errorf("the output names the folder %s", t.dir)
	}
}

func (t *trial) throughDescriptors() {
	if t.NoLinks {
		t.Skip("such a name is a link")
	}
	const earlier = "an earlier line\n"
	t.check(os.Symlink("/dev/fd/3", t.path("link")))
	for _, name := range []string{"/dev/stdout", "/dev/stderr", "/dev/fd/3", "/proc/self/fd/3", "link"} {
		t.write("log", earlier)
		log, cmd := t.open(t.path("log"), os.O_WRONLY|os.O_APPEND), t.command(name)
		switch name {
		case "/dev/stdout":
			cmd.Stdout = log
		case "/dev/stderr":
			cmd.Stderr = log
		default:
			cmd.ExtraFiles = []*os.File{log}
		}
		t.succeeds(cmd)
		rest, kept := strings.CutPrefix(t.read("log"), earlier)
		if !kept || rest == "" {
			t.Fatalf("%s: the log was not added to, and now starts %.40q", name, t.read("log"))
		}
		if name != "/dev/stderr" { // which has the warnings too
			t.wantOwnKind(rest)
		}
	}
	t.refused(t.command("/dev/fd/99"), "/dev/fd/99")
}

func (t *trial) fullDevice() {
	if t.NoLinks {
		t.Skip("the command reads its output too")
	}
	t.refused(t.command("/dev/full"), unix.ENOSPC.Error())
}

// reportTo returns the trial's command, with the report going to a file.
func (t *trial) reportTo(f *os.File) *exec.Cmd {
	if t.suite.Silent {
		t.Skip("there is no report")
	}
	cmd := t.command(t.name())
	if slices.Contains(t.suite.ReportsOnStderr, t.Command) {
		cmd.Stderr = f
	} else {
		cmd.Stdout = f
	}
	return cmd
}

func (t *trial) unprintedReport() {
	full := t.open("/dev/full", os.O_WRONLY)
	t.refused(t.reportTo(full))
	t.write(t.name(), "")
	t.refused(t.reportTo(full))
}

// signals holds the command up at its report, by when its outputs are staged.
func (t *trial) signals() {
	before := t.contents()
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGPIPE} {
		reader, writer := t.fullPipe()
		cmd := t.reportTo(writer)
		t.check(cmd.Start())
		exited := make(chan error, 1)
		go func() { exited <- cmd.Wait() }()
		for hidden := []string(nil); len(hidden) == 0; hidden, _ = filepath.Glob(t.path("." + t.name() + "*")) {
			select {
			case err := <-exited:
				t.Fatalf("the command ended before it had staged its output: %v", err)
			case <-time.After(2 * time.Millisecond):
			}
		}
		if sig == syscall.SIGPIPE {
			t.check(reader.Close())
		} else {
			t.check(cmd.Process.Signal(sig))
		}
		if <-exited == nil || sig != syscall.SIGPIPE && cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != sig {
			t.Errorf("after %s: %s", sig, cmd.ProcessState)
		}
		t.wantContents(before, sig.String())
	}
}

func (t *trial) fullPipe() (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	t.check(err)
	t.Cleanup(func() { reader.Close(); writer.Close() })
	size, err := unix.FcntlInt(writer.Fd(), unix.F_GETPIPE_SZ, 0)
	t.check(err)
	_, err = writer.Write(make([]byte, size))
	t.check(err)
	return reader, writer
}

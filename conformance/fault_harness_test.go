//go:build linux

package conformance

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Limits for [sandbox.start], as ulimit's options.
const (
	noLimit        = ""
	fullDisk       = "-f 1" // no file may grow beyond one block
	fewDescriptors = "-n 1024"
	littleMemory   = "-d 262144" // KiB
)

const (
	hangsAfter      = 2 * time.Minute
	exampleLocation = "--dex-location=base.apk"
)

// sandbox is a folder in which profman is run under hard conditions. It starts
// with the example app as app.apk.
type sandbox struct {
	*testing.T
	dir string
}

func newSandbox(t *testing.T) sandbox {
	t.Parallel()
	s := sandbox{t, t.TempDir()}
	apk, err := os.ReadFile("app/app.apk")
	s.check(err)
	s.write("app.apk", apk)
	return s
}

func (s sandbox) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s sandbox) path(name string) string { return filepath.Join(s.dir, name) }

func (s sandbox) write(name string, data []byte) {
	s.Helper()
	// A child forked meanwhile would close the file late, which looks like a write.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	s.check(os.WriteFile(s.path(name), data, 0o644))
}

func (s sandbox) read(name string) []byte {
	s.Helper()
	data, err := os.ReadFile(s.path(name))
	s.check(err)
	return data
}

func (s sandbox) open(name string, mode int) *os.File {
	s.Helper()
	f, err := os.OpenFile(s.path(name), mode, 0)
	s.check(err)
	s.Cleanup(func() { f.Close() })
	return f
}

func (s sandbox) names() []string {
	s.Helper()
	entries, err := os.ReadDir(s.dir)
	s.check(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (s sandbox) wantContent(name string, want []byte) {
	s.Helper()
	if got := s.read(name); !bytes.Equal(got, want) {
		s.Errorf("%s holds the wrong content (%d bytes, want %d)", name, len(got), len(want))
	}
}

// process is a running profman.
type process struct {
	sandbox
	cmd            *exec.Cmd
	stdout, stderr strings.Builder
	exited         chan struct{}
}

// start runs profman under a limit. It inherits files as descriptors 3 and up.
func (s sandbox) start(limit string, args []string, files ...*os.File) *process {
	s.Helper()
	command := append([]string{binary(s, "profman")}, args...)
	if limit != noLimit {
		// ulimit sets the hard limit too, so that Go's runtime cannot raise it.
		command = append([]string{"sh", "-c", fmt.Sprintf(`ulimit %s && exec "$@"`, limit), "sh"}, command...)
	}
	ctx, cancel := context.WithTimeout(s.Context(), hangsAfter)
	p := &process{sandbox: s, cmd: exec.CommandContext(ctx, command[0], command[1:]...), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.ExtraFiles, p.cmd.Stdout, p.cmd.Stderr = s.dir, files, &p.stdout, &p.stderr
	err := p.cmd.Start()
	go func() {
		defer cancel()
		_ = p.cmd.Wait() // want reads the exit code
		close(p.exited)
	}()
	s.check(err)
	return p
}

// want waits for the end, and checks the exit code and what stderr must mention.
func (p *process) want(exit int, mentions ...string) {
	p.Helper()
	<-p.exited
	stderr := p.stderr.String()
	lacks := func(text string) bool { return !strings.Contains(stderr, text) }
	if got := p.cmd.ProcessState.ExitCode(); got != exit || slices.ContainsFunc(mentions, lacks) || !lacks("\ngoroutine ") {
		p.Fatalf("%.300s\nexit code %d, want %d and a mention of %q; stderr:\n%.1000s", p.cmd, got, exit, mentions, stderr)
	}
}

// run is start and want for a command that should succeed. It returns stdout.
func (s sandbox) run(args ...string) string {
	s.Helper()
	p := s.start(noLimit, args)
	p.want(0)
	return p.stdout.String()
}

func withExampleApp(args ...string) []string { return append(args, "--apk=app.apk", exampleLocation) }

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

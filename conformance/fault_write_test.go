//go:build linux

package conformance

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/artprof/artprof/libprofile/codec"
)

// writers are the modes that write a file. Each writes "out", from the inputs
// that [sandbox.prepareWriters] makes, and each result is over 1,024 bytes.
var writers = []struct {
	name        string
	args        []string
	cannotWrite int // the exit code
}{
	{"create", withExampleApp("--create-profile-from=annotated.txt", "--reference-profile-file=out"), 255},
	{"bprof", withExampleApp("--create-profile-from=order.txt", "--output-profile-type=bprof", "--reference-profile-file=out"), 255},
	{"merge", []string{"--force-merge", "--profile-file=app.prof", "--reference-profile-file=out"}, 4},
	{"key update", withExampleApp("--copy-and-update-profile-key", "--profile-file=app.prof", "--reference-profile-file=out"), 23},
	{"boot image", withExampleApp("--generate-boot-image-profile", "--profile-file=boot.prof", "--debug-append-uses=true", "--out-profile-path=out"), 252},
	{"test profile", []string{"--generate-test-profile=out", "--generate-test-profile-seed=1"}, 255},
}

// prepareWriters makes the writers' inputs.
func (s sandbox) prepareWriters() {
	const rule = "Ltide/core/Almanac;->at(I)I\n"
	var annotated strings.Builder
	for i := range 100 {
		fmt.Fprintf(&annotated, "{com.example.app%d}HS%s", i, rule)
	}
	s.write("annotated.txt", []byte(annotated.String()))
	s.write("order.txt", []byte(strings.Repeat(rule, 200)))
	s.run(withExampleApp("--create-profile-from=annotated.txt", "--reference-profile-file=app.prof")...)
	s.run(withExampleApp("--create-profile-from=annotated.txt", "--reference-profile-file=boot.prof", "--output-profile-type=boot")...)
}

// oldOutput makes "out" a small file of the kind that a writer replaces, and returns it.
func (s sandbox) oldOutput(writer string) []byte {
	old := hotMethods(s, codec.V015, 1, 2, 3)
	if writer == "boot image" {
		old = []byte("Ltide/core/Units;\n")
	}
	s.write("out", old)
	return old
}

// watch returns a descriptor that becomes readable on an event at the path.
func (s sandbox) watch(path string, events uint32) int {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	s.check(err)
	s.Cleanup(func() { unix.Close(fd) })
	_, err = unix.InotifyAddWatch(fd, path, events)
	s.check(err)
	return fd
}

// sawEvent waits for an event on a watch, for some milliseconds at most.
func sawEvent(watch, milliseconds int) bool {
	n, _ := unix.Poll([]unix.PollFd{{Fd: int32(watch), Events: unix.POLLIN}}, milliseconds)
	return n > 0
}

// await waits for an event on a watch, or for the end of the process.
func (p *process) await(watch int) {
	for !sawEvent(watch, 100) && p.running() {
	}
}

// TestKillWhileWriting kills each mode at its first change to the folder.
func TestKillWhileWriting(t *testing.T) {
	for _, w := range writers {
		t.Run(w.name, func(t *testing.T) {
			s := newSandbox(t)
			s.prepareWriters()
			old := s.oldOutput(w.name)

			// A kill can come too late to tell, so first make sure that there is no
			// moment at all at which the old file is changed in place.
			original := s.open("out", os.O_RDONLY)
			s.run(w.args...)
			kept := make([]byte, len(old)+1)
			if n, _ := original.ReadAt(kept, 0); !bytes.Equal(kept[:n], old) {
				t.Fatal("the old file was written in place")
			}
			complete := s.read("out")

			for _, event := range []uint32{unix.IN_CREATE | unix.IN_MODIFY, unix.IN_MODIFY} {
				s.write("out", old)
				watch := s.watch(s.dir, event)
				p := s.start(noLimit, w.args)
				p.await(watch)
				_ = p.cmd.Process.Kill() // it may have finished
				<-p.exited
				if got := s.read("out"); !bytes.Equal(got, old) && !bytes.Equal(got, complete) {
					t.Fatalf("the kill left %d bytes, neither the old file nor the new", len(got))
				}
			}
			// Nothing that a kill leaves behind gets in the way.
			s.run(w.args...)
			s.wantContent("out", complete)
		})
	}
}

func TestFullDisk(t *testing.T) {
	for _, w := range writers {
		t.Run(w.name, func(t *testing.T) {
			s := newSandbox(t)
			s.prepareWriters()
			old, before := s.oldOutput(w.name), s.names()
			s.start(fullDisk, w.args).want(w.cannotWrite, "out", unix.EFBIG.Error())
			s.wantContent("out", old)
			if after := s.names(); !slices.Equal(after, before) {
				t.Errorf("the folder holds %s, want %s", after, before)
			}

			for _, mode := range []int{os.O_RDWR, os.O_RDWR | os.O_APPEND} {
				if args, files := s.byDescriptor(w.args, mode); len(files) > 0 && w.name != "boot image" {
					s.start(fullDisk, args, files...).want(w.cannotWrite, unix.EFBIG.Error())
					s.wantContent("out", old)
				}
			}
		})
	}
}

// byDescriptor rewrites a command to take its profiles in the -fd forms.
func (s sandbox) byDescriptor(args []string, mode int) (rewritten []string, files []*os.File) {
	for _, arg := range args {
		if flag, name, _ := strings.Cut(arg, "="); strings.HasSuffix(flag, "profile-file") {
			arg = fmt.Sprintf("%s-fd=%d", flag, 3+len(files))
			files = append(files, s.open(name, mode))
		}
		rewritten = append(rewritten, arg)
	}
	return rewritten, files
}

func TestDumpToFullDisk(t *testing.T) {
	s := newSandbox(t)
	s.prepareWriters()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	s.check(err)
	defer full.Close()
	for _, mode := range []string{"--dump-only", "--dump-classes-and-methods"} {
		s.start(noLimit, withExampleApp(mode, "--profile-file=app.prof", "--dump-output-to-fd=3"), full).want(255, unix.ENOSPC.Error())
	}
}

// TestReadOnlyInputs also watches how the inputs are opened, since permissions
// do not bind root.
func TestReadOnlyInputs(t *testing.T) {
	s := newSandbox(t)
	s.prepareWriters()
	watches := map[string]int{}
	for _, name := range s.names() {
		if name != "out" {
			s.check(os.Chmod(s.path(name), 0o444))
			watches[name] = s.watch(s.path(name), unix.IN_CLOSE_WRITE|unix.IN_MODIFY|unix.IN_ATTRIB)
		}
	}
	for _, w := range writers {
		s.oldOutput(w.name)
		s.run(w.args...)
	}
	s.run(withExampleApp("--dump-only", "--profile-file=app.prof", "--reference-profile-file=boot.prof")...)
	s.run(withExampleApp("--dump-classes-and-methods", "--profile-file=app.prof", "--reference-profile-file=boot.prof")...)
	for name, watch := range watches {
		if sawEvent(watch, 0) {
			t.Errorf("%s was opened for writing", name)
		}
	}
}

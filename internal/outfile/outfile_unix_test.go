//go:build unix

package outfile_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/filelock"
	"github.com/artprof/artprof/internal/outfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(path, content string) outfile.Output {
	return outfile.Output{Path: path, Kind: filekind.Text, Data: []byte(content), AnyName: true}
}

// oldFile moves to a folder that holds only "old".
func oldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("old", []byte("old content"), 0o600))
}

func wantFiles(t *testing.T, count int, name, content string) {
	t.Helper()
	names, _ := filepath.Glob("*") // this matches hidden files too
	if got, _ := os.ReadFile(name); string(got) != content || len(names) != count {
		t.Errorf("%s holds %q among %q; want %q among %d files", name, got, names, content, count)
	}
}

func TestWriteFollowsLinksAndKeepsTheMode(t *testing.T) {
	oldFile(t)
	must(t, os.Symlink("old", "link"))
	must(t, os.Symlink("absent", "dangling"))
	must(t, outfile.Write(nil, text("link", "a"), text("dangling", "b")))
	wantFiles(t, 4, "old", "a")
	wantFiles(t, 4, "absent", "b")
	if info, err := os.Stat("old"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is not kept: %v, %v", info, err)
	}
}

func TestFailuresChangeNothing(t *testing.T) {
	oldFile(t)
	var set outfile.Set
	for name, err := range map[string]error{
		"a later output fails": outfile.Write(nil, text("old", ""), text("no/folder", "")),
		"one path twice":       outfile.Write(nil, text("old", ""), text("./old", "")),
		"fill fails": set.Stream(text("old", ""), func(w io.Writer) error {
			w.Write(make([]byte, 1<<20))
			return errors.New("no more")
		}),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	must(t, set.Commit())
	wantFiles(t, 1, "old", "old content")
}

func TestOverwrite(t *testing.T) {
	for _, mode := range []int{os.O_RDWR, os.O_WRONLY | os.O_APPEND} {
		oldFile(t)
		f, err := os.OpenFile("old", mode, 0)
		must(t, err)
		for _, content := range []string{"much longer than before", "short"} {
			must(t, new(outfile.Set).Overwrite(f, text("", content)))
			wantFiles(t, 1, "old", content)
		}
		must(t, f.Close())
	}
	f, err := os.Open("old")
	must(t, err)
	defer f.Close()
	if new(outfile.Set).Overwrite(f, text("", "x")) == nil {
		t.Error("wrote to a read-only descriptor")
	}
	wantFiles(t, 1, "old", "short")
}

func addLine(path string, fail error) error {
	var set outfile.Set
	defer set.Close()
	err := set.Update(text(path, ""), func(old *io.SectionReader) ([]byte, error) {
		data, err := io.ReadAll(old)
		return append(data, "line\n"...), cmp.Or(err, fail)
	})
	if err != nil {
		return err
	}
	return set.Commit()
}

func TestUpdatesAtOnceAllCount(t *testing.T) {
	oldFile(t)
	var all sync.WaitGroup
	for i := range 64 {
		all.Go(func() {
			fail := []error{nil, errors.New("nothing to add")}[i%2]
			if err := addLine("new", fail); err != fail {
				t.Errorf("got %v, want %v", err, fail)
			}
		})
	}
	all.Wait()
	wantFiles(t, 2, "new", strings.Repeat("line\n", 32))
}

func TestFailedUpdateLeavesNoFile(t *testing.T) {
	oldFile(t)
	if addLine("new", errors.New("nothing to add")) == nil {
		t.Error("no error")
	}
	wantFiles(t, 1, "old", "old content")
}

// A descriptor is written where it stands, but an update takes in the whole file.
func TestNamesForDescriptors(t *testing.T) {
	oldFile(t)
	inherit := func(offset int64) string {
		fd, err := syscall.Open("old", syscall.O_RDWR, 0) // without O_CLOEXEC, as a shell opens it
		must(t, err)
		t.Cleanup(func() { syscall.Close(fd) })
		_, err = syscall.Seek(fd, offset, io.SeekStart)
		must(t, err)
		return fmt.Sprint("/dev/fd/", fd)
	}
	must(t, outfile.Write(nil, text(inherit(4), "hat\n")))
	wantFiles(t, 1, "old", "old hat\n")
	must(t, addLine(inherit(0), nil))
	wantFiles(t, 1, "old", "old hat\nline\n")

	own, err := os.OpenFile("old", os.O_RDWR, 0)
	must(t, err)
	defer own.Close()
	if outfile.Write(nil, text(fmt.Sprint("/dev/fd/", own.Fd()), "")) == nil {
		t.Error("wrote to a file that the process had opened for itself")
	}
}

func TestPeekSeesNoHalfWrittenFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.prof")
	must(t, os.WriteFile(path, []byte("half"), 0o600))
	held, err := filelock.Open(path, filelock.Wait)
	must(t, err)
	defer held.Close()
	size := make(chan int64, 1)
	go func() {
		defer close(size)
		new(outfile.Set).Peek(path, func(old *io.SectionReader) error {
			size <- old.Size()
			return nil
		})
	}()
	time.Sleep(50 * time.Millisecond) // too short a time only weakens the test
	must(t, os.WriteFile(path, []byte("half and half"), 0o600))
	must(t, filelock.Unlock(held))
	if got := <-size; got != int64(len("half and half")) {
		t.Errorf("saw %d bytes", got)
	}
}

package outfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/artprof/artprof/internal/filekind"
)

func unnamedIn(t *testing.T, dir string) *temporary {
	f := unnamed(filepath.Join(dir, "out"), nil)
	if f == nil {
		t.Skip("this file system has no unnamed files")
	}
	t.Cleanup(func() { f.Close() })
	return f
}

// A pipe is written last, so it can hold a run up while the file is staged.
func TestWriteLeavesNothingForASignalToFind(t *testing.T) {
	dir := t.TempDir()
	unnamedIn(t, dir)
	file, pipe := filepath.Join(dir, "out"), filepath.Join(dir, "pipe")
	if err := unix.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() {
		done <- Write(nil, Output{Path: file, Kind: filekind.Text, Data: []byte("new")}, Output{Path: pipe, Kind: filekind.Text, Data: make([]byte, 4<<20)})
	}()
	reader, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if _, err := reader.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v, want only the pipe", entries)
	}
	if _, err := io.Copy(io.Discard, reader); err != nil {
		t.Fatal(err)
	}
	err = <-done
	if got, _ := os.ReadFile(file); err != nil || string(got) != "new" {
		t.Errorf("the file holds %q (%v)", got, err)
	}
}

func TestCopyOver(t *testing.T) {
	dir := t.TempDir()
	f, target := unnamedIn(t, dir), filepath.Join(dir, "out")
	if _, err := f.WriteString("new"); err != nil {
		t.Fatal(err)
	}
	err := copyOver(f.File, target, nil)
	got, _ := os.ReadFile(target)
	if entries, _ := os.ReadDir(dir); err != nil || string(got) != "new" || len(entries) != 1 {
		t.Errorf("the file holds %q among %v (%v)", got, entries, err)
	}
}

package pages_test

import (
	"bytes"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/artprof/artprof/internal/pages"
)

// The size of these items divides no page.
func TestMake(t *testing.T) {
	type item [5]*int
	for _, n := range []int{0, 100, 1<<20/40 + 1, 2 << 20 / 40, 3<<20/40 + 1} {
		items := pages.Make[item](n)
		if len(items) != n || cap(items) != n || slices.ContainsFunc(items, func(i item) bool { return i != item{} }) {
			t.Errorf("got %d items and room for %d, want %d that are zero", len(items), cap(items), n)
		}
	}
}

func TestView(t *testing.T) {
	const size = 3<<20 + 5
	content := pages.Make[byte](size)
	for i := range content {
		content[i] = byte(i % 251)
	}
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	for _, offset := range []int{0, 4097, size - 10} {
		equal := false
		err := pages.View(f, int64(offset), size-offset, func(b []byte) error {
			equal = bytes.Equal(b, content[offset:])
			return nil
		})
		if err != nil || !equal {
			t.Errorf("from %d: equal is %v, and the error %v", offset, equal, err)
		}
	}
	err = pages.View(f, 1<<20, size, func(b []byte) error {
		crc32.ChecksumIEEE(b)
		return nil
	})
	if err == nil {
		t.Error("read past the end of the file")
	}
}

package classlib

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestDexIsBuiltFromTheseSources(t *testing.T) {
	var sources []string
	if err := fs.WalkDir(os.DirFS("."), "src", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sources = append(sources, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	slices.Sort(sources)
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n") // as Git may check them out on Windows
	}
	text := read("throwables.txt")
	for _, path := range sources {
		text += read(path)
	}
	if fmt.Sprintf("%x\n", sha256.Sum256([]byte(text))) != read("sources.sha256") {
		t.Error("the sources have changed since classes.dex was made; run scripts/build-dex library")
	}
}

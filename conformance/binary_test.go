// Package conformance tests the built binaries against golden files and
// command scripts. CONTRIBUTING.md says how to add to them.
package conformance

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
)

// binDir holds the binaries, under the names that users call them by.
var binDir string

// noADB, as the variable ADB, keeps "profman device" from a contributor's phone.
const noADB = "/nonexistent/adb"

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "artprof-bin-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binDir)
	os.Setenv("ADB", noADB)
	m.Run()
}

// binary returns the path of "profman", "profgen" or "jitsim".
func binary(t testing.TB, name string) string {
	t.Helper()
	if err := installBinaries(); err != nil {
		t.Fatal(err)
	}
	return binaryPath(name)
}

func binaryPath(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(binDir, name)
}

var installBinaries = sync.OnceValue(func() error {
	install := buildBinaries
	if os.Getenv("ARTPROF_RUNFILES") != "" {
		install = linkRunfiles
	}
	if err := install(); err != nil {
		return err
	}
	return link(binaryPath("profman"), binaryPath("profgen"))
})

// link copies on Windows, where a symbolic link takes a privilege.
func link(target, path string) error {
	if runtime.GOOS != "windows" {
		return os.Symlink(target, path)
	}
	data, err := os.ReadFile(target)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o777)
}

// linkRunfiles installs the binaries that Bazel built, or those at absolute paths.
func linkRunfiles() error {
	for name := range strings.FieldsSeq(os.Getenv("ARTPROF_RUNFILES")) {
		path, err := runfiles.Rlocation(name)
		if err != nil {
			return err
		}
		if err := link(path, filepath.Join(binDir, filepath.Base(path))); err != nil {
			return err
		}
	}
	return nil
}

// buildBinaries installs the binaries under plain `go test`.
func buildBinaries() error {
	build := exec.Command("go", "build", "-o", binDir, "../profman", "../jitsim")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	// `go test` reuses a result until something that the test process itself
	// opened changes, so open each folder that the child processes read.
	return filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return err
	})
}

// Package testenv finds the outside programs that some tests check against.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// LookPath returns the path of a program, or "" if it is not installed. When
// ARTPROF_REQUIRE_TOOLS is set, as in CI, a missing program is an error, so
// that no test is skipped unnoticed.
func LookPath(name string) (string, error) {
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
		return path, nil
	case os.Getenv("ARTPROF_REQUIRE_TOOLS") != "":
		return "", fmt.Errorf("ARTPROF_REQUIRE_TOOLS is set: %w", err)
	default:
		return "", nil
	}
}

// Tool returns the path of a program. Without the program it skips the test,
// or fails it when [LookPath] requires the program.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := LookPath(name)
	if err != nil {
		t.Fatal(err)
	}
	if path == "" {
		t.Skipf("%s is not on PATH", name)
	}
	return path
}

package conformance

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestProfilesOfRealART(t *testing.T) {
	apps, _ := filepath.Glob("real-art/jit/*/app.*")
	if len(apps) < 49 {
		t.Fatalf("found only %d programs", len(apps))
	}
	for _, app := range apps {
		dir := filepath.Dir(app)
		name := filepath.Base(dir)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			golden := func(file string) string {
				data, err := os.ReadFile(filepath.Join(dir, file))
				if err != nil && (file != "flags" || !errors.Is(err, fs.ErrNotExist)) {
					t.Fatal(err)
				}
				return string(data)
			}
			stdoutOf := func(program string, args ...string) string {
				var stderr bytes.Buffer
				cmd := exec.Command(binary(t, program), args...)
				cmd.Stderr = &stderr
				out, err := cmd.Output()
				if err != nil {
					t.Fatalf("%s: %v\n%s", program, err, &stderr)
				}
				return string(out)
			}

			saved := filepath.Join(t.TempDir(), "new.prof")
			run := []string{"run", app, name, "--compile-time", "1ns", "--startup", "1000s", "--profile-out", saved}
			if diff := cmp.Diff(golden("stdout.txt"), stdoutOf("jitsim", append(run, strings.Fields(golden("flags"))...)...)); diff != "" {
				t.Errorf("output (-ART +ours):\n%s", diff)
			}
			rules := slices.Sorted(strings.Lines(stdoutOf("profman", "show", saved, "--apk", app, "--rules", "--inline-caches")))
			if diff := cmp.Diff(slices.Sorted(strings.Lines(golden("expected.txt"))), rules); diff != "" {
				t.Errorf("profile (-ART +ours):\n%s", diff)
			}
		})
	}
}

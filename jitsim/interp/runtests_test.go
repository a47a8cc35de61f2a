package interp

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/dex"
)

// TestRunTests runs the programs in the folder that ARTPROF_RUN_TESTS names, and logs
// how many print what they should. Each is a subfolder with classes.dex, whose class
// Main is run, and expected-stdout.txt, as ART's run-tests are once they are built.
//
// Most of ART's need more than the interpreter has, so the test fails only for a fault
// in the interpreter, or if nothing passes.
func TestRunTests(t *testing.T) {
	root := os.Getenv("ARTPROF_RUN_TESTS")
	if root == "" {
		t.Skip("set ARTPROF_RUN_TESTS to a folder of built programs")
	}
	programs := must(filepath.Glob(filepath.Join(root, "*", "classes.dex")))
	var passed, stopped int
	for _, path := range programs {
		dir := filepath.Dir(path)
		want, err := os.ReadFile(filepath.Join(dir, "expected-stdout.txt"))
		if err != nil {
			t.Fatal(err)
		}
		files, err := dex.Parse(must(os.ReadFile(path)))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		var out strings.Builder
		// ART's harness gives each test the name of its JNI library.
		result, err := Run(newRuntime(), Config{
			Dexes: files, MainClass: "LMain;", Args: []string{"arttest"}, Stdout: &out, Limits: Limits{Steps: 5_000_000_000},
		})
		switch name := filepath.Base(dir); {
		case errors.Is(err, ErrInternal):
			t.Errorf("%s: %v", name, err)
		case err != nil:
			stopped++
			t.Logf("%s stopped: %v", name, err)
		case result.ExitCode != 0 || out.String() != string(want):
			t.Logf("%s differs, with exit code %d", name, result.ExitCode)
		default:
			passed++
		}
	}
	t.Logf("%d of %d passed; %d stopped with an error and %d differ", passed, len(programs), stopped, len(programs)-passed-stopped)
	if passed == 0 {
		t.Errorf("no program under %s passed", root)
	}
}

package conformance

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/artprof/artprof/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the expected files inside scripts when cmp fails")

// TestScripts runs testdata/AREA/NAME.txtar as the subtest AREA/NAME.
func TestScripts(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	var areas []string
	for _, script := range glob(t, "testdata/*/*.txtar") {
		areas = append(areas, filepath.Dir(script))
	}
	for _, area := range slices.Compact(areas) {
		t.Run(filepath.Base(area), func(t *testing.T) {
			t.Parallel()
			bin := filepath.Dir(binary(t, "profman"))
			testscript.Run(t, testscript.Params{
				Dir:                 area,
				Cmds:                scriptCommands,
				Condition:           scriptCondition,
				RequireExplicitExec: true,
				RequireUniqueNames:  true,
				UpdateScripts:       *update,
				Setup: func(env *testscript.Env) error {
					env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
					env.Setenv("ADB", noADB)
					env.Setenv("APP", filepath.Join(here, "app", "app.apk"))
					env.Setenv("APP_V2", filepath.Join(here, "app", "app-v2.apk"))
					env.Setenv("CASES", filepath.Join(here, "cases"))
					env.Setenv("TESTDATA", filepath.Join(here, "testdata"))
					env.Setenv("REPO", filepath.Dir(here))
					return nil
				},
			})
		})
	}
}

// scriptCondition answers [tool:NAME], which holds if NAME is installed.
func scriptCondition(condition string) (bool, error) {
	name, ok := strings.CutPrefix(condition, "tool:")
	if !ok {
		return false, fmt.Errorf("unknown condition %q", condition)
	}
	path, err := testenv.LookPath(name)
	return path != "", err
}

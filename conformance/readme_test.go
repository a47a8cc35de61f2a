package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/internal/testenv"
)

// TestReadme runs the README's examples in order, in a folder that looks like the
// top of the repository. A console block must print what it shows. Of an sh
// block, the lines that run our binaries must succeed.
func TestReadme(t *testing.T) {
	sh, dir := testenv.Tool(t, "sh"), t.TempDir()
	for _, folder := range []string{"conformance", "examples"} {
		target, err := filepath.Abs(filepath.Join("..", folder))
		if err == nil {
			err = os.Symlink(target, filepath.Join(dir, folder))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	ran := 0
	run := func(line string) string {
		ran++
		cmd := exec.Command(sh, "-c", line)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(binary(t, "profman"))+string(os.PathListSeparator)+os.Getenv("PATH"))
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
		return string(out)
	}
	readme := string(readFile(t, "../README.md"))
	for _, block := range regexp.MustCompile("(?s)```(sh|console)\n(.*?)```").FindAllStringSubmatch(readme, -1) {
		var transcript string
		for line := range strings.Lines(block[2]) {
			if command, ok := strings.CutPrefix(line, "go run ./"); ok {
				run(command)
			} else if command, ok := strings.CutPrefix(line, "$ "); ok {
				transcript += line + run(command)
			}
		}
		if diff := cmp.Diff(block[2], transcript); block[1] == "console" && diff != "" {
			t.Errorf("the README differs from the output (-README +output):\n%s", diff)
		}
	}
	if ran == 0 {
		t.Error("found no examples")
	}

	// The table of jobs names files that a user would have. Cobra checks the flags
	// before it prints help, so that much can be tested without them.
	for _, row := range regexp.MustCompile("`((?:profman|jitsim) [a-z]+ [^`]*)`").FindAllStringSubmatch(readme, -1) {
		if !strings.Contains(row[1], "profgen") {
			run(row[1] + " --help")
		}
	}
}

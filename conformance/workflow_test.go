//go:build unix

package conformance

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// A workflowStep is a step of a GitHub workflow, or of a composite action.
type workflowStep struct {
	Run string
	Env map[string]string
}

func readYAML(t *testing.T, path string, into any) {
	t.Helper()
	if err := yaml.Unmarshal(readFile(t, path), into); err != nil {
		t.Fatal(err)
	}
}

// A runner runs the shell steps of a job as GitHub's does. It skips those that use an action.
type runner struct {
	dir      string
	env      map[string]string
	contexts map[string]string // the value of each ${{ expression }}
}

// run stops at the first step that fails, and returns its exit code.
func (r runner) run(t *testing.T, steps []workflowStep) (exit int, log string) {
	t.Helper()
	expression := regexp.MustCompile(`\$\{\{ (.*?) \}\}`)
	for _, step := range steps {
		if step.Run == "" {
			continue
		}
		if strings.Contains(step.Run, "${{") {
			t.Fatalf("an expression is pasted into the shell line %s", step.Run)
		}
		cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Dir, cmd.Env = r.dir, os.Environ()
		env := maps.Clone(r.env)
		maps.Copy(env, step.Env)
		for name, value := range env {
			cmd.Env = append(cmd.Env, name+"="+expression.ReplaceAllStringFunc(value, func(match string) string {
				value, known := r.contexts[expression.FindStringSubmatch(match)[1]]
				if !known {
					t.Fatalf("%s has no value", match)
				}
				return value
			}))
		}
		out, err := cmd.CombinedOutput()
		log += string(out)
		if failure, ok := errors.AsType[*exec.ExitError](err); ok {
			return failure.ExitCode(), log
		} else if err != nil {
			t.Fatal(err)
		}
	}
	return 0, log
}

// printArguments is a program that prints its name and its arguments, each in brackets.
const printArguments = "#!/bin/sh\nprintf '[%s]' \"${0##*/}\" \"$@\"; echo\n"

func TestReleaseWorkflowPassesTheTagAsData(t *testing.T) {
	var workflow struct {
		Jobs map[string]struct {
			Env   map[string]string
			Steps []workflowStep
		}
	}
	readYAML(t, "../.github/workflows/release.yml", &workflow)
	job := workflow.Jobs["release"]
	for _, tag := range []string{"v1.2.3", "v1$(false)`false`;'\"&"} {
		dir := t.TempDir()
		for _, name := range []string{"bin/go", "bin/gh", "dist/" + tag + "/SHA256SUMS", "dist/" + tag + "/a.zip"} {
			putFile(t, filepath.Join(dir, name), printArguments)
		}
		job.Env["PATH"], job.Env["LC_ALL"] = dir+"/bin:"+os.Getenv("PATH"), "C"
		contexts := map[string]string{"github.ref_name": tag, "github.token": "", "github.repository": "example/artprof"}
		exit, log := runner{dir, job.Env, contexts}.run(t, job.Steps)
		want := strings.ReplaceAll("[go][run][./scripts/release][TAG]\n"+
			"[gh][release][create][TAG][--draft][--verify-tag][--title][TAG][--notes][See CHANGELOG.md.][dist/TAG/SHA256SUMS][dist/TAG/a.zip]\n", "TAG", tag)
		if exit != 0 || log != want {
			t.Errorf("exit code %d, and ran\n%swant\n%s", exit, log, want)
		}
	}
}

//go:build unix

package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testenv"
)

type actionInputs = map[string]string

// A pullRequest is a checkout of one commit, whose origin has the base as the branch main.
type pullRequest struct {
	*testing.T
	dir, base, summary string
}

const (
	baseRules = "HSPLtea/Kettle;-><init>()V\n"
	addedRule = "HSPLtea/Main;->main([Ljava/lang/String;)V\n"
)

// newPullRequest commits the files of base, and then those of head over them. The
// checkout also gets app.apk, which has a profile, and mapping.txt.
func newPullRequest(t *testing.T, base, head map[string]string) pullRequest {
	testenv.Tool(t, "git")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	origin, pr := t.TempDir(), pullRequest{T: t, dir: t.TempDir(), summary: filepath.Join(t.TempDir(), "summary")}
	commit := func(files map[string]string) {
		for name, content := range files {
			putFile(t, filepath.Join(origin, name), content)
		}
		pr.exec(origin, "git", "add", ".")
		pr.exec(origin, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Change")
	}
	pr.exec(origin, "git", "init", "-b", "main")
	commit(base)
	pr.base = pr.exec(origin, "git", "rev-parse", "HEAD")
	pr.exec(origin, "git", "switch", "-c", "topic")
	commit(head)
	pr.exec(".", "git", "clone", "--depth=1", "file://"+origin, pr.dir)
	pr.exec("obfuscated", binary(t, "profman"), "embed", "app.apk", "rules.txt", "--mapping=mapping.txt", "-o", pr.dir+"/app.apk")
	putFile(t, pr.dir+"/mapping.txt", string(readFile(t, "obfuscated/mapping.txt")))
	putFile(t, pr.summary, "")
	return pr
}

func (pr pullRequest) exec(dir, program string, args ...string) string {
	pr.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		pr.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

// expect runs action.yml, and wants an exit code and a summary that has each of parts.
func (pr pullRequest) expect(with actionInputs, wantExit int, parts ...string) (summary, log string) {
	pr.Helper()
	var action struct {
		Inputs map[string]any
		Runs   struct{ Steps []workflowStep }
	}
	readYAML(pr.T, "../action.yml", &action)
	defaults := actionInputs{"app": "app.apk", "mapping": "mapping.txt", "base": pr.base, "profman": binary(pr, "profman")}
	contexts := map[string]string{}
	for name := range action.Inputs {
		value, given := with[name]
		if !given {
			value = defaults[name]
		}
		contexts["inputs."+name] = value
	}
	top, err := filepath.Abs("..")
	if err != nil {
		pr.Fatal(err)
	}
	before := len(readFile(pr, pr.summary))
	env := map[string]string{"GITHUB_ACTION_PATH": top, "GITHUB_STEP_SUMMARY": pr.summary}
	exit, log := runner{pr.dir, env, contexts}.run(pr.T, action.Runs.Steps)
	summary = string(readFile(pr, pr.summary)[before:])
	if exit != wantExit {
		pr.Errorf("%q: exit code %d, want %d\n%s", with, exit, wantExit, log)
	}
	for _, part := range parts {
		if !strings.Contains(summary, part) {
			pr.Errorf("%q: the summary lacks %q:\n%s", with, part, summary)
		}
	}
	return summary, log
}

func TestActionComparesRulesOfAnyName(t *testing.T) {
	for _, name := range []string{
		"src/main/baseline-prof.txt", "-x.txt", "@list.txt", ":(top)[a]*.txt", "é, \\n/$(touch ran) `touch ran`; \"it's\".txt",
	} {
		pr := newPullRequest(t, map[string]string{name: baseRules}, map[string]string{name: baseRules + addedRule})
		app := strings.TrimSuffix(name, ".txt") + ".apk"
		pr.exec(pr.dir, "mv", "--", "app.apk", app)
		pr.expect(actionInputs{"app": app, "rules": "\r\n  " + name + " \r\n\n"}, 0, "### OK", "1 method added.", "+ "+addedRule)
		if _, err := os.Stat(pr.dir + "/ran"); err == nil {
			t.Errorf("the name %q was run", name)
		}
	}
}

func TestActionFindsTheBaseRules(t *testing.T) {
	pr := newPullRequest(t,
		map[string]string{"folder/a.txt": baseRules, "folder/README.md": "Not rules.", "same.txt": baseRules},
		map[string]string{"folder/sub/b.txt": addedRule, "fresh/a.txt": baseRules + addedRule})
	putFile(t, pr.dir+"/generated.txt", baseRules)
	pr.expect(actionInputs{"rules": "folder/", "base": "main"}, 0, "since "+pr.base[:12], "1 method added.")
	pr.expect(actionInputs{"rules": "fresh\n" + pr.dir + "/same.txt"}, 0, "2 methods added.", "identical")
	pr.expect(actionInputs{"rules": "generated.txt"}, 0, "not compared:\n\n    generated.txt\n")
	if summary, _ := pr.expect(actionInputs{"rules": "fresh", "base": ""}, 0, "### OK"); strings.Contains(summary, "Changes") {
		t.Errorf("without a base, the summary is\n%s", summary)
	}
}

func TestActionFails(t *testing.T) {
	pr := newPullRequest(t,
		map[string]string{"rules.txt": baseRules, "mended.txt": "not a rule\n"},
		map[string]string{"rules.txt": baseRules + "Ltea/Gone;\n", "mended.txt": baseRules})
	pr.expect(actionInputs{"rules": "rules.txt", "min-match": "90"}, 1, "### FAILED", "few-rules-match", "+ Ltea/Gone;")
	pr.expect(actionInputs{"app": " \n"}, 2, `"app" is empty`)
	pr.expect(actionInputs{"app": "<b>.apk"}, 2, "check could not finish", "\n    profman check: ", "<b>.apk")
	pr.expect(actionInputs{"profman": "missing/profman"}, 2, "check could not finish")
	pr.expect(actionInputs{"rules": "mended.txt"}, 2, "### OK", "diff could not finish", "old/mended.txt:1")
	for _, base := range []string{"gone", "--upload-pack=false", "main:refs/heads/made"} {
		pr.expect(actionInputs{"rules": "rules.txt", "base": base}, 2, "### OK", "could not be fetched")
	}
}

func TestActionPassesEachInput(t *testing.T) {
	pr := newPullRequest(t, nil, nil)
	putFile(t, pr.dir+"/tools/profman", printArguments)
	with := actionInputs{"profman": "tools/profman", "base": "", "app": "a.apk\nb c.apk"}
	want := "[profman][check][--format=markdown][a.apk][b c.apk]"
	help := pr.exec(".", binary(t, "profman"), "check", "--help")
	for name := range strings.FieldsSeq("rules mapping dm startup since since-mapping api own min-match min-own fail-on") {
		with[name] = name + " 1\n$" + name
		want += "[--" + name + "=" + name + " 1][--" + name + "=$" + name + "]"
		if !strings.Contains(help, " --"+name+" ") {
			t.Errorf("check has no --%s", name)
		}
	}
	_, log := pr.expect(with, 0, want+"\n")
	frame := regexp.MustCompile(`(?s)\A::stop-commands::(\w{32})\n.*\n::(\w+)::\n\z`).FindStringSubmatch(log)
	if frame == nil || frame[1] != frame[2] {
		t.Errorf("the runner would obey commands in this log:\n%s", log)
	}
}

func TestActionKeepsTheSummaryBelowGitHubsLimit(t *testing.T) {
	pr := newPullRequest(t, nil, nil)
	putFile(t, pr.summary, strings.Repeat("\n", 1<<20-100))
	summary, log := pr.expect(nil, 0, "The summary is full.")
	if len(summary) > 100 || !strings.Contains(log, "### OK") {
		t.Errorf("the summary gained %q, and the log is %q", summary, log)
	}
}

func TestActionBuildsProfman(t *testing.T) {
	if os.Getenv("ARTPROF_RUNFILES") != "" {
		t.Skip("a Bazel test has neither the go command nor the sources")
	}
	newPullRequest(t, nil, nil).expect(actionInputs{"profman": ""}, 0, "### OK")
}

// Package testinputs takes every input of every command through the faults of
// its kind, and through the other forms that a sound file may have. It finds the
// inputs in the commands' definitions, so a new one is tested as soon as it is
// declared.
package testinputs

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
)

// Command is a command and what it takes.
type Command struct {
	Name   string // the words that select it: "device install"
	Params []cmdline.Param
	// Required names the flags that must be given.
	Required []string
}

// FromCobra returns the commands under root.
func FromCobra(root *cobra.Command) (commands []Command) {
	for _, cmd := range cmdline.Commands(root) {
		c := Command{Name: strings.TrimPrefix(cmd.CommandPath(), root.Name()+" "), Params: cmdline.Params(cmd)}
		for _, p := range c.Params {
			if p.Position < 0 && cmd.Flag(p.Name).Annotations[cobra.BashCompOneRequiredFlag] != nil {
				c.Required = append(c.Required, p.Name)
			}
		}
		commands = append(commands, c)
	}
	return commands
}

// Suite is one front end.
type Suite struct {
	// Main runs a command line on the process's own streams, and returns its exit code.
	Main     func(args []string) int
	Commands []Command
	// Fixtures is the path of the folder conformance.
	Fixtures string
	// Values completes the command lines. By default a line has a sample for each
	// argument, for each required flag, for --apk and for the input under test. A key
	// is a command's name, or that and an input's. A value is "NAME=VALUE ...", where
	// an empty VALUE leaves NAME out.
	Values map[string]string
	// StopsAt has, for a command that cannot finish here, what its error says once
	// it has accepted its inputs.
	StopsAt map[string]string
	// AppOnDevice names the commands that cannot hold a mapping against its app here.
	AppOnDevice []string
	// FindsBadLines names the inputs, as "COMMAND INPUT", in which a line that is
	// not a rule is a finding and no error.
	FindsBadLines []string
	// LikeAOSP is for flags that must accept whatever AOSP's accept. They are given
	// only files that cannot be read at all, and may fail with any code.
	LikeAOSP bool
}

const childVariable = "ARTPROF_TEST_INPUTS_CHILD"

// Run runs the suite. t must be a top-level test that does nothing else, since
// each command runs in a new process of that test.
func (s Suite) Run(t *testing.T) {
	if os.Getenv(childVariable) != "" {
		os.Exit(s.Main(os.Args[slices.Index(os.Args, "--")+1:]))
	}
	samples, test := newSamples(t, s.Fixtures), t.Name()
	for _, c := range s.Commands {
		for _, p := range c.Params {
			if p.Role == cmdline.Reads {
				t.Run(c.Name+" "+p.Name, func(t *testing.T) {
					t.Parallel()
					(&trial{t, s, test, samples, c, p, s.values(c, p)}).run()
				})
			}
		}
	}
}

func (s Suite) values(c Command, tested cmdline.Param) map[string]string {
	values := map[string]string{}
	for _, p := range c.Params {
		switch {
		case p.Position < 0 && p.Name != tested.Name && p.Name != "apk" && !slices.Contains(c.Required, p.Name):
		case p.Role == cmdline.Reads:
			values[p.Name] = sampleOf(p.Kind)
		case p.Role != cmdline.NoFile:
			values[p.Name] = outputStem + p.Kind.Extension()
		}
	}
	for pair := range strings.FieldsSeq(s.Values[c.Name] + " " + s.Values[c.Name+" "+tested.Name]) {
		name, value, _ := strings.Cut(pair, "=")
		values[name] = value
	}
	return values
}

const outputStem = "out"

// trial is the test of one input of one command.
type trial struct {
	*testing.T
	suite   Suite
	test    string
	samples samples
	command Command
	param   cmdline.Param
	values  map[string]string
}

type outcome struct {
	line           string
	exit           int
	stdout, stderr string
	outputs        map[string][]byte
}

func (o outcome) String() string {
	return fmt.Sprintf("%s\nexit code %d, outputs %q\n%.300s%.600s", o.line, o.exit, slices.Sorted(maps.Keys(o.outputs)), o.stdout, o.stderr)
}

func (t *trial) run() {
	sample := t.values[t.param.Name]
	data, known := t.samples[sample]
	if !known {
		t.Fatalf("there is no sample %q for this kind of input; add one in internal/testinputs/samples.go", sample)
	}
	sound := t.with(variant{files: one(data)})
	if stop, stops := t.suite.StopsAt[t.command.Name]; stops && !strings.Contains(sound.stderr, stop) || !stops && sound.exit > cmdline.ExitFinding {
		t.Fatalf("the command fails with sound inputs. Complete its line in this test's Values, under %q or %q, or list it in StopsAt.\n%s",
			t.command.Name, t.command.Name+" "+t.param.Name, sound)
	}
	for _, v := range t.faults(sample) {
		got := t.with(v)
		refused := got.exit == cmdline.ExitError || t.suite.LikeAOSP && got.exit != 0
		if v.badLines && got.exit == cmdline.ExitFinding && slices.Contains(t.suite.FindsBadLines, t.command.Name+" "+t.param.Name) {
			refused, got.stderr = true, got.stderr+got.stdout
		}
		if !refused || len(got.outputs) > 0 || !strings.Contains(got.stderr, givenStem) || !strings.Contains(got.stderr, v.says) {
			t.Errorf("%s: want an error that names the file and says %q, and no output. If the command takes such a file, declare that kind too.\n%s", v.name, v.says, got)
		}
	}
	for _, v := range t.forms(sample) {
		got := t.with(v)
		if got.exit != sound.exit || got.exit == cmdline.ExitError && !strings.Contains(got.stderr, t.suite.StopsAt[t.command.Name]) ||
			!maps.EqualFunc(got.outputs, sound.outputs, bytes.Equal) {
			t.Errorf("%s: want the same result as from the plain file.\n%s", v.name, got)
		}
	}
}

// givenStem names the file under test, apart from every other.
const givenStem = "given"

// with runs the command in a folder of its own, with v as the input under test.
func (t *trial) with(v variant) outcome {
	dir, values := t.TempDir(), maps.Clone(t.values)
	given := givenStem + filepath.Ext(values[t.param.Name])
	values[t.param.Name] = given
	for _, name := range values {
		if data, ok := t.samples[name]; ok {
			t.write(filepath.Join(dir, name), data)
		}
	}
	var stdin []byte
	if v.piped {
		values[t.param.Name], stdin = "-", v.files[""]
	} else {
		for name, data := range v.files {
			t.write(filepath.Join(dir, given, name), data)
		}
	}
	args := t.line(values)
	self, err := os.Executable()
	t.check(err)
	cmd := exec.CommandContext(t.Context(), self, append([]string{"-test.run=^" + t.test + "$", "--"}, args...)...)
	var stdout, stderr strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, bytes.NewReader(stdin), &stdout, &stderr
	cmd.Env = append(os.Environ(), childVariable+"=1", "ADB="+filepath.Join(dir, "no-such-adb"), "GORACE=atexit_sleep_ms=0")
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		t.check(err)
	}
	got := outcome{strings.Join(args, " "), cmd.ProcessState.ExitCode(), stdout.String(), stderr.String(), t.outputs(dir)}
	if strings.Contains(got.stderr, "\ngoroutine ") {
		t.Errorf("%s: crashed.\n%s", v.name, got)
	}
	return got
}

func (t *trial) line(values map[string]string) []string {
	args := strings.Fields(t.command.Name)
	for _, p := range t.command.Params {
		if p.Position >= 0 {
			args = append(args, strings.Fields(values[p.Name])...)
			delete(values, p.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if values[name] != "" {
			args = append(args, "--"+name+"="+values[name])
		}
	}
	return args
}

func (t *trial) outputs(dir string) map[string][]byte {
	entries, err := os.ReadDir(dir)
	t.check(err)
	outputs := map[string][]byte{}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, outputStem+".") {
			outputs[name], err = os.ReadFile(filepath.Join(dir, name))
			if t.check(err); filekind.ByName(name) == filekind.HTML {
				outputs[name] = nil // a report names its inputs
			}
		}
	}
	return outputs
}

func (t *trial) write(path string, data []byte) {
	t.check(os.MkdirAll(filepath.Dir(path), 0o755))
	t.check(os.WriteFile(path, data, 0o644))
}

func (t *trial) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

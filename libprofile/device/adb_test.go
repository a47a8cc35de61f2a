package device

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testenv"
)

func TestFindADB(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the programs here have no extension")
	}
	top := t.TempDir()
	for _, name := range []string{"ADB", "PATH", "ANDROID_HOME", "ANDROID_SDK_ROOT", "HOME", "LOCALAPPDATA"} {
		t.Setenv(name, "")
	}
	if _, err := FindADB(); ProblemOf(err) != NoADB {
		t.Errorf("without any: %v", err)
	}
	// Each outranks those before it. None of them is ever run.
	for _, c := range [][3]string{
		{"HOME", "home", "home/Android/Sdk/platform-tools/adb"},
		{"ANDROID_HOME", "sdk", "sdk/platform-tools/adb"},
		{"PATH", "bin", "bin/adb"},
		{"ADB", "own/bridge", "own/bridge"},
	} {
		want := filepath.Join(top, c[2])
		os.MkdirAll(filepath.Dir(want), 0o755)
		os.WriteFile(want, nil, 0o755)
		t.Setenv(c[0], filepath.Join(top, c[1]))
		if got, err := FindADB(); got.Path != want || err != nil {
			t.Errorf("with %s: %q, %v", c[0], got.Path, err)
		}
	}
	t.Setenv("ADB", filepath.Join(top, "missing"))
	if got, err := FindADB(); ProblemOf(err) != NoADB {
		t.Errorf("a wrong ADB falls back to %q, %v", got.Path, err)
	}
}

func TestCommandLineInARealShell(t *testing.T) {
	words := []string{"", "a b", "a.B$C", "it's", `"`, `\`, "a;echo b", "$(echo a)", "`echo a`", "*", "~", "#", "a\nb", "{a,b}", "a|b&c", "é", "a=b"}
	out, err := exec.Command(testenv.Tool(t, "sh"), "-c", commandLine(append([]string{"printf", "<%s>"}, words...)...)).Output()
	if want := "<" + strings.Join(words, "><") + ">"; string(out) != want || err != nil {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}

func TestPick(t *testing.T) {
	for state, want := range map[string]Problem{
		"device": "", "offline": Disconnected, "recovery": Disconnected, "authorizing": Unauthorized,
		"no permissions (user in plugdev group; are your udev rules wrong?)": NoPermission,
	} {
		serial, err := pick(Answer{Stdout: "* daemon started successfully\nList of devices attached\nR5 X\t" + state + "\n\n"}, "")
		if ProblemOf(err) != want || err == nil && serial != "R5 X" {
			t.Errorf("%s: %q, %v", state, serial, err)
		}
	}
}

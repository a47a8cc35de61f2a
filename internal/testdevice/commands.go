package testdevice

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// call is one run of a command.
type call struct {
	*Device
	words          []string
	stdin          io.Reader
	stdout, stderr io.Writer
	// args holds what the last successful [call.is] matched with "_".
	args []string
}

func (d *Device) shell() shell {
	return shell{write: d.write, exec: func(words []string, stdin io.Reader, stdout, stderr io.Writer) int {
		d.Commands = append(d.Commands, words)
		if len(words) > 1 && words[0] == "cmd" && words[1] == "package" {
			words = append([]string{"pm"}, words[2:]...)
		}
		c := &call{Device: d, words: words, stdin: stdin, stdout: stdout, stderr: stderr}
		switch words[0] {
		case "pm", "dumpsys":
			return c.packageManager()
		case "am":
			return c.activityManager()
		}
		return c.tool()
	}}
}

// is reports whether the command has exactly the words of a pattern, in which
// "_" stands for any one.
func (c *call) is(pattern string) bool {
	c.args = nil
	return slices.EqualFunc(strings.Fields(pattern), c.words, func(want, got string) bool {
		if want == "_" {
			c.args = append(c.args, got)
		}
		return want == "_" || want == got
	})
}

func (c *call) say(format string, args ...any) int {
	fmt.Fprintf(c.stdout, format+"\n", args...)
	return 0
}

func (c *call) fail(format string, args ...any) int {
	fmt.Fprintf(c.stderr, format+"\n", args...)
	return 1
}

func (c *call) installed(pkg string) bool { return c.App != nil && c.App.Package == pkg }

func (c *call) processes() []*Process {
	if c.App == nil {
		return nil
	}
	return c.App.Processes
}

func (c *call) signal(pid string) bool {
	at := slices.IndexFunc(c.processes(), func(p *Process) bool { return strconv.Itoa(p.PID) == pid })
	if at >= 0 {
		c.save(c.App.Processes[at])
	}
	return at >= 0
}

func (c *call) tool() int {
	switch {
	case c.is("true"), c.is("input keyevent KEYCODE_WAKEUP"), c.is("wm dismiss-keyguard"):
	case c.words[0] == "echo":
		c.say("%s", strings.Join(c.words[1:], " "))
	case c.is("id -u") && c.Root:
		c.say("0")
	case c.is("id -u"):
		c.say("2000")
	case c.is("getprop _"):
		c.say("%s", c.props[c.args[0]])
	case c.is("setprop perf.drop_caches 3") && c.API >= 31:
		c.props["perf.drop_caches"], c.pagesDropped = "0", true
	case c.is("ps -A -o PID,NAME"):
		c.say("  PID NAME\n    1 init")
		for _, p := range c.processes() {
			c.say("%5d %s", p.PID, p.Name)
		}
		if c.App != nil {
			c.say("  900 %s.other", c.App.Package)
		}
	case c.is("grep -F _"):
		text, _ := io.ReadAll(c.stdin)
		for line := range strings.Lines(string(text)) {
			if strings.Contains(line, c.args[0]) {
				io.WriteString(c.stdout, line)
			}
		}
	case c.is("kill -s USR1 _"):
		if !c.Root || !c.signal(c.args[0]) {
			return c.fail("/system/bin/sh: kill: %s: Operation not permitted", c.args[0])
		}
	case c.is("test -s _"):
		if data, _ := c.read(c.args[0]); len(data) == 0 {
			return 1
		}
	case c.is("cat _"):
		data, err := c.read(c.args[0])
		if errors.Is(err, fs.ErrNotExist) {
			return c.fail("cat: %s: No such file or directory", c.args[0])
		} else if err != nil {
			return c.fail("cat: %s: Permission denied", c.args[0])
		}
		c.stdout.Write(data)
	case c.is("rm -rf _") && c.App != nil && c.args[0] == "/data/user/0/"+c.App.Package+"/cache/oat_primary":
		if !c.Root {
			return c.fail("rm: %s: Permission denied", c.args[0])
		}
		c.App.RuntimeImage = false
	case len(c.words) > 1 && c.words[0] == "rm" && c.words[1] == "-f":
		for _, path := range c.words[2:] {
			delete(c.Files, path)
		}
	case c.is("profman --dump-classes-and-methods _ _") && c.App != nil:
		data, err := c.read(strings.TrimPrefix(c.args[0], "--profile-file="))
		at := slices.IndexFunc(c.App.Parts, func(p *Part) bool { return "--apk="+p.Path == c.args[1] })
		if err != nil || at < 0 {
			return c.fail("profman: cannot open its files")
		}
		c.stdout.Write(c.App.Parts[at].text(data))
	default:
		c.fail("/system/bin/sh: %s: inaccessible or not found", c.words[0])
		return 127
	}
	return 0
}

func (c *call) activityManager() int {
	switch {
	case c.is("am get-current-user"):
		return c.say("0")
	case c.is("am force-stop _"):
		if c.installed(c.args[0]) {
			c.App.Processes = nil
		}
		return 0
	case c.is("am start -W -a android.intent.action.MAIN -c android.intent.category.LAUNCHER -f _ -n _"):
		return c.start(c.args[1])
	case len(c.words) > 4 && c.words[1] == "broadcast":
		c.say("Broadcasting: Intent { act=%s flg=0x400000 }", c.words[3])
		return c.say("Broadcast completed: result=%d", c.broadcast())
	}
	return c.fail("Unknown command: %s", strings.Join(c.words[1:], " "))
}

func (c *call) start(component string) int {
	c.say("Starting: Intent { cmp=%s }", component)
	pkg, activity, _ := strings.Cut(component, "/")
	if strings.HasPrefix(activity, ".") {
		activity = pkg + activity
	}
	if !c.installed(pkg) || activity != c.App.Launcher {
		return c.say("Error type 3\nError: Activity class {%s} does not exist.", component)
	}
	state := "COLD"
	if len(c.App.Processes) > 0 {
		state = "WARM"
	}
	n := c.App.launches
	millis := c.launch()
	if c.Locked {
		return c.say("Status: ok\nLaunchState: UNKNOWN (0)\nActivity: %s\nWaitTime: 31\nComplete", component)
	}
	if c.Report != nil && c.Report(n) != "" {
		return c.say("%s", c.Report(n))
	}
	return c.say("Status: ok\nLaunchState: %s\nActivity: %s\nTotalTime: %d\nWaitTime: %d\nComplete", state, component, millis, millis+7)
}

// broadcast returns the result that profileinstaller's receiver gives.
func (c *call) broadcast() int {
	last := len(c.words) - 1
	pkg, ok := strings.CutSuffix(c.words[last], "/androidx.profileinstaller.ProfileInstallReceiver")
	if !ok || !c.installed(pkg) || !c.App.InstallerReceiver {
		return 0
	}
	main := c.spawn(pkg)
	c.words = append([]string{strings.TrimPrefix(c.words[3], "androidx.profileinstaller.action.")}, c.words[4:last]...)
	switch {
	case c.is("SKIP_FILE -e EXTRA_SKIP_FILE_OPERATION WRITE_SKIP_FILE"):
		c.App.SkipFile = true
		return 10
	case c.is("SKIP_FILE -e EXTRA_SKIP_FILE_OPERATION DELETE_SKIP_FILE"):
		c.App.SkipFile = false
		return 11
	case c.OldInstaller:
		return 0
	case c.is("SAVE_PROFILE"):
		c.save(main)
		return 12
	case c.is("BENCHMARK_OPERATION -e EXTRA_BENCHMARK_OPERATION SAVE_PROFILE --ei EXTRA_PID _") && c.signal(c.args[0]):
		return 12
	}
	return 16
}

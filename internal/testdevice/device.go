package testdevice

import (
	"context"
	"io/fs"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Device is a stand-in. Set its exported fields before [Server.Plug], and touch
// them afterwards only inside [Device.Do].
type Device struct {
	API int
	// ART is the version code of the ART module. From 360000000 on, dumping a
	// profile makes the app save it first.
	ART int64
	// Root is whether adbd runs as root, and CanRoot whether it may.
	Root, CanRoot bool
	// Unauthorized is a device whose owner has not allowed debugging.
	Unauthorized bool
	// Locked is a device on whose screen no app can draw.
	Locked bool
	// LazyInstall is a device that compiles nothing while it installs.
	LazyInstall bool
	Behaviour
	Faults []Fault

	// Serial is set by [Server.Plug].
	Serial string
	// App is the one app that can be installed, or nil.
	App *App
	// Commands holds the words of each command that a shell has run.
	Commands [][]string
	// Files holds what commands have written outside the app's own folders.
	Files map[string][]byte

	mu       sync.Mutex
	listener net.Listener
	conn     net.Conn
	clock    time.Duration
	props    map[string]string
	session  map[string][]byte // the files of the install that is under way
	pids     int
	// pagesDropped is whether the page cache was dropped since the last launch.
	pagesDropped bool
}

// Behaviour is what the app does when it runs.
type Behaviour struct {
	// Runs returns the rules for what the nth launch executes, counting from 0.
	Runs func(n int) string
	// ServiceRuns, if set, is what a second process executes at each launch.
	ServiceRuns string
	// ActivityProcess is the suffix of the activity's process, such as ":ui".
	ActivityProcess string
	// Millis returns the time of a launch. Without it, each takes 500 ms.
	Millis func(Launch) int
	// Report, if it returns anything, replaces what "am start" says of the nth launch.
	Report  func(n int) string
	Crashes bool
	// OldInstaller is a profileinstaller that knows only the skip file.
	OldInstaller bool
}

// Launch is the conditions under which the app started.
type Launch struct {
	N int
	// Compiled is the number of methods that were compiled from a profile.
	Compiled                   int
	RuntimeImage, PagesDropped bool
}

// Fault spoils the shell lines that hold a text, after Skip of them have passed.
type Fault struct {
	Text string
	Skip int
	// Hang never answers. Unplug cuts the connection halfway through the answer.
	Hang, Unplug bool
	// Answer is printed in place of running the line's first command, with exit code 0.
	Answer string
}

// Do runs f while no command does.
func (d *Device) Do(f func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f()
}

// Sleep replaces a real pause. It lets time go by on the device, which has no other clock.
func (d *Device) Sleep(ctx context.Context, duration time.Duration) error {
	d.Do(func() {
		if d.clock += duration; d.App != nil {
			d.age()
		}
	})
	return ctx.Err()
}

// Ran returns the commands so far that start with these words.
func (d *Device) Ran(start string) (commands []string) {
	d.Do(func() {
		for _, words := range d.Commands {
			if line := strings.Join(words, " "); strings.HasPrefix(line, start) {
				commands = append(commands, line)
			}
		}
	})
	return commands
}

func (d *Device) boot() {
	d.Files = map[string][]byte{}
	d.props = map[string]string{"ro.build.version.sdk": strconv.Itoa(d.API), "ro.product.model": "Stand-in"}
}

func (d *Device) faultFor(line string) Fault {
	for i := range d.Faults {
		if f := &d.Faults[i]; strings.Contains(line, f.Text) {
			if f.Skip--; f.Skip < 0 {
				return *f
			}
		}
	}
	return Fault{}
}

func (d *Device) switchUser(root bool) (answer string, restart bool) {
	d.Commands = append(d.Commands, []string{"adbd", "root=" + strconv.FormatBool(root)})
	switch {
	case root && !d.CanRoot:
		return "adbd cannot run as root in production builds", false
	case root && d.Root:
		return "adbd is already running as root", false
	case root:
		answer = "restarting adbd as root"
	case d.Root:
		answer = "restarting adbd as non root"
	default:
		return "adbd not running as root", false
	}
	d.Root = root
	return answer, true
}

func (d *Device) read(path string) ([]byte, error) {
	if strings.HasPrefix(path, "/data/misc/profiles/") && !d.Root {
		return nil, fs.ErrPermission
	}
	if data, ok := d.Files[path]; ok {
		return data, nil
	}
	if d.App != nil {
		for _, part := range d.App.Parts {
			if data, ok := part.files(d.App.Package)[path]; ok {
				return data, nil
			}
		}
	}
	return nil, fs.ErrNotExist
}

func (d *Device) write(path string, data []byte) error {
	switch {
	case path != "/proc/sys/vm/drop_caches":
		d.Files[path] = data
	case !d.Root:
		return fs.ErrPermission
	default:
		d.pagesDropped = true
	}
	return nil
}

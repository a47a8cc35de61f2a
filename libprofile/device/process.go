package device

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	actionMain       = "android.intent.action.MAIN"
	categoryLauncher = "android.intent.category.LAUNCHER"
	// newClearTask is FLAG_ACTIVITY_NEW_TASK and FLAG_ACTIVITY_CLEAR_TASK.
	newClearTask = "0x10008000"
)

// process is a running process of an app.
type process struct {
	pid  string
	main bool
}

func (d *Device) processes(ctx context.Context, pkg string) (running []process, err error) {
	// The filter keeps the owner's other apps out of a log.
	answer, err := d.script(ctx, d.options.Timeout, "ps -A -o PID,NAME | "+commandLine("grep", "-F", pkg))
	if err == nil && answer.Stderr != "" {
		return nil, unexpected("ps", answer.Stderr)
	}
	for line := range strings.Lines(answer.Stdout) {
		if f := strings.Fields(line); len(f) == 2 && (f[1] == pkg || strings.HasPrefix(f[1], pkg+":")) {
			running = append(running, process{f[0], f[1] == pkg})
		}
	}
	return running, err
}

// stop ends the app's processes, and waits until they are gone.
func (d *Device) stop(ctx context.Context, pkg string) error {
	if err := d.silent(ctx, commandLine("am", "force-stop", pkg)); err != nil {
		return err
	}
	return d.await(ctx, pkg+" to stop", func() (bool, error) {
		running, err := d.processes(ctx, pkg)
		return len(running) == 0, err
	})
}

// alive returns the app's processes. It is an error unless they include the main
// one, or another that has a window: a service outlives a crash of the activity.
func (d *Device) alive(ctx context.Context, pkg, when string) ([]process, error) {
	running, err := d.processes(ctx, pkg)
	if err != nil || slices.ContainsFunc(running, func(p process) bool { return p.main }) {
		return running, err
	}
	for _, p := range running {
		if drawn, err := d.hasDrawn(ctx, p.pid); drawn || err != nil {
			return running, err
		}
	}
	return nil, fail(Crashed, "%s is not running %s, so it crashed or was stopped", pkg, when)
}

// hasDrawn reports whether a process, given by its id or its package, has drawn a frame.
func (d *Device) hasDrawn(ctx context.Context, process string) (bool, error) {
	text, err := d.shell(ctx, "dumpsys", "gfxinfo", process)
	frames, _ := strconv.Atoi(valueOf(text, "Total frames rendered:"))
	return frames > 0, err
}

// component returns "PACKAGE/ACTIVITY" for an activity, or for the launcher's
// if that is "". It asks the device, because an app can switch aliases on and
// off after it is installed.
func (d *Device) component(ctx context.Context, pkg, activity string) (string, error) {
	if activity = strings.TrimPrefix(activity, pkg+"/"); activity != "" {
		if !strings.Contains(activity, ".") {
			activity = "." + activity
		}
		return pkg + "/" + activity, nil
	}
	text, err := d.shell(ctx, "cmd", "package", "query-activities", "--components", "-a", actionMain, "-c", categoryLauncher, "-p", pkg)
	if activity = valueOf(text, pkg+"/"); err == nil && activity == "" {
		return "", fail(NoLauncher, "%s has no activity that a launcher shows", pkg)
	}
	return pkg + "/" + activity, err
}

// launch is what "am start -W" reports.
type launch struct {
	status, state, activity string
	millis                  int
}

// start wakes the screen, launches an activity and waits for its first frame.
func (d *Device) start(ctx context.Context, component string) (launch, error) {
	// Neither command opens a lock that has a PIN, and neither reports failure.
	if _, err := d.script(ctx, d.options.Timeout, "input keyevent KEYCODE_WAKEUP; wm dismiss-keyguard"); err != nil {
		return launch{}, err
	}
	text, err := d.shell(ctx, "am", "start", "-W", "-a", actionMain, "-c", categoryLauncher, "-f", newClearTask, "-n", component)
	if err != nil {
		return launch{}, err
	}
	if reason := valueOf(text, "Error:"); reason != "" {
		return launch{}, fail(NoLauncher, "could not start %s: %s", component, reason)
	}
	l := launch{status: valueOf(text, "Status:"), state: valueOf(text, "LaunchState:"), activity: valueOf(text, "Activity:")}
	if l.status == "" {
		return launch{}, unexpected("am start", text)
	}
	l.millis, _ = strconv.Atoi(valueOf(text, "TotalTime:")) // 0 marks a launch without a time
	return l, nil
}

// flaw says why l does not time a cold start of pkg, or returns "".
func (l launch) flaw(pkg string) string {
	switch {
	case l.status != "ok":
		return "its status was " + l.status
	case !strings.HasPrefix(l.activity, pkg+"/"):
		return fmt.Sprintf("it ended in %q", l.activity)
	case l.state != "COLD" && l.state != "": // Android 9 does not say
		return "its launch state was " + l.state
	case l.millis <= 0:
		return "it had no time"
	}
	return ""
}

// checkDrawn returns an error if the app has drawn nothing since a launch, as
// behind a locked screen. It then ran too little to stand for a start.
func (d *Device) checkDrawn(ctx context.Context, pkg string, l launch) error {
	if l.status == "ok" && l.millis > 0 {
		return nil
	}
	drawn, err := d.hasDrawn(ctx, pkg)
	if err == nil && !drawn {
		return fail(NotDrawn, "%s was launched, but drew no frame", pkg)
	}
	return err
}

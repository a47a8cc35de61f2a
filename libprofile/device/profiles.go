package device

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/recording/dump"
	"github.com/artprof/artprof/libprofile/rules"
)

// profiles is the profiles that a device keeps for one app.
type profiles struct {
	*Device
	app *pulled
	// artFlushes is whether a dump makes the app save its profile first.
	artFlushes bool
}

// dump returns the rules in the profiles of all the app's APKs.
func (p *profiles) dump(ctx context.Context) (list []rules.Rule, err error) {
	read := p.dumpAsRoot
	if p.API >= android.FirstShellDumpAPI {
		read = p.dumpAsShell
	}
	texts, err := read(ctx)
	if err != nil {
		return nil, err
	}
	for _, text := range texts {
		parsed, err := dump.Parse("the device's dump", text)
		if err != nil {
			return nil, fail(Unexpected, "%v", err)
		}
		list = append(list, parsed.Rules...)
	}
	return list, nil
}

func (p *profiles) dumpPath(part apk) string {
	return fmt.Sprintf("/data/misc/profman/%s-%s.prof.txt", p.app.Package, part.profileName())
}

func (p *profiles) removeDumps(ctx context.Context) error {
	if p.API < android.FirstShellDumpAPI {
		return nil
	}
	command := []string{"rm", "-f"}
	for _, part := range p.app.apks {
		command = append(command, p.dumpPath(part))
	}
	return p.silent(ctx, commandLine(command...))
}

func (p *profiles) writeDumps(ctx context.Context) error {
	answer, err := p.script(ctx, p.longTimeout(), commandLine("pm", "dump-profiles", "--dump-classes-and-methods", p.app.Package))
	if err != nil {
		return err
	}
	// Android 13 prints nothing if all is well.
	text := answer.text()
	saved := strings.Contains(text, "Profile saved to") && valueOf(text, "Error:") == ""
	if !saved && (text != "" || p.API >= android.FirstARTServiceAPI) {
		return unexpected("pm dump-profiles", text)
	}
	p.artFlushes = strings.Contains(text, "Waiting for app processes to flush profiles")
	return nil
}

func (p *profiles) dumpAsShell(ctx context.Context) (texts []string, err error) {
	// Android 13 writes no file for an APK without a profile, and would leave an old one.
	if err := p.removeDumps(ctx); err != nil {
		return nil, err
	}
	if err := p.writeDumps(ctx); err != nil {
		return nil, err
	}
	for _, part := range p.app.apks {
		if !part.hasDex() {
			continue
		}
		answer, err := p.script(ctx, p.longTimeout(), commandLine("cat", p.dumpPath(part)))
		if err != nil {
			return nil, err
		}
		if answer.Stderr != "" && (p.API >= android.FirstARTServiceAPI || !strings.Contains(answer.Stderr, "No such file")) {
			return nil, unexpected("cat", answer.Stderr)
		}
		texts = append(texts, answer.Stdout)
	}
	return texts, nil
}

func (p *profiles) dumpAsRoot(ctx context.Context) (texts []string, err error) {
	user, err := p.currentUser(ctx)
	if err != nil {
		return nil, err
	}
	for _, part := range p.app.apks {
		if !part.hasDex() {
			continue
		}
		for _, folder := range []string{"ref", "cur/" + user} {
			file := fmt.Sprintf("/data/misc/profiles/%s/%s/%s.prof", folder, p.app.Package, part.profileName())
			answer, err := p.script(ctx, p.longTimeout(), commandLine("test", "-s", file)+" && "+
				commandLine("profman", "--dump-classes-and-methods", "--profile-file="+file, "--apk="+part.devicePath))
			if err != nil {
				return nil, err
			}
			if answer.Stdout == "" && answer.Stderr != "" {
				return nil, unexpected("profman", answer.Stderr)
			}
			texts = append(texts, answer.Stdout)
		}
	}
	return texts, nil
}

func (p *profiles) hasReceiver() bool { return p.app.apks[0].InstallerReceiver }

// Results of profileinstaller's receiver.
const (
	skipFileWritten = "10"
	skipFileDeleted = "11"
	signalled       = "12"
)

// broadcast sends an action to profileinstaller's receiver, and wants a result.
func (p *profiles) broadcast(ctx context.Context, want, action string, extras ...string) error {
	command := append([]string{"am", "broadcast", "-a", "androidx.profileinstaller.action." + action}, extras...)
	text, err := p.shell(ctx, append(command, p.app.Package+"/androidx.profileinstaller.ProfileInstallReceiver")...)
	if result, _, _ := strings.Cut(valueOf(text, "Broadcast completed: result="), ","); err == nil && result != want {
		return fail(Unexpected, "profileinstaller answered %s with result %q, not %s", action, result, want)
	}
	return err
}

// skipFile writes or deletes the file that keeps profileinstaller from adding
// the profile that the app ships to the one that is being recorded.
func (p *profiles) skipFile(ctx context.Context, operation, want string) error {
	return p.broadcast(ctx, want, "SKIP_FILE", "-e", "EXTRA_SKIP_FILE_OPERATION", operation)
}

// flush makes the app's processes save what they have run. They take turns,
// because they share a file.
func (p *profiles) flush(ctx context.Context, running []process) error {
	if p.artFlushes {
		if err := p.writeDumps(ctx); err != nil {
			return err
		}
		return p.options.Sleep(ctx, time.Second) // ART's own wait may have timed out
	}
	for _, proc := range running {
		var err error
		switch {
		case p.root:
			_, err = p.shell(ctx, "kill", "-s", "USR1", proc.pid) // it may have ended meanwhile
		case proc.main:
			err = p.broadcast(ctx, signalled, "SAVE_PROFILE")
		default:
			err = p.broadcast(ctx, signalled, "BENCHMARK_OPERATION", "-e", "EXTRA_BENCHMARK_OPERATION", "SAVE_PROFILE", "--ei", "EXTRA_PID", proc.pid)
		}
		if ProblemOf(err) == Unexpected {
			return fail(CannotFlush, "a process of %s would not save its profile: %v", p.app.Package, err)
		} else if err != nil {
			return err
		}
		if err := p.options.Sleep(ctx, time.Second); err != nil {
			return err
		}
	}
	return nil
}

// clear empties the profiles and drops the code that was compiled from them.
// It needs root before Android 14.
func (p *profiles) clear(ctx context.Context) error {
	pkg := p.app.Package
	if p.API < android.FirstARTServiceAPI {
		return p.expect(ctx, "Success", "cmd", "package", "compile", "--reset", pkg)
	}
	if err := p.compile(ctx, pkg, filterVerify); err != nil {
		return err
	}
	return p.expect(ctx, "Profiles cleared", "pm", "art", "clear-app-profiles", pkg)
}

// reinstall empties the profiles by uninstalling the app, which erases its data.
// It is not interrupted halfway.
func (p *profiles) reinstall(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	err := p.expect(ctx, "Success", "pm", "uninstall", p.app.Package)
	if ProblemOf(err) == Unexpected {
		return err
	} else if err == nil {
		err = p.installFiles(ctx, p.app.files)
	}
	if err != nil {
		folder := p.app.folder
		p.app.folder = "" // so that the only copy stays
		return fmt.Errorf("%s may be left uninstalled, and its APKs are kept in %s: %w", p.app.Package, folder, err)
	}
	return nil
}

package testdevice

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
)

func (c *call) packageManager() int {
	switch {
	case len(c.words) > 1 && c.words[1] == "install-create":
		c.session = map[string][]byte{}
		return c.say("Success: created install session [7]")
	case c.is("pm install-write -S _ 7 _ -"):
		size, _ := strconv.Atoi(c.args[0])
		data := make([]byte, size)
		if _, err := io.ReadFull(c.stdin, data); err != nil {
			return c.fail("Failure [%v]", err)
		}
		c.session[c.args[1]] = data
		return c.say("Success: streamed %d bytes", size)
	case c.is("pm install-commit 7"):
		return c.say("%s", c.commit(c.session))
	case c.is("pm install-abandon 7"):
		return c.say("Success")
	case c.is("pm list packages --apex-only --show-versioncode art"):
		return c.say("package:com.google.android.art versionCode:%d", c.ART)
	case c.is("pm bg-dexopt-job --cancel") && c.API >= 34, c.is("pm cancel-bg-dexopt-job") && c.API >= 33:
		return c.say("Background dexopt job cancelled")
	}
	for _, p := range c.processes() {
		if !c.is("dumpsys gfxinfo " + strconv.Itoa(p.PID)) {
			continue
		} else if p.hasWindow && !c.Locked {
			return c.say("Total frames rendered: 14")
		}
		return c.say("Total frames rendered: 0")
	}
	switch pkg := c.words[len(c.words)-1]; {
	case c.installed(pkg):
		return c.onApp(c.App)
	case c.is("pm path _"):
		return 1
	default:
		return c.say("Error: Package not found: %s", pkg)
	}
}

// onApp runs a command whose last word names the installed app.
func (c *call) onApp(a *App) int {
	switch {
	case c.is("pm path _"):
		for _, p := range a.Parts {
			c.say("package:%s", p.Path)
		}
	case c.is("pm query-activities --components -a android.intent.action.MAIN -c android.intent.category.LAUNCHER -p _"):
		if a.Launcher == "" {
			return c.say("No activities found")
		}
		c.say("%s/%s", a.Package, strings.TrimPrefix(a.Launcher, a.Package))
	case c.is("pm uninstall _"):
		c.App = nil
		c.say("Success")
	case c.is("pm clear _"):
		a.Data, a.RuntimeImage, a.SkipFile, a.Processes = "", false, false, nil
		c.say("Success")
	case c.is("pm compile -f -m _ _"):
		c.dexopt(c.args[0], "cmdline")
		c.say("Success")
	case c.is("pm compile --reset _") && c.API < 34:
		if !c.Root {
			return c.fail("Security exception: Only the system can clear all profile data")
		}
		a.clearProfiles()
		c.dexopt("speed-profile", "install")
		c.say("Success")
	case c.is("pm art clear-app-profiles _") && c.API >= 34:
		a.clearProfiles()
		c.say("Profiles cleared")
	case c.is("pm dump-profiles --dump-classes-and-methods _") && c.API >= 33:
		c.dumpProfiles(a)
	case c.is("pm art dump _") && c.API >= 34:
		c.dumpDexopt(a, "")
	case c.is("dumpsys gfxinfo _") && c.Locked:
		c.say("Total frames rendered: 0")
	case c.is("dumpsys gfxinfo _"):
		c.say("Total frames rendered: 14")
	case c.is("dumpsys package _"):
		flags := "HAS_CODE ALLOW_CLEAR_USER_DATA"
		if a.Debuggable {
			flags = "DEBUGGABLE " + flags
		}
		c.say("Packages:\n  Package [%s] (5f3c1a2):\n    flags=[ %s ]\n\nDexopt state:", a.Package, flags)
		c.dumpDexopt(a, "  ")
		c.say("\nCompiler stats:\n  [%s]\n     base.apk - 432", a.Package)
	default:
		return c.fail("Unknown command: %s", strings.Join(c.words[1:], " "))
	}
	return 0
}

func (a *App) clearProfiles() {
	for _, p := range a.Parts {
		p.Current, p.Reference = nil, nil
	}
}

func (c *call) dumpProfiles(a *App) {
	if c.API >= 34 && c.ART >= 360000000 {
		c.say("Waiting for app processes to flush profiles...")
		for _, proc := range a.Processes {
			c.save(proc)
		}
		c.say("App processes flushed profiles in 12ms")
	}
	for _, p := range a.Parts {
		file := fmt.Sprintf("/data/misc/profman/%s-%s.prof.txt", a.Package, p.profileName())
		if text := p.text(c.reference(p), p.Current); c.API >= 34 {
			c.Files[file] = text
			c.say("Profile saved to '%s'", file)
		} else if len(text) > 0 {
			c.Files[file] = text
		}
	}
}

func (c *call) dumpDexopt(a *App, indent string) {
	c.say("%s[%s]", indent, a.Package)
	for _, p := range slices.DeleteFunc(slices.Clone(a.Parts), func(p *Part) bool { return len(p.code.Dex) == 0 }) {
		c.say("%s  path: %s", indent, p.Path)
		if state := fmt.Sprintf("%s    arm64: [status=%s] [reason=%s]", indent, p.Filter, p.Reason); c.API < 34 {
			c.say("%s", state)
		} else {
			c.say("%s [primary-abi]\n%s      [location is %s/oat/arm64/base.odex]", state, indent, path.Dir(p.Path))
		}
	}
}

package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/artprof/artprof/internal/testenv"
)

// firefox drives headless Firefox by Marionette, its own protocol, on a loopback
// port that Firefox picks.
type firefox struct {
	*tester
	conn    net.Conn
	replies *bufio.Reader
	lastID  int
}

func firefoxPreferences(downloads string) string {
	var text strings.Builder
	for name, value := range (object{
		"marionette.port": 0,
		// Nothing goes to the network.
		"network.dns.disabled": true, "network.trr.mode": 5, "network.proxy.type": 0, "services.settings.server": "data:,#remote-settings-dummy/v1",
		"network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false, "dom.push.connection.enabled": false,
		"app.normandy.enabled": false, "datareporting.policy.dataSubmissionEnabled": false, "extensions.update.enabled": false, "browser.region.network.url": "",
		// Few processes and no start page keep it cheap.
		"fission.autostart": false, "dom.ipc.processPrelaunch.enabled": false, "browser.startup.page": 0, "browser.newtabpage.enabled": false,
		"browser.newtab.preload": false, "ui.prefersReducedMotion": 1, "general.smoothScroll": false,
		"browser.download.folderList": 2, "browser.download.dir": downloads, "browser.download.alwaysOpenPanel": false,
		"toolkit.legacyUserProfileCustomizations.stylesheets": true,
	}) {
		fmt.Fprintf(&text, "user_pref(%s, %s);\n", quote(name), quote(value))
	}
	return text.String()
}

func startFirefox(t testing.TB) *browser {
	t.Helper()
	program, home, downloads := testenv.Tool(t, "firefox-esr"), t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(home, "user.js"), []byte(firefoxPreferences(downloads)), 0o666))
	// Its toolbar would keep the window wider than a phone.
	must(t, os.Mkdir(filepath.Join(home, "chrome"), 0o777))
	must(t, os.WriteFile(filepath.Join(home, "chrome", "userChrome.css"),
		[]byte(":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"), 0o666))
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", home, "about:blank")
	cmd.Env = append(os.Environ(), "HOME="+home, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_HEADLESS_HEIGHT=1600")
	// Wait then waits for the child processes too, which write to home.
	cmd.Stderr, cmd.WaitDelay = new(strings.Builder), 30*time.Second
	must(t, cmd.Start())
	exited := make(chan struct{})
	go func() { _ = cmd.Wait(); close(exited) }()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		if <-exited; t.Failed() {
			t.Logf("Firefox said:\n%s", cmd.Stderr)
		}
	})

	var port []byte
	for deadline := time.After(patience); len(port) == 0; port, _ = os.ReadFile(filepath.Join(home, "MarionetteActivePort")) {
		select {
		case <-exited:
			t.Fatal("Firefox has exited")
		case <-deadline:
			t.Fatal("Firefox does not listen")
		case <-time.After(50 * time.Millisecond):
		}
	}
	conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	b := &firefox{tester: &tester{t}, conn: conn, replies: bufio.NewReader(conn)}
	b.next(new(object)) // its greeting
	b.call("WebDriver:NewSession", object{"timeouts": object{"script": patience.Milliseconds()}}, nil)
	return &browser{b.tester, b, downloads}
}

// next reads a message: its length, a colon, and JSON.
func (b *firefox) next(message any) {
	b.t.Helper()
	must(b.t, b.conn.SetReadDeadline(time.Now().Add(patience)))
	var length int
	_, err := fmt.Fscanf(b.replies, "%d:", &length)
	must(b.t, err)
	text := make([]byte, length)
	_, err = io.ReadFull(b.replies, text)
	must(b.t, err)
	must(b.t, json.Unmarshal(text, message))
}

func (b *firefox) call(command string, params object, value any) {
	b.t.Helper()
	b.lastID++
	request := quote([]any{0, b.lastID, command, params})
	_, err := fmt.Fprintf(b.conn, "%d:%s", len(request), request)
	must(b.t, err)
	var reply [4]json.RawMessage // its kind, its id, an error and a result
	if b.next(&reply); string(reply[2]) != "null" {
		b.t.Fatalf("%s: %.600s", request, reply[2])
	}
	if value != nil {
		must(b.t, json.Unmarshal(reply[3], &struct{ Value any }{value}))
	}
}

func (b *firefox) load(command string, params object) {
	b.t.Helper()
	b.call(command, params, nil)
	b.eval(`["error", "unhandledrejection", "securitypolicyviolation"].forEach(type => addEventListener(type, e =>
		document.documentElement.dataset.problems = type + " " + (e.message ?? e.reason ?? e.violatedDirective)))`)
}

func (b *firefox) navigate(url string) { b.load("WebDriver:Navigate", object{"url": url}) }
func (b *firefox) refresh()            { b.load("WebDriver:Refresh", object{}) }

func (b *firefox) problems() []string {
	if last := b.eval(`document.documentElement.dataset.problems ?? ""`); last != "" {
		return []string{last}
	}
	return nil
}

func (b *firefox) resize(width, height int) {
	b.call("WebDriver:SetWindowRect", object{"width": width, "height": height}, nil)
}

func (b *firefox) eval(expression string) (value string) {
	b.t.Helper()
	b.call("WebDriver:ExecuteScript", object{"script": "return (async () => String(await (" + expression + ")))()", "args": []any{}}, &value)
	return value
}

func (b *firefox) press(keys ...string) {
	b.t.Helper()
	const control = "\ue009"
	codes := map[string]string{
		"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011",
		"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015", "Paste": "v",
	}
	var actions []object
	for _, key := range keys {
		stroke := []object{{"type": "keyDown", "value": cmp.Or(codes[key], key)}, {"type": "keyUp", "value": cmp.Or(codes[key], key)}}
		if key == "Paste" {
			stroke = []object{{"type": "keyDown", "value": control}, stroke[0], stroke[1], {"type": "keyUp", "value": control}}
		}
		actions = append(actions, stroke...)
	}
	b.perform("key", actions)
}

func (b *firefox) clickAt(x, y int) {
	b.t.Helper()
	b.perform("pointer", []object{{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}})
}

func (b *firefox) perform(device string, actions []object) {
	b.t.Helper()
	b.call("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

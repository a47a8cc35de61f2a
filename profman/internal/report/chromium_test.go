package report

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/artprof/artprof/internal/testenv"
)

// chromium drives one tab of headless Chromium, by the DevTools protocol on a
// pair of pipes.
type chromium struct {
	*tester
	commands *os.File
	pipe     *os.File
	replies  *bufio.Reader
	lastID   int
	session  string
	loaded   bool
	seen     []string // each script error, console message, policy violation and request
}

func startChromium(t testing.TB) *browser {
	t.Helper()
	home := t.TempDir()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--remote-debugging-pipe",
		"--window-size=1280,1500", "--user-data-dir=" + home,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	cmd := exec.Command(testenv.Tool(t, "chromium"), args...)
	theirIn, commands, err := os.Pipe()
	must(t, err)
	replies, theirOut, err := os.Pipe()
	must(t, err)
	// Its socket's path must be short, and a test's TMPDIR may not be.
	cmd.Env, cmd.ExtraFiles = append(os.Environ(), "HOME="+home, "TMPDIR="), []*os.File{theirIn, theirOut}
	// Wait then waits for the child processes too, which write to home.
	cmd.Stderr, cmd.WaitDelay = new(strings.Builder), 30*time.Second
	must(t, cmd.Start())
	theirIn.Close()
	theirOut.Close()
	t.Cleanup(func() {
		commands.Close() // which tells it to quit
		stuck := time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		stuck.Stop()
		replies.Close()
		if t.Failed() {
			t.Logf("Chromium said:\n%s", cmd.Stderr)
		}
	})

	b := &chromium{tester: &tester{t}, commands: commands, pipe: replies, replies: bufio.NewReader(replies)}
	downloads := t.TempDir()
	b.call("Browser.setDownloadBehavior", object{"behavior": "allow", "downloadPath": downloads}, nil)
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", nil, nil)
	}
	b.call("Emulation.setFocusEmulationEnabled", object{"enabled": true}, nil)
	return &browser{b.tester, b, downloads}
}

type message struct {
	ID        int             `json:"id"`
	SessionID string          `json:"sessionId,omitempty"`
	Method    string          `json:"method"`
	Params    json.RawMessage `json:"params,omitempty"`
	Result    json.RawMessage `json:"result,omitempty"`
	Error     json.RawMessage `json:"error,omitempty"`
}

func (b *chromium) call(method string, params object, result any) {
	b.t.Helper()
	b.lastID++
	m := message{ID: b.lastID, SessionID: b.session, Method: method}
	var err error
	if params != nil {
		m.Params, err = json.Marshal(params)
		must(b.t, err)
	}
	request, err := json.Marshal(m)
	must(b.t, err)
	_, err = b.commands.Write(append(request, 0))
	must(b.t, err)
	for m = b.next(); m.ID != b.lastID; {
		m = b.next()
	}
	if m.Error != nil {
		b.t.Fatalf("%s: %s", method, m.Error)
	}
	if result != nil {
		must(b.t, json.Unmarshal(m.Result, result))
	}
}

func (b *chromium) next() (m message) {
	b.t.Helper()
	must(b.t, b.pipe.SetReadDeadline(time.Now().Add(patience)))
	reply, err := b.replies.ReadBytes(0)
	must(b.t, err)
	must(b.t, json.Unmarshal(reply[:len(reply)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Network.requestWillBeSent":
		if strings.Contains(string(m.Params), `"type":"Document"`) {
			break
		}
		fallthrough
	case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.seen = append(b.seen, m.Method+" "+string(m.Params))
	}
	return m
}

func (b *chromium) load(method string, params object) {
	b.t.Helper()
	b.loaded = false
	b.call(method, params, nil)
	for !b.loaded {
		b.next()
	}
}

func (b *chromium) navigate(url string) { b.load("Page.navigate", object{"url": url}) }
func (b *chromium) refresh()            { b.load("Page.reload", nil) }

func (b *chromium) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

func (b *chromium) problems() (seen []string) {
	seen, b.seen = b.seen, nil
	return seen
}

func (b *chromium) eval(expression string) string {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", object{"expression": "(async () => String(await (" + expression + ")))()", "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

func (b *chromium) press(keys ...string) {
	b.t.Helper()
	codes := map[string]int{"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
	for _, key := range keys {
		event := object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": codes[key]}
		switch {
		case key == "Paste":
			event["commands"] = []string{"paste"}
		case key == "Enter":
			event["text"] = "\r"
		case codes[key] == 0:
			event["text"] = key
		}
		b.call("Input.dispatchKeyEvent", event, nil)
		b.call("Input.dispatchKeyEvent", object{"type": "keyUp", "key": key, "windowsVirtualKeyCode": codes[key]}, nil)
	}
}

func (b *chromium) clickAt(x, y int) {
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}, nil)
	}
}

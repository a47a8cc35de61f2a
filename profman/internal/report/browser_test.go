package report

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/artprof/artprof/internal/testenv"
)

// browser drives one tab of headless Chromium, by the DevTools protocol on a
// pair of pipes.
type browser struct {
	t        testing.TB
	commands *os.File
	replies  *bufio.Reader
	lastID   int
	session  string
	loaded   bool
	// problems holds each script error, console message, policy violation and request.
	problems []string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startBrowser(t testing.TB) *browser {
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
	must(t, replies.SetReadDeadline(time.Now().Add(5*time.Minute)))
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

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", nil, nil)
	}
	b.call("Emulation.setFocusEmulationEnabled", object{"enabled": true}, nil)
	return b
}

type object = map[string]any

type message struct {
	ID        int             `json:"id"`
	SessionID string          `json:"sessionId,omitempty"`
	Method    string          `json:"method"`
	Params    json.RawMessage `json:"params,omitempty"`
	Result    json.RawMessage `json:"result,omitempty"`
	Error     json.RawMessage `json:"error,omitempty"`
}

func (b *browser) call(method string, params object, result any) {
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

func (b *browser) next() (m message) {
	b.t.Helper()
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
		b.problems = append(b.problems, m.Method+" "+string(m.Params))
	}
	return m
}

// save writes a report's page, and returns its URL.
func save(t testing.TB, r Report) string {
	t.Helper()
	var page strings.Builder
	must(t, r.Write(&page))
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, []byte(page.String()), 0o666))
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func (b *browser) visit(url string) {
	b.t.Helper()
	b.loaded = false
	b.call("Page.navigate", object{"url": url}, nil)
	for !b.loaded {
		b.next()
	}
}

// eval returns the value of a JavaScript expression, as a string.
func (b *browser) eval(expression string) string {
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

func (b *browser) want(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

// press sends keys as a keyboard does, so that the browser's own handling runs too.
func (b *browser) press(keys ...string) {
	b.t.Helper()
	codes := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
	texts := map[string]string{"Enter": "\r", "/": "/"}
	for _, key := range keys {
		for _, kind := range []string{"keyDown", "keyUp"} {
			b.call("Input.dispatchKeyEvent", object{"type": kind, "key": key, "windowsVirtualKeyCode": codes[key], "text": texts[key]}, nil)
		}
	}
}

// search replaces the text in the search box, by keyboard.
func (b *browser) search(text string) {
	b.t.Helper()
	b.eval("document.activeElement.blur()")
	b.press("/")
	b.call("Input.insertText", object{"text": text}, nil)
}

// frame waits until what has happened so far is drawn.
func (b *browser) frame() {
	b.eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

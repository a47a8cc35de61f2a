package report

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is how long a browser may take over one thing, on a loaded machine.
const patience = 5 * time.Minute

type object = map[string]any

// A tester holds the test that is using a browser now. Many share one, since starting it costs most.
type tester struct{ t testing.TB }

// A driver is what differs between browsers. Keys and clicks are sent as a
// keyboard and a mouse do, so that the browser's own handling runs too.
type driver interface {
	navigate(url string)
	refresh()
	resize(width, height int)
	// eval returns the value of a JavaScript expression, as a string.
	eval(expression string) string
	// press takes characters, the names of keys, and "Paste".
	press(keys ...string)
	clickAt(x, y int)
	// problems returns the script errors and the like since the last call.
	problems() []string
}

type browser struct {
	*tester
	driver
	downloads string // the folder
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// save writes a report's page, and returns its URL.
func save(t testing.TB, r Report) string {
	t.Helper()
	var page strings.Builder
	must(t, r.Write(&page))
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, []byte(page.String()), 0o666))
	return fileURL(path)
}

func (b *browser) open(r Report) {
	b.t.Helper()
	b.visit(save(b.t, r))
}

func (b *browser) visit(url string) {
	b.t.Helper()
	b.navigate(url)
	b.started()
}

func (b *browser) reload() {
	b.t.Helper()
	b.address()
	b.refresh()
	b.started()
}

func (b *browser) started() {
	b.t.Helper()
	b.eval(`new Promise(function poll(done) { document.body.ariaBusy === "true" ? setTimeout(() => poll(done), 10) : done() })`)
	if answer := b.eval(answer); strings.Contains(answer, "cannot show") {
		b.t.Fatal(answer)
	}
}

// address waits out the page's pause between writes. Timers fire in order, so a slow machine does no harm.
func (b *browser) address() string {
	b.frame()
	return b.eval(`new Promise(done => setTimeout(() => done(location.href), 130))`)
}

// travel goes back or forward in the page's own history.
func (b *browser) travel(steps int) {
	b.t.Helper()
	b.address()
	b.eval(fmt.Sprintf(`new Promise(done => { addEventListener("popstate", () => done(), { once: true }); history.go(%d) })`, steps))
}

func (b *browser) want(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

func quote(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// search replaces the text in the search box at once, as pasting does.
func (b *browser) search(text string) {
	b.t.Helper()
	b.eval(`(e => { e.focus(); e.value = ` + quote(text) + `; e.dispatchEvent(new Event("input")) })(document.getElementById("search"))`)
}

func (b *browser) choose(id, value string) {
	b.t.Helper()
	b.eval(`(e => { e.value = ` + quote(value) + `; e.dispatchEvent(new Event("change")) })(document.getElementById(` + quote(id) + `))`)
}

// click clicks the first element that fits a selector and holds some text.
func (b *browser) click(selector, text string) {
	b.t.Helper()
	b.clickOn(`[...document.querySelectorAll(` + quote(selector) + `)].find(e => e.textContent.includes(` + quote(text) + `))`)
}

func (b *browser) clickOn(element string) {
	b.t.Helper()
	var x, y int
	_, err := fmt.Sscan(b.eval(`(e => { e.scrollIntoView({ block: "nearest" }); const r = e.getBoundingClientRect();
		return Math.round(r.x + Math.min(r.width / 2, 8)) + " " + Math.round(r.y + Math.min(r.height / 2, 8)) })(`+element+`)`), &x, &y)
	must(b.t, err)
	b.frame()
	b.clickAt(x, y)
	b.frame()
}

// frame waits until what has happened so far is drawn.
func (b *browser) frame() {
	b.eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done())))")
}

// downloaded waits for a file to be saved, and takes it.
func (b *browser) downloaded(name string) string {
	b.t.Helper()
	path := filepath.Join(b.downloads, name)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if content, _ := os.ReadFile(path); len(content) > 0 {
			return string(content)
		}
	}
	b.t.Fatalf("%s was not saved", name)
	return ""
}

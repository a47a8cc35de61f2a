package cmdline

import (
	"fmt"
	"io"
	"io/fs"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/term"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	// progressWidth keeps the line from wrapping, after which it could not be erased.
	progressWidth = 60
	eraseLine     = "\r\x1b[K"
)

// Status says what the command is doing: "merging 120 of 800". Once a command
// has run for a second, [Run] shows that on a terminal until the first write to
// stdout. It is cheap, and safe for concurrent use.
func Status(cmd *cobra.Command, format string, args ...any) {
	if p, ok := cmd.Context().Value(progressKey{}).(*progress); ok {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.status = fmt.Sprintf(format, args...)
	}
}

type progressKey struct{}

// progress is one line at the bottom of a terminal, redrawn by a timer.
type progress struct {
	mu       sync.Mutex
	terminal io.Writer
	timer    *time.Timer
	start    time.Time
	status   string
	shown    bool
	stopped  bool
}

func startProgress(terminal io.Writer, delay time.Duration) *progress {
	p := &progress{terminal: terminal, start: time.Now(), status: "working"}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(delay, p.draw)
	return p
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped {
		fmt.Fprintf(p.terminal, "%s%.*s (%.1f s)", eraseLine, progressWidth, term.Safe(p.status), time.Since(p.start).Seconds())
		p.shown = true
		p.timer.Reset(progressInterval)
	}
}

func (p *progress) erase() {
	if p.shown {
		fmt.Fprint(p.terminal, eraseLine)
		p.shown = false
	}
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	p.stopped = true
	p.timer.Stop()
}

// sharing returns w, erasing the line before each write.
func (p *progress) sharing(w io.Writer) io.Writer { return progressWriter{w, p, false} }

// endingAt returns w, ending the progress at the first write: whatever reads
// the results, such as a pager, may draw on the terminal too.
func (p *progress) endingAt(w io.Writer) io.Writer { return progressWriter{w, p, true} }

type progressWriter struct {
	w    io.Writer
	p    *progress
	ends bool
}

func (w progressWriter) Write(data []byte) (int, error) {
	w.p.mu.Lock()
	defer w.p.mu.Unlock()
	w.p.erase()
	w.p.stopped = w.p.stopped || w.ends
	return w.w.Write(data)
}

// Stat lets [term.Is] see the file underneath.
func (w progressWriter) Stat() (fs.FileInfo, error) {
	if f, ok := w.w.(interface{ Stat() (fs.FileInfo, error) }); ok {
		return f.Stat()
	}
	return nil, fs.ErrInvalid
}

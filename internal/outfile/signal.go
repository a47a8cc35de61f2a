package outfile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// unfinished is the outputs that have something on disk for a signal to remove.
var unfinished struct {
	sync.Mutex
	outputs map[*pending]bool // nil until there has been one
}

// untilClosed runs create, and sees that a signal removes what it made for p.
func untilClosed(p *pending, create func() error) error {
	unfinished.Lock()
	defer unfinished.Unlock()
	if unfinished.outputs == nil {
		unfinished.outputs = map[*pending]bool{}
		catchSignals()
	}
	unfinished.outputs[p] = true
	return create()
}

func closed(p *pending) {
	unfinished.Lock()
	defer unfinished.Unlock()
	if unfinished.outputs[p] {
		p.removeTraces()
		delete(unfinished.outputs, p)
	}
}

// uninterrupted makes a signal wait for do.
func uninterrupted(do func() error) error {
	unfinished.Lock()
	defer unfinished.Unlock()
	return do()
}

// catchSignals holds for the rest of the process, which a signal still ends.
func catchSignals() {
	signal.Ignore(syscall.SIGPIPE) // the write fails instead, which is an error like any other
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // as under nohup
			signal.Notify(signals, sig)
		}
	}
	go func() {
		sig := <-signals
		unfinished.Lock() // for good: nothing more may be made or committed
		for p := range unfinished.outputs {
			p.removeTraces()
		}
		signal.Reset(sig)
		die(sig.(syscall.Signal))
	}()
}

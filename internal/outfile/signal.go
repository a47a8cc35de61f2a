package outfile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// unfinished is the outputs that have something on disk for a signal to remove.
// Signals are caught only while there are any.
var unfinished struct {
	sync.Mutex
	outputs map[*pending]bool
	signals chan os.Signal
}

// untilClosed runs create, and sees that a signal removes what it made for p.
func untilClosed(p *pending, create func() error) error {
	unfinished.Lock()
	defer unfinished.Unlock()
	if unfinished.signals == nil {
		unfinished.outputs, unfinished.signals = map[*pending]bool{}, make(chan os.Signal, 4)
		for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE} {
			if !signal.Ignored(sig) { // as under nohup
				signal.Notify(unfinished.signals, sig)
			}
		}
		go removeOn(unfinished.signals)
	}
	unfinished.outputs[p] = true
	return create()
}

func closed(p *pending) {
	unfinished.Lock()
	defer unfinished.Unlock()
	if !unfinished.outputs[p] {
		return
	}
	p.removeTraces()
	if delete(unfinished.outputs, p); len(unfinished.outputs) == 0 {
		signal.Stop(unfinished.signals)
		close(unfinished.signals)
		unfinished.signals = nil
	}
}

// uninterrupted makes a signal wait for do.
func uninterrupted(do func() error) error {
	unfinished.Lock()
	defer unfinished.Unlock()
	return do()
}

func removeOn(signals <-chan os.Signal) {
	for sig := range signals {
		if sig == syscall.SIGPIPE {
			continue // being caught, it fails the write instead of ending the process
		}
		unfinished.Lock() // for good: nothing more may be made or committed
		for p := range unfinished.outputs {
			p.removeTraces()
		}
		signal.Reset(sig)
		die(sig.(syscall.Signal))
	}
}

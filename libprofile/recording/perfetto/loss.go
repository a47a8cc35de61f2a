package perfetto

import "github.com/artprof/artprof/internal/protoscan"

// systemInfo reads 4 the tracing service's version and 5 the API level.
func (r *reader) systemInfo(info protoscan.Message) {
	for info.Next() {
		switch info.Field {
		case 4:
			r.life.reported = true
		case 5:
			r.api = int(uint16(info.Uint()))
		}
	}
}

// lifecycle follows the service's own events. They are all that shows a file to be
// cut between two packets, as one is when it is copied while it is being written.
type lifecycle struct {
	// reported says that the service is recent enough to write all of these events.
	reported                   bool
	started, stopped, finished bool
}

func (l *lifecycle) event(event protoscan.Message) {
	const started, buffersRead, disabled, seizedForBugReport, cloned = 2, 4, 5, 6, 10
	for event.Next() {
		switch event.Field {
		case started:
			l.started = true
		case disabled, seizedForBugReport, cloned:
			l.stopped = true
		case buffersRead:
			l.finished = l.stopped
		}
	}
}

func (l *lifecycle) cutShort() string {
	if l.reported && l.started && !l.finished {
		return "the file ends before the tracing service had finished it"
	}
	return ""
}

// loss is what a trace says that it has dropped.
type loss struct {
	kernel, overwritten, discarded, samples bool
}

// stats reads 1 buffer {3 chunks overwritten, 18 chunks discarded}.
func (l *loss) stats(stats protoscan.Message) {
	for stats.Next() {
		for buffer := stats.Message(); stats.Field == 1 && buffer.Next(); {
			l.overwritten = l.overwritten || buffer.Field == 3 && buffer.Uint() > 0
			l.discarded = l.discarded || buffer.Field == 18 && buffer.Uint() > 0
		}
	}
}

func (l *loss) cutShort() string {
	switch {
	case l.discarded:
		return "a trace buffer filled up, and what came later was dropped"
	case l.overwritten:
		return "a trace buffer filled up, and its oldest events were overwritten"
	}
	return ""
}

func (l *loss) warnings() (warnings []string) {
	if l.kernel {
		warnings = append(warnings, "the kernel dropped some events, so some methods and classes may be missing")
	}
	if l.samples {
		warnings = append(warnings, "the profiler dropped some samples")
	}
	return warnings
}

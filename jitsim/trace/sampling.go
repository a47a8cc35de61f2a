package trace

import "time"

// No profiler stops every thread twice within this time.
const shortestInterval = 10 * time.Microsecond

// evidence tells sampled traces from instrumented ones. A sample writes all its
// records at one time, returns before entries, and never an unwind. A fast
// instrumented run also has records that share a time, but among them are calls
// that return at once, and steps too short to be a sampling interval.
type evidence struct {
	compared      int64 // records that follow another of their thread
	simultaneous  int64
	instantaneous int64 // returns at the time of the entry
	unwinds       int64
	// Short steps are counted for both units, as only the file's end may tell which it has.
	shortInMicroseconds, shortInNanoseconds int64
}

// add weighs the record that comes next in l.
func (e *evidence) add(l *lane, action Action, wall uint64) {
	if action == Unwind {
		e.unwinds++
	}
	switch step := wall - l.wall; {
	case !l.started:
		return
	case step > 0:
		l.moved = true
		if step < uint64(shortestInterval/time.Microsecond) {
			e.shortInMicroseconds++
		}
		if step < uint64(shortestInterval) {
			e.shortInNanoseconds++
		}
	case l.action == Enter && action != Enter:
		e.instantaneous++
	case l.moved:
		e.simultaneous++
	default:
		return // a frame that was already on the stack when tracing began
	}
	e.compared++
}

// sampled gives the verdict. In real files 93 to 95% of sampled records are
// simultaneous, and under 1% of the others.
func (e *evidence) sampled(unit time.Duration) bool {
	short := e.shortInMicroseconds
	if unit == time.Nanosecond {
		short = e.shortInNanoseconds
	}
	return e.simultaneous*4 > e.compared && (e.instantaneous+short)*20 < e.compared && e.unwinds == 0
}

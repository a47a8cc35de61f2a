package replay

import (
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
)

// Backlog accounts for the one way in which loops make less code run compiled: they
// give the only compiler thread more to do, so that other methods wait longer. It
// lets each method that is compiled under [Least] wait for all that has by then
// been compiled only under [Most]. Neither runtime is disturbed.
type Backlog struct {
	least *jit.Runtime
	// hidden is the compile time that only Most has needed so far.
	hidden   time.Duration
	hiddenOf map[instrumentation.MethodID]time.Duration
	compiled map[instrumentation.MethodID]bool
	waiting  []waitingMethod // an alarm is set for the first
	delayed  jit.Work
}

type waitingMethod struct {
	id    instrumentation.MethodID
	until time.Duration
}

// NewBacklog watches two fresh runtimes, which must then be targets of one [Play].
func NewBacklog(least, most *jit.Runtime) *Backlog {
	b := &Backlog{least: least, hiddenOf: map[instrumentation.MethodID]time.Duration{}, compiled: map[instrumentation.MethodID]bool{}}
	most.OnCompile(func(m instrumentation.MethodID, tier jit.Tier) { b.hide(m, least.CompileTime(m, tier)) })
	least.OnCompile(func(m instrumentation.MethodID, tier jit.Tier) {
		b.hide(m, -least.CompileTime(m, tier))
		if wait := b.hidden - b.hiddenOf[m]; wait > 0 && !b.compiled[m] {
			if b.waiting = append(b.waiting, waitingMethod{m, least.Now() + wait}); len(b.waiting) == 1 {
				least.SetAlarm(b.waiting[0].until, b.release)
			}
		}
		b.compiled[m] = true
	})
	return b
}

func (b *Backlog) hide(m instrumentation.MethodID, d time.Duration) {
	b.hidden += d
	b.hiddenOf[m] += d
}

func (b *Backlog) release() {
	usage := b.least.Usage(b.waiting[0].id)
	b.delayed.Add(usage.JIT())
	if b.waiting = b.waiting[1:]; len(b.waiting) > 0 {
		b.least.SetAlarm(b.waiting[0].until, b.release)
	}
}

// Delayed returns the work that ran in JIT code under Least, but while its method
// might still have been waiting for the compiler.
func (b *Backlog) Delayed() jit.Work {
	delayed := b.delayed
	for _, m := range b.waiting {
		usage := b.least.Usage(m.id)
		delayed.Add(usage.JIT())
	}
	return delayed
}

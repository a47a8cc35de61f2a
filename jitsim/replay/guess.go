package replay

import (
	"slices"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/trace"
)

// guesser plays, into the target under [Likely], what the bytecode suggests happened
// between a trace's records.
type guesser struct {
	target   int // its index
	outliner *outliner
	methods  []guessedMethod // by MethodID

	// What tracing adds to the time between two records, as measured on methods that
	// do next to nothing.
	idleTime  time.Duration
	idleCalls int64
}

type guessedMethod struct {
	outline // empty without bytecode
	name    nameID
	idle    bool // it has no call and no loop
	// credit is own time that has not been played as rounds of a loop yet. Clocks are
	// too coarse to judge each call alone.
	credit time.Duration
}

// noSite is the position of a frame that has made no call.
const noSite = -1

func (g *guesser) addMethod(class string, m *instrumentation.Method, platform bool) {
	const idle = instrumentation.Leaf | instrumentation.NoLoops
	added := guessedMethod{name: g.outliner.nameID(m.Name, m.Signature), idle: m.Flags&idle == idle}
	if !platform {
		added.outline = g.outliner.outline(class, m.Name, m.Signature)
	}
	g.methods = append(g.methods, added)
}

// spend plays a frame's own time as rounds of a loop that makes no calls, if it has one.
func (g *guesser) spend(rt *jit.Runtime, t *jit.Thread, f *jit.Frame, elapsed time.Duration) {
	if f.Tier > jit.Baseline {
		t.Spend(*f, elapsed)
		return
	}
	m := &g.methods[f.Method]
	if m.idle {
		// One long wait, such as for the collector, says nothing of the others.
		const longest = 10 * time.Microsecond
		g.idleTime, g.idleCalls = g.idleTime+min(elapsed, longest), g.idleCalls+1
	}
	if m.round == 0 {
		t.Spend(*f, elapsed)
		return
	}
	if m.credit += elapsed - g.idleTime/time.Duration(max(1, g.idleCalls)); m.credit < m.round {
		t.Spend(*f, elapsed)
		return
	}
	looped := min(elapsed, m.credit)
	t.Spend(*f, elapsed-looped)
	m.credit -= loop(rt, t, f, looped, m.round)
}

// call plays the way from the caller's latest call site, at position, to the next one
// that can call callee. If that lies further back, a loop went round.
func (g *guesser) call(t *jit.Thread, caller *jit.Frame, position *int32, callee instrumentation.MethodID) {
	if caller.Tier > jit.Baseline {
		return
	}
	m := &g.methods[caller.Method]
	name := g.methods[callee].name
	next := *position + 1
	for int(next) < len(m.sites) && m.sites[next].callee != name {
		next++
	}
	if int(next) == len(m.sites) {
		next = int32(slices.IndexFunc(m.sites, func(s callSite) bool { return s.callee == name && s.inLoop }))
		if next < 0 {
			return // as for a class initializer, which no instruction calls
		}
		t.BackEdge(caller)
	}
	*position = next
	lookUp(t, *caller, m.sites[next].lookups)
}

// enter plays the lookups that every run of a frame's method makes.
func (g *guesser) enter(t *jit.Thread, f jit.Frame) {
	if f.Tier == jit.Interpreted {
		lookUp(t, f, g.methods[f.Method].always)
	}
}

func lookUp(t *jit.Thread, f jit.Frame, lookups []lookup) {
	if f.Tier != jit.Interpreted {
		return
	}
	for i := range lookups {
		if l := &lookups[i]; l.isField {
			t.ResolveField(f, l.address, l.field)
		} else {
			t.Resolve(f, l.address)
		}
	}
}

// newGuesser returns nil if no target can use one. A sampled trace hides the calls
// that it goes by.
func newGuesser(t *trace.Trace, targets []Target) *guesser {
	for i, target := range targets {
		if target.Bound == Likely && target.Bytecode != nil && !t.Sampled {
			return &guesser{target: i, outliner: newOutliner(target.Bytecode)}
		}
	}
	return nil
}

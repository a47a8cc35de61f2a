package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/trace"
)

// player feeds one runtime.
type player struct {
	*catalog
	rt      *jit.Runtime
	most    bool
	methods []playedMethod // by index in the trace
	mayLoop []bool         // by MethodID
	classes map[string]instrumentation.ClassID
	threads []thread
	open    int
}

type playedMethod struct {
	id          instrumentation.MethodID
	added       bool
	initializer bool
}

type thread struct {
	*jit.Thread
	stack []jit.Frame
	cpu   time.Duration // of its last record
}

func newPlayer(c *catalog, target Target) *player {
	p := &player{
		catalog: c,
		rt:      target.Runtime,
		most:    target.Bound == Most,
		methods: make([]playedMethod, len(c.trace.Methods)),
		classes: map[string]instrumentation.ClassID{},
		threads: make([]thread, len(c.trace.Threads)),
	}
	// The list has no times, so it shows start-up only if that is all there is.
	if c.trace.ListsLoadedClasses() && c.trace.Duration <= p.rt.Config().Startup {
		for _, m := range c.trace.Methods {
			p.class(m.Class)
		}
	}
	return p
}

func (p *player) class(descriptor string) instrumentation.ClassID {
	descriptor = cmp.Or(descriptor, UnnamedClass)
	id, ok := p.classes[descriptor]
	if !ok {
		class := instrumentation.Class{Descriptor: descriptor, Platform: true}
		if descriptor != UnnamedClass {
			class = p.app.Class(descriptor)
		}
		id = p.rt.AddClass(class)
		p.classes[descriptor] = id
	}
	return id
}

// addMethod waits for a method's first record, which is when its class is known
// to be loaded.
func (p *player) addMethod(index int32) {
	class := p.class(p.trace.Methods[index].Class)
	m := p.method(index, p.rt.Program().Classes[class])
	m.Class = class
	id := p.rt.AddMethod(m)
	p.methods[index] = playedMethod{id: id, added: true, initializer: m.IsClassInitializer()}
	hidesWork := p.trace.Sampled || m.Flags&instrumentation.NoLoops == 0
	p.mayLoop = append(p.mayLoop, p.most && hidesWork && p.rt.Compilable(id))
}

func (p *player) startThread(e *trace.Event) {
	t := &p.threads[e.Thread]
	t.Thread = p.rt.NewThread(p.trace.Threads[e.Thread].Name == "main")
	t.Stack = func(yield func(jit.Frame) bool) { slices.Values(t.stack)(yield) }
	t.cpu = e.CPU
}

func (p *player) play(events []trace.Event) {
	for i := range events {
		e := &events[i]
		t := &p.threads[e.Thread]
		if t.Thread == nil {
			p.startThread(e)
		}
		elapsed := e.CPU - t.cpu
		t.cpu = e.CPU
		var top jit.Frame
		if depth := len(t.stack); depth > 0 {
			f := &t.stack[depth-1]
			if f.Tier <= jit.Baseline && p.mayLoop[f.Method] {
				p.loop(t, f, elapsed)
			} else {
				t.Spend(*f, elapsed)
			}
			top = *f
		}
		p.rt.Tick(e.Time)

		m := &p.methods[e.Method]
		if !m.added {
			p.addMethod(e.Method)
		}
		if m.initializer {
			p.rt.SetInitializing(p.rt.Program().Methods[m.id].Class, e.Action == trace.Enter)
		}
		switch {
		case e.Action == trace.Enter:
			if p.most {
				t.Miss(top)
			}
			t.stack = append(t.stack, t.Enter(m.id, top))
			p.open++
		case top.Method == m.id && len(t.stack) > 0:
			t.stack = t.stack[:len(t.stack)-1]
			p.open--
		default:
			p.unmatchedExit(t, m.id, elapsed)
		}
	}
}

// loop plays elapsed as the fastest loop that could have taken that long.
func (p *player) loop(t *thread, f *jit.Frame, elapsed time.Duration) {
	for steps := 0; elapsed > 0; steps++ {
		step := elapsed
		if f.Tier == jit.Interpreted && steps < maxLoopSteps {
			step = min(step, loopStep)
		}
		iterations := step / tracedIteration
		if p.trace.Sampled {
			iterations = step / sampledIteration
		}
		t.BackEdges(f, uint64(iterations))
		t.Spend(*f, step)
		p.rt.Tick(p.rt.Now())
		elapsed -= step
	}
}

// unmatchedExit handles an exit from a method that is not on top of the stack:
// either other exits were lost, or tracing began inside it.
func (p *player) unmatchedExit(t *thread, m instrumentation.MethodID, elapsed time.Duration) {
	for depth := len(t.stack) - 1; depth >= max(0, len(t.stack)-maxLostExits); depth-- {
		if t.stack[depth].Method == m {
			p.open -= len(t.stack) - depth
			t.stack = t.stack[:depth]
			return
		}
	}
	if f := t.Resume(m); len(t.stack) == 0 {
		t.Spend(f, elapsed)
	}
}

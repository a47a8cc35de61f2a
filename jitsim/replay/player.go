package replay

import (
	"cmp"
	"fmt"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/recording/methodtrace"
)

// player feeds all the targets in step, so that matching exits to entries is
// done once. Each target is told of the same classes and methods in the same
// order, and so gives them the same IDs.
type player struct {
	trace   *trace.Trace
	app     App
	targets []Target
	methods []playedMethod // by index in the trace
	classes map[string]instrumentation.ClassID
	threads []thread
	open    int
	// rounds has, by target, the time that a hidden loop takes to go round, or 0.
	rounds  []time.Duration
	guesser *guesser // nil unless a target needs one
}

type playedMethod struct {
	id          instrumentation.MethodID
	added       bool
	initializer bool
	mayLoop     bool
	platform    bool
	site        int32 // on the stack: the frame's latest call, as the guesser has it
}

type thread struct {
	models []*jit.Thread // by target
	stack  []playedMethod
	// frames has a row of len(models) for the unknown caller at the bottom, then
	// one for each method on the stack.
	frames []jit.Frame
	cpu    time.Duration // of its last record
}

func newPlayer(t *trace.Trace, app App, targets []Target) *player {
	p := &player{
		trace: t, app: app, targets: targets,
		methods: make([]playedMethod, len(t.Methods)),
		classes: map[string]instrumentation.ClassID{},
		threads: make([]thread, len(t.Threads)),
		rounds:  make([]time.Duration, len(targets)),
		guesser: newGuesser(t, targets),
	}
	for i, target := range targets {
		if target.Bytecode != nil {
			target.Runtime.UseBytecode(target.Bytecode)
		}
		switch {
		case target.Bound == Most && t.Sampled:
			p.rounds[i] = sampledIteration
		case target.Bound == Most, target.Bound == Likely && t.Sampled:
			p.rounds[i] = tracedIteration
		}
	}
	// The list has no times, so it shows start-up only if that is all there is.
	if t.ListsLoadedClasses() && t.Duration <= targets[0].Runtime.Config().Startup {
		for _, m := range t.Methods {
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
		for _, target := range p.targets {
			id = target.Runtime.AddClass(class)
		}
		p.classes[descriptor] = id
	}
	return id
}

// addMethod waits for a method's first record, which is when its class is known
// to be loaded.
func (p *player) addMethod(index int32) {
	named, first := p.trace.Methods[index], p.targets[0].Runtime
	m := instrumentation.Method{Class: p.class(named.Class), Name: named.Name, Signature: named.Signature}
	if named.Name == "" {
		m.Name, m.Signature = fmt.Sprintf("method%d", index), "()V"
	} else if !first.Program().Classes[m.Class].Platform {
		p.app.Describe(named.Class, &m)
	}
	var id instrumentation.MethodID
	for _, target := range p.targets {
		id = target.Runtime.AddMethod(m)
	}
	hidesWork := p.trace.Sampled || m.Flags&instrumentation.NoLoops == 0
	p.methods[index] = playedMethod{
		id: id, added: true, site: noSite, initializer: m.IsClassInitializer(),
		mayLoop: hidesWork && first.Compilable(id), platform: first.Program().Classes[m.Class].Platform || !m.HasBytecode(),
	}
	if p.guesser != nil {
		p.guesser.addMethod(named.Class, &m, p.methods[index].platform)
	}
}

func (p *player) startThread(e *trace.Event) {
	t, n := &p.threads[e.Thread], len(p.targets)
	t.frames, t.cpu = make([]jit.Frame, n), e.CPU
	for i, target := range p.targets {
		model := target.Runtime.NewThread(p.trace.Threads[e.Thread].Name == "main")
		model.Stack = func(yield func(jit.Frame) bool) {
			for at := n + i; at < len(t.frames) && yield(t.frames[at]); at += n {
			}
		}
		t.models = append(t.models, model)
	}
}

func (p *player) play(events []trace.Event) {
	for i := range events {
		e := &events[i]
		t := &p.threads[e.Thread]
		if t.models == nil {
			p.startThread(e)
		}
		elapsed := e.CPU - t.cpu
		t.cpu = e.CPU
		m, depth := &p.methods[e.Method], len(t.stack)
		if depth > 0 && t.stack[depth-1].platform && m.platform && (e.Action == trace.Enter || t.stack[depth-1].id == m.id) {
			p.playInPlatform(t, e, m, elapsed)
		} else {
			p.playInAll(t, e, m, elapsed)
		}
	}
}

// playInPlatform plays a record that involves no app code, as most do. It is the
// same under every assumption, so only the first target hears of it.
func (p *player) playInPlatform(t *thread, e *trace.Event, m *playedMethod, elapsed time.Duration) {
	depth := len(t.stack)
	top := jit.Frame{Method: t.stack[depth-1].id, Tier: jit.Platform}
	t.models[0].Spend(top, elapsed)
	p.targets[0].Runtime.Tick(e.Time)
	if e.Action != trace.Enter {
		p.popTo(t, depth-1)
		return
	}
	f := t.models[0].Enter(m.id, top)
	for range t.models {
		t.frames = append(t.frames, f)
	}
	t.stack = append(t.stack, *m)
	p.open++
}

func (p *player) playInAll(t *thread, e *trace.Event, m *playedMethod, elapsed time.Duration) {
	targets, depth := p.targets, len(t.stack)
	models, top := t.models[:len(targets)], t.frames[depth*len(targets):][:len(targets)]
	mayLoop := depth > 0 && t.stack[depth-1].mayLoop
	guessed := -1
	if p.guesser != nil {
		guessed = p.guesser.target
	}
	counted := len(targets) // how many of them count the time of the frame on top
	if depth == 0 {
		counted = 0
	} else if t.stack[depth-1].platform {
		counted = 1
	}
	for i, model := range models {
		if f := &top[i]; mayLoop && elapsed > 0 && p.rounds[i] > 0 && f.Tier <= jit.Baseline {
			loop(targets[i].Runtime, model, f, elapsed, p.rounds[i])
		} else if i < counted && i == guessed {
			p.guesser.spend(targets[i].Runtime, model, f, elapsed)
		} else if i < counted {
			model.Spend(*f, elapsed)
		}
		targets[i].Runtime.Tick(e.Time)
	}
	if !m.added {
		p.addMethod(e.Method)
	}
	if m.initializer {
		for _, target := range targets {
			target.Runtime.SetInitializing(target.Runtime.Program().Methods[m.id].Class, e.Action == trace.Enter)
		}
	}
	switch {
	case e.Action == trace.Enter:
		for i, model := range models {
			if targets[i].Bound == Most {
				model.Miss(top[i])
			} else if i == guessed && depth > 0 {
				p.guesser.call(model, &top[i], &t.stack[depth-1].site, m.id)
			}
			if m.platform && i > 0 {
				model.CallCompiled(top[i])
				t.frames = append(t.frames, jit.Frame{Method: m.id, Tier: jit.Platform})
			} else {
				t.frames = append(t.frames, model.Enter(m.id, top[i]))
			}
		}
		if guessed >= 0 {
			p.guesser.enter(models[guessed], t.frames[(depth+1)*len(models)+guessed])
		}
		t.stack = append(t.stack, *m)
		p.open++
	case depth > 0 && t.stack[depth-1].id == m.id:
		p.popTo(t, depth-1)
	default:
		p.unmatchedExit(t, m.id, elapsed)
	}
}

func (p *player) popTo(t *thread, depth int) {
	p.open -= len(t.stack) - depth
	t.stack, t.frames = t.stack[:depth], t.frames[:(depth+1)*len(t.models)]
}

// loop plays elapsed as a loop that takes round to go round, and returns the time that
// the whole rounds took.
func loop(rt *jit.Runtime, t *jit.Thread, f *jit.Frame, elapsed, round time.Duration) (played time.Duration) {
	for steps := 0; elapsed > 0; steps++ {
		step := elapsed
		if step > loopStep && f.Tier == jit.Interpreted && steps < maxLoopSteps {
			step = loopStep
		}
		rounds := step / round
		t.BackEdges(f, uint64(rounds))
		t.Spend(*f, step)
		rt.Tick(rt.Now())
		elapsed, played = elapsed-step, played+rounds*round
	}
	return played
}

// unmatchedExit handles an exit from a method that is not on top of the stack:
// either other exits were lost, or tracing began inside it.
func (p *player) unmatchedExit(t *thread, m instrumentation.MethodID, elapsed time.Duration) {
	if depth, found := methodtrace.FindEntry(len(t.stack), func(i int) bool { return t.stack[i].id == m }); found {
		p.popTo(t, depth)
		return
	}
	for _, model := range t.models {
		// The call is counted now, as dmtracedump counts it.
		if f := model.Enter(m, jit.Frame{}); len(t.stack) == 0 {
			model.Spend(f, elapsed)
		}
	}
}

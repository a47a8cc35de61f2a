package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// analysis finds what the compiler knows at each instruction of a method, given what
// it knows of the arguments: types, constants, and so which code is dead.
type analysis struct {
	*compilation
	method  *Method
	graph   *graph
	initial registers
	results map[int]value // of the calls that were inlined, by dex pc

	entries []registers // by block.order; nil for a block that is dead
	arrives [][]*block  // the live blocks that lead to each
	changed []bool
	next    int // no block before this one has changed
}

// analyze takes a value for each register of the arguments. If ART builds a graph of
// the method, that loads its parameters' types and every class that it names, in dead
// code too.
func (c *compilation) analyze(m *Method, g *graph, args []value, built bool) *analysis {
	a := &analysis{compilation: c, method: m, graph: g, results: map[int]value{}}
	declared := a.parameters()
	if built {
		a.loadClasses(declared)
	}
	a.initial = make(registers, m.code.Registers)
	params := a.initial[m.code.Registers-m.code.Ins:]
	for i, declared := range declared {
		if i >= len(params) {
			break
		}
		if params[i] = declared; i < len(args) {
			params[i] = args[i]
			if args[i].class == nil && !args[i].constant {
				params[i].class, params[i].exact = declared.class, declared.exact
			}
		}
		params[i].nonNull = params[i].nonNull || declared.nonNull
		params[i].origin, params[i].subject, params[i].tested = int32(m.code.Len()+1+i), 0, nil
	}
	a.solve()
	return a
}

func (a *analysis) class(t dex.TypeIndex) *Class {
	return a.method.Class.program.Class(a.method.File.Type(t))
}

// parameters returns the declared value of each register of the parameters.
func (a *analysis) parameters() []value {
	var params []value
	m := a.method
	if !m.is(dex.Static) {
		params = append(params, notNull(ofType(m.Class)))
	}
	types := m.File.Proto(m.File.Method(m.Def.Index).Proto).Params
	for i := range types.Len() {
		c := a.class(types.At(i))
		if params = append(params, ofType(c)); c.Descriptor == "J" || c.Descriptor == "D" {
			params = append(params, value{})
		}
	}
	return params
}

func (a *analysis) loadClasses(params []value) {
	for _, b := range a.graph.blocks {
		for i := range b.code {
			a.loadNamed(&b.code[i])
		}
	}
	for _, v := range params {
		if v.class != nil {
			a.Process.Load(v.class)
		}
	}
}

func (a *analysis) loadNamed(in *dex.Instruction) {
	f := a.method.File
	switch in.Opcode.Ref() {
	case dex.RefType:
		a.Process.Load(a.class(dex.TypeIndex(in.Index)))
	case dex.RefMethod:
		a.Process.Load(a.class(f.Method(dex.MethodIndex(in.Index)).Class))
	case dex.RefField:
		id := f.Field(dex.FieldIndex(in.Index))
		a.Process.Load(a.class(id.Class))
		if !a.Android11 && (in.Opcode == dex.OpIputObject || in.Opcode == dex.OpSputObject) {
			a.Process.Load(a.class(id.Type))
		}
	}
}

// ifLoaded returns a value of a type that the compiler looks up without loading it.
func (a *analysis) ifLoaded(t dex.TypeIndex) value {
	if c := a.class(t); a.Process.has(c, loaded) {
		return ofType(c)
	}
	return value{}
}

func (a *analysis) solve() {
	n := len(a.graph.blocks)
	a.entries, a.arrives, a.changed = make([]registers, n), make([][]*block, n), make([]bool, n)
	a.merge(nil, a.graph.blocks[0], a.initial)
	for a.next = 0; a.next < n && !a.exhausted(); {
		b := a.graph.blocks[a.next]
		if a.next, a.work = a.next+1, a.work+1; !a.changed[b.order] {
			continue
		}
		a.changed[b.order] = false
		r := a.walk(b, func(in *dex.Instruction, r registers) {
			if reachesHandler(in.Opcode) {
				for _, h := range b.handlers {
					a.merge(b, h, r)
				}
			}
		})
		a.branch(b, r)
	}
}

// walk calls visit before each instruction of a live block, and returns the registers at its end.
func (a *analysis) walk(b *block, visit func(*dex.Instruction, registers)) registers {
	r := slices.Clone(a.entries[b.order])
	a.work += len(r) + len(b.code)
	for i := range b.code {
		visit(&b.code[i], r)
		a.apply(b, i, r)
	}
	return r
}

// each calls visit before each live instruction.
func (a *analysis) each(visit func(b *block, in *dex.Instruction, r registers)) {
	for _, b := range a.graph.blocks {
		if a.entries[b.order] != nil {
			a.walk(b, func(in *dex.Instruction, r registers) { visit(b, in, r) })
		}
	}
}

func (a *analysis) merge(from, to *block, r registers) {
	arrivals := &a.arrives[to.order]
	a.work += 1 + len(r) + len(*arrivals)/8
	a.next = min(a.next, to.order)
	if !slices.Contains(*arrivals, from) {
		*arrivals = append(*arrivals, from)
	}
	entry := a.entries[to.order]
	if entry == nil {
		a.entries[to.order], a.changed[to.order] = append(registers{}, r...), true
		return
	}
	for i := range entry {
		if v := join(entry[i], r[i], -int32(1+to.order*len(r)+i)); v != entry[i] {
			entry[i], a.changed[to.order] = v, true
		}
	}
}

// branch passes the registers on to the blocks that can follow b.
func (a *analysis) branch(b *block, r registers) {
	in, to := b.last(), b.successors()
	switch selector := r.get(in.A); {
	case isIf(in.Opcode):
		if taken, certain := r.decide(in); certain && taken {
			to = b.targets
		} else if certain {
			to = []*block{b.next}
		} else if in.Opcode == dex.OpIfEqz || in.Opcode == dex.OpIfNez {
			zero, other := b.targets[0], b.next
			if in.Opcode == dex.OpIfNez {
				zero, other = other, zero
			}
			a.merge(b, zero, r)
			if selector.tested != nil {
				r.learn(selector.subject, func(v value) value { return notNull(v.narrow(selector.tested)) })
			} else if selector.class != nil {
				r.learn(selector.origin, notNull)
			}
			to = []*block{other}
		}
	case len(b.keys) > 0 && selector.constant:
		to = []*block{b.next}
		if i := slices.Index(b.keys, int32(selector.literal)); i >= 0 {
			to = b.targets[i : i+1]
		}
	}
	for _, next := range to {
		a.merge(b, next, r)
	}
}

// apply updates the registers for instruction i of b.
func (a *analysis) apply(b *block, i int, r registers) {
	in := &b.code[i]
	if checked, ok := dereferenced(in); ok && !r.get(checked).nonNull {
		r.set(checked, notNull(r.get(checked)))
	}
	switch op := in.Opcode; {
	case isMove(op):
		r.set(in.A, r.get(in.B))
	case op == dex.OpCheckCast:
		r.set(in.A, r.get(in.A).narrow(a.class(dex.TypeIndex(in.Index))))
	case writesA(op):
		v := a.result(b, i, r)
		v.origin = int32(1 + in.PC)
		r.set(in.A, v)
	}
}

// result returns what instruction i of b stores in its first register.
func (a *analysis) result(b *block, i int, r registers) value {
	in, f, program := &b.code[i], a.method.File, a.method.Class.program
	switch op := in.Opcode; {
	case isConst(op):
		return constant(in.Literal)
	case op == dex.OpMoveResult || op == dex.OpMoveResultObject:
		// The end of a try range can come between a call and its result.
		if i > 0 {
			return a.returned(&b.code[i-1])
		} else if len(b.from) == 1 {
			return a.returned(b.from[0].last())
		}
	case op == dex.OpConstString || op == dex.OpConstStringJumbo:
		return instanceOf(program.Class(stringType))
	case op == dex.OpConstClass:
		return instanceOf(program.Class(classType))
	case op == dex.OpNewInstance || op == dex.OpNewArray:
		return instanceOf(a.class(dex.TypeIndex(in.Index)))
	case op == dex.OpInstanceOf:
		return testType(r.get(in.B), a.class(dex.TypeIndex(in.Index)))
	case op == dex.OpIgetObject || op == dex.OpSgetObject:
		return a.ifLoaded(f.Field(dex.FieldIndex(in.Index)).Type)
	case op == dex.OpAgetObject:
		if array := r.get(in.B).class; array != nil {
			return ofType(array.component)
		}
	case op == dex.OpMoveException:
		return value{nonNull: true}
	case op >= dex.OpAddInt:
		return r.compute(in)
	}
	return value{}
}

func (a *analysis) returned(call *dex.Instruction) value {
	if v, ok := a.results[call.PC]; ok {
		return v
	}
	switch f := a.method.File; call.Opcode.Ref() {
	case dex.RefType:
		return instanceOf(a.class(dex.TypeIndex(call.Index)))
	case dex.RefMethod:
		return a.ifLoaded(f.Proto(f.Method(dex.MethodIndex(call.Index)).Proto).Return)
	}
	return value{}
}

// testType returns the result of instance-of.
func testType(v value, c *Class) value {
	switch {
	case v.isNull() || v.exact && !v.class.Platform && !c.Platform && !v.class.isA(c):
		return constant(0)
	case v.nonNull && v.class != nil && v.class.isA(c):
		return constant(1)
	}
	return value{subject: v.origin, tested: c}
}

// endsInThrow reports whether nothing but straight-line code lies between b and a throw.
func (a *analysis) endsInThrow(b *block) bool {
	for range a.graph.blocks {
		if b.last().Opcode == dex.OpThrow {
			return true
		}
		live := slices.DeleteFunc(slices.Clone(b.successors()), func(to *block) bool { return !slices.Contains(a.arrives[to.order], b) })
		if len(live) != 1 || len(a.arrives[live[0].order]) != 1 || live[0].inTry() != b.inTry() {
			break
		}
		b = live[0]
	}
	return false
}

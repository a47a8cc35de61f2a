package inline

import (
	"math/bits"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// cost is what a piece of code comes to in the compiler's own instructions.
type cost struct {
	size int // an estimate of their number
	// escapes says that one of them can enter the runtime or a callee, so that the
	// registers of all the methods around it must be kept.
	escapes    bool
	unresolved bool // one names a member that does not exist
	throws     bool // one is a throw, or a return from within a try block, which leaves the same way
	cached     bool // one is a call with an inline cache
}

func (c *cost) add(d cost) {
	c.size += d.size
	c.escapes, c.unresolved = c.escapes || d.escapes, c.unresolved || d.unresolved
	c.throws, c.cached = c.throws || d.throws, c.cached || d.cached
}

// check is an instruction that tests for something and calls the runtime if it finds it.
var check = cost{size: 1, escapes: true}

// costOf returns the cost of an instruction. For a call that is only what must come
// before it, which stays if the call is inlined.
func (a *analysis) costOf(in *dex.Instruction, r registers) cost {
	var c cost
	if checked, ok := dereferenced(in); ok && !r.get(checked).nonNull {
		c.add(check)
	}
	kind, isCall := invokeKind(in.Opcode)
	switch op := in.Opcode; {
	case op <= dex.OpMoveException || isConst(op):
	case isCall:
		if m := a.method.resolve(in); m == nil {
			c.unresolved = !a.Android11
		} else if kind == dex.OpInvokeStatic {
			c.add(a.initialization(m.Class))
		}
	case op.Ref() == dex.RefField:
		id := a.method.File.Field(dex.FieldIndex(in.Index))
		owner := a.class(id.Class).fieldOwner(fieldKey(a.method.File, id))
		c.add(cost{size: 1, unresolved: owner == nil})
		if owner != nil && !accessesInstanceField(op) {
			c.size++
			c.add(a.initialization(owner))
		}
	case isIf(op):
		if _, certain := r.decide(in); !certain {
			c.size += 3 // the condition, the branch, and a jump that ends one arm
		}
	case accessesArray(op), op == dex.OpNewInstance, op == dex.OpNewArray:
		c.add(cost{size: 3, escapes: true})
	case op == dex.OpInstanceOf:
		tested := a.class(dex.TypeIndex(in.Index))
		if !testType(r.get(in.B), tested).constant {
			c.add(cost{size: 2, escapes: !ofType(tested).exact})
		}
	case op == dex.OpCheckCast:
		if !testType(notNull(r.get(in.A)), a.class(dex.TypeIndex(in.Index))).constant {
			c.add(cost{size: 3, escapes: true})
		}
	case op == dex.OpMulIntLit8 || op == dex.OpMulIntLit16:
		// A factor next to a power of two becomes a shift and an addition or subtraction.
		if c.size++; in.Literal > 2 && (bits.OnesCount64(uint64(in.Literal-1)) == 1 || bits.OnesCount64(uint64(in.Literal+1)) == 1) {
			c.size++
		}
	case op.DividesIntegers():
		c.size++
		if by := r.divisor(in); !by.constant || by.literal == 0 {
			c.add(check)
		}
	case within(op, dex.OpConstString, dex.OpConstClass):
		c.add(cost{size: 1, escapes: a.Kind == AOT})
	default:
		c.add(cost{size: 1, escapes: op.CanThrow() && op != dex.OpArrayLength, throws: op == dex.OpThrow})
	}
	return c
}

// initialization returns the cost of making sure that a class is initialized.
func (a *analysis) initialization(c *Class) cost {
	ensures := func(m *Method) bool { return m.Class == c && (m.is(dex.Static) || m.Name == "<init>") }
	if a.Process.has(c, initialized) || ensures(a.method) || ensures(a.root) {
		return cost{}
	}
	return cost{size: 2, escapes: true}
}

// survey adds up the live code, taking each call to stay a call. It also reports how
// many returns there are, and what the last one returns.
func (a *analysis) survey() (own cost, calls, returns int, result value) {
	own.size = 1 // the exit
	a.each(func(b *block, in *dex.Instruction, r registers) {
		own.add(a.costOf(in, r))
		if _, ok := invokeKind(in.Opcode); ok {
			calls++
		} else if in.Opcode.Returns() {
			returns++
			own.throws = own.throws || b.inTry()
			if in.Opcode != dex.OpReturnVoid {
				result = r.get(in.A)
			}
		}
	})
	return own, calls, returns, result
}

// isIrreducible reports whether the compiler takes a loop to have a second way in. In
// OSR code the interpreter is one. Android 16 says that of a callee's loops too, before
// it is inlined, so its OSR code never inlines a loop.
func (a *analysis) isIrreducible(l *loop) bool {
	return l.irreducible || a.Kind == OSR && (!a.Android11 || a.method == a.root)
}

// takesThrows reports whether the method's graph can take a callee that throws. It has
// to have a way out, and loops that the compiler can analyze again.
func (a *analysis) takesThrows() bool {
	exits := func(b *block) bool { return b.last().Opcode.Returns() || b.last().Opcode == dex.OpThrow }
	return (a.graph.hasTries || slices.ContainsFunc(a.graph.blocks, exits)) && !slices.ContainsFunc(a.graph.findLoops(), a.isIrreducible)
}

// loopCost returns the cost of the live loops, and false if one cannot be inlined.
func (a *analysis) loopCost() (cost, bool) {
	var c cost
	for _, l := range a.graph.findLoops() {
		if a.entries[l.header.order] == nil {
			continue
		}
		if a.isIrreducible(l) || len(a.graph.exits(l)) == 0 {
			return c, false
		}
		c.add(check) // for a request to suspend the thread
	}
	return c, true
}

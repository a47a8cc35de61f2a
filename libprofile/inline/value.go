package inline

import "github.com/artprof/artprof/libprofile/dex"

// value is what the compiler knows of a register's content. The zero value is anything.
type value struct {
	class    *Class // of a reference; nil for Object
	exact    bool   // it is not of a subclass
	nonNull  bool
	constant bool // it is literal, which is 0 for null
	literal  int64

	// Registers with the same origin, unless that is 0, hold the same thing.
	origin int32
	// The result of instance-of tells whether the thing with origin subject is a tested.
	subject int32
	tested  *Class
}

func constant(literal int64) value { return value{constant: true, literal: literal} }

// ofType returns a value that is declared to have a type.
func ofType(c *Class) value {
	if c == nil || !c.loadable || len(c.Descriptor) == 1 {
		return value{}
	}
	return value{class: c, exact: c.access&dex.Final != 0}
}

func instanceOf(c *Class) value {
	v := ofType(c)
	v.exact, v.nonNull = v.class != nil, true
	return v
}

func (v value) isNull() bool { return v.constant && v.literal == 0 }

// narrow returns v once it is known to be a c.
func (v value) narrow(c *Class) value {
	if bound := ofType(c); bound.class != nil && (v.class == nil || !v.class.isA(c)) {
		v.class, v.exact = c, bound.exact
	}
	return v
}

// join returns what is known of a register that holds a on one path and b on another.
// It gets the origin given if theirs differ.
func join(a, b value, origin int32) value {
	if a == b {
		return a
	}
	v := value{nonNull: a.nonNull && b.nonNull, origin: origin}
	if a.origin == b.origin {
		v.origin = a.origin
	}
	switch {
	case a.constant && b.constant && a.literal == b.literal:
		v.constant, v.literal = true, a.literal
	case a.isNull():
		v.class, v.exact = b.class, b.exact
	case b.isNull():
		v.class, v.exact = a.class, a.exact
	case a.class == b.class:
		v.class, v.exact = a.class, a.exact && b.exact
	case a.class != nil && b.class != nil:
		v.class = commonType(a.class, b.class)
	}
	return v
}

func commonType(a, b *Class) *Class {
	if a.isA(b) {
		return b
	}
	for ; a != nil; a = a.super {
		if b.isA(a) {
			return a
		}
	}
	return nil
}

// registers has a value for each of a method's registers. Bytecode that names others
// is malformed, and learns nothing from them.
type registers []value

func (r registers) get(i uint16) value {
	if int(i) < len(r) {
		return r[i]
	}
	return value{}
}

func (r registers) set(i uint16, v value) {
	if int(i) < len(r) {
		r[i] = v
	}
}

// learn changes every register that holds the thing with an origin.
func (r registers) learn(origin int32, update func(value) value) {
	for i := range r {
		if origin != 0 && r[i].origin == origin {
			r[i] = update(r[i])
		}
	}
}

func notNull(v value) value {
	v.nonNull = true
	return v
}

// compute returns the result of the commonest arithmetic, where it is a constant.
func (r registers) compute(in *dex.Instruction) value {
	op, a, b := in.Opcode, r.get(in.B), r.get(in.C)
	switch {
	case within(op, dex.OpAddInt2addr, dex.OpXorInt2addr):
		op, a, b = op-dex.OpAddInt2addr+dex.OpAddInt, r.get(in.A), r.get(in.B)
	case within(op, dex.OpAddIntLit16, dex.OpXorIntLit16):
		op, b = op-dex.OpAddIntLit16+dex.OpAddInt, constant(in.Literal)
	case within(op, dex.OpAddIntLit8, dex.OpXorIntLit8):
		op, b = op-dex.OpAddIntLit8+dex.OpAddInt, constant(in.Literal)
	}
	if in.Opcode == dex.OpRsubInt || in.Opcode == dex.OpRsubIntLit8 {
		a, b = b, a
	}
	if !a.constant || !b.constant {
		return value{}
	}
	x, y := int32(a.literal), int32(b.literal)
	switch op {
	case dex.OpAddInt:
		x += y
	case dex.OpSubInt:
		x -= y
	case dex.OpMulInt:
		x *= y
	case dex.OpAndInt:
		x &= y
	case dex.OpOrInt:
		x |= y
	case dex.OpXorInt:
		x ^= y
	default:
		return value{}
	}
	return constant(int64(x))
}

// decide reports whether an if is taken, and whether the compiler can tell.
func (r registers) decide(in *dex.Instruction) (taken, certain bool) {
	const conditions = 6
	a, b, condition := r.get(in.A), r.get(in.B), (in.Opcode-dex.OpIfEq)%conditions
	if in.Opcode >= dex.OpIfEqz {
		b = constant(0)
	}
	if a.nonNull && b.isNull() || b.nonNull && a.isNull() {
		a, b = constant(1), constant(0)
	}
	x, y := a.literal, b.literal
	return [conditions]bool{x == y, x != y, x < y, x >= y, x > y, x <= y}[condition], a.constant && b.constant
}

// divisor returns the second operand of a division.
func (r registers) divisor(in *dex.Instruction) value {
	switch {
	case in.Opcode >= dex.OpAddIntLit16:
		return constant(in.Literal)
	case in.Opcode >= dex.OpAddInt2addr:
		return r.get(in.B)
	}
	return r.get(in.C)
}

// dereferenced returns the register that an instruction throws on if it is null.
func dereferenced(in *dex.Instruction) (uint16, bool) {
	if kind, ok := invokeKind(in.Opcode); ok && kind != dex.OpInvokeStatic && len(in.Args) > 0 {
		return in.Args[0], true
	}
	return in.B, accessesArray(in.Opcode) || accessesInstanceField(in.Opcode) || in.Opcode == dex.OpArrayLength
}

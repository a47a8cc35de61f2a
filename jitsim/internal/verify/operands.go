package verify

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/dex"
)

// Kind is what a register holds.
type Kind uint8

// The kinds of value.
const (
	Unset     Kind = iota // nothing yet, different kinds on different paths, or void
	Narrow                // 32 bits
	Wide                  // 64 bits, in this register and the next
	Reference             // an object or null
	Zero                  // the constant that serves as 0 and as null
	wideHalf              // the second register of a Wide
	comparand             // wanted by a test of equality: Narrow or Reference
)

func (k Kind) String() string {
	return [...]string{
		"no usable value", "a 32-bit value", "a 64-bit value", "a reference", "zero",
		"half of a 64-bit value", "a 32-bit value or a reference",
	}[k]
}

// KindOf returns the kind of a type's values.
func KindOf(descriptor string) Kind {
	switch descriptor {
	case "V":
		return Unset
	case "J", "D":
		return Wide
	case "Z", "B", "C", "S", "I", "F":
		return Narrow
	}
	return Reference
}

// parameters returns the kind of each register that a call passes.
func parameters(f *dex.File, proto dex.Proto, hasReceiver bool) []Kind {
	var kinds []Kind
	if hasReceiver {
		kinds = append(kinds, Reference)
	}
	for i := range proto.Params.Len() {
		kind := KindOf(f.Type(proto.Params.At(i)))
		if kinds = append(kinds, kind); kind == Wide {
			kinds = append(kinds, wideHalf)
		}
	}
	return kinds
}

type operand struct {
	register uint16
	kind     Kind
}

// shape is how an opcode uses its register operands.
type shape struct {
	writes  Kind // A
	a, b, c Kind // what it reads
}

// memberKinds lists the seven variants of each array and field instruction.
var memberKinds = [...]Kind{Narrow, Wide, Reference, Narrow, Narrow, Narrow, Narrow}

var shapes = func() (table [256]shape) {
	const n, w, r = Narrow, Wide, Reference
	span := func(first, last dex.Opcode, s shape) {
		for op := int(first); op <= int(last); op++ {
			table[op] = s
		}
	}
	each := func(s shape, ops ...dex.Opcode) {
		for _, op := range ops {
			table[op] = s
		}
	}
	span(dex.OpMove, dex.OpMove16, shape{writes: n, b: n})
	span(dex.OpMoveWide, dex.OpMoveWide16, shape{writes: w, b: w})
	span(dex.OpMoveObject, dex.OpMoveObject16, shape{writes: r, b: r})
	each(shape{writes: n}, dex.OpMoveResult, dex.OpConst4, dex.OpConst16, dex.OpConst, dex.OpConstHigh16)
	each(shape{writes: w}, dex.OpMoveResultWide, dex.OpConstWide16, dex.OpConstWide32, dex.OpConstWide, dex.OpConstWideHigh16)
	each(shape{writes: r}, dex.OpMoveResultObject, dex.OpMoveException, dex.OpConstString, dex.OpConstStringJumbo,
		dex.OpConstClass, dex.OpNewInstance, dex.OpConstMethodHandle, dex.OpConstMethodType)
	each(shape{a: n}, dex.OpReturn, dex.OpPackedSwitch, dex.OpSparseSwitch)
	each(shape{a: w}, dex.OpReturnWide)
	each(shape{a: r}, dex.OpReturnObject, dex.OpMonitorEnter, dex.OpMonitorExit, dex.OpCheckCast, dex.OpFillArrayData, dex.OpThrow)
	each(shape{writes: n, b: r}, dex.OpInstanceOf, dex.OpArrayLength)
	each(shape{writes: r, b: n}, dex.OpNewArray)
	span(dex.OpCmplFloat, dex.OpCmpgFloat, shape{writes: n, b: n, c: n})
	span(dex.OpCmplDouble, dex.OpCmpLong, shape{writes: n, b: w, c: w})
	span(dex.OpIfEq, dex.OpIfNe, shape{a: comparand, b: comparand})
	span(dex.OpIfLt, dex.OpIfLe, shape{a: n, b: n})
	span(dex.OpIfEqz, dex.OpIfNez, shape{a: comparand})
	span(dex.OpIfLtz, dex.OpIfLez, shape{a: n})
	for i, k := range memberKinds {
		variant := dex.Opcode(i)
		table[dex.OpAget+variant] = shape{writes: k, b: r, c: n}
		table[dex.OpAput+variant] = shape{a: k, b: r, c: n}
		table[dex.OpIget+variant] = shape{writes: k, b: r}
		table[dex.OpIput+variant] = shape{a: k, b: r}
		table[dex.OpSget+variant] = shape{writes: k}
		table[dex.OpSput+variant] = shape{a: k}
	}
	each(shape{writes: n, b: n}, dex.OpNegInt, dex.OpNotInt, dex.OpNegFloat, dex.OpIntToFloat, dex.OpFloatToInt,
		dex.OpIntToByte, dex.OpIntToChar, dex.OpIntToShort)
	each(shape{writes: w, b: w}, dex.OpNegLong, dex.OpNotLong, dex.OpNegDouble, dex.OpLongToDouble, dex.OpDoubleToLong)
	each(shape{writes: w, b: n}, dex.OpIntToLong, dex.OpIntToDouble, dex.OpFloatToLong, dex.OpFloatToDouble)
	each(shape{writes: n, b: w}, dex.OpLongToInt, dex.OpLongToFloat, dex.OpDoubleToInt, dex.OpDoubleToFloat)
	span(dex.OpAddInt, dex.OpRemFloat, shape{writes: n, b: n, c: n})
	span(dex.OpAddLong, dex.OpXorLong, shape{writes: w, b: w, c: w})
	span(dex.OpShlLong, dex.OpUshrLong, shape{writes: w, b: w, c: n})
	span(dex.OpAddDouble, dex.OpRemDouble, shape{writes: w, b: w, c: w})
	for op := dex.OpAddInt; op <= dex.OpRemDouble; op++ {
		long := table[op]
		table[op-dex.OpAddInt+dex.OpAddInt2addr] = shape{writes: long.writes, a: long.b, b: long.c}
	}
	span(dex.OpAddIntLit16, dex.OpUshrIntLit8, shape{writes: n, b: n})
	return table
}()

// describe notes what in reads and writes, and checks what it refers to.
func (m *Method) describe(in *Instruction) error {
	s := shapes[in.Opcode]
	for _, o := range []operand{{in.A, s.a}, {in.B, s.b}, {in.C, s.c}} {
		if o.kind != Unset {
			in.reads = append(in.reads, o)
		}
	}
	in.writes = s.writes
	if in.Opcode >= dex.OpConst4 && in.Opcode <= dex.OpConstHigh16 && in.Literal == 0 {
		in.writes = Zero
	}
	if in.Opcode >= dex.OpReturnVoid && in.Opcode <= dex.OpReturnObject && s.a != m.returns {
		return errors.New("does not match the method's return type")
	}
	if err := m.checkReference(in); err != nil {
		return err
	}
	for _, o := range append([]operand{{in.A, in.writes}}, in.reads...) {
		last := int(o.register)
		if o.kind == Wide {
			last++
		}
		if o.kind != Unset && last >= int(m.code.Registers) {
			return fmt.Errorf("uses v%d, but the method has %d registers", last, m.code.Registers)
		}
	}
	return nil
}

func (m *Method) checkReference(in *Instruction) error {
	f, ref := m.file, in.Opcode.Ref()
	if !f.Holds(ref, in.Index) {
		return fmt.Errorf("index %d is out of range", in.Index)
	}
	switch op := in.Opcode; {
	case op == dex.OpInvokePolymorphic || op == dex.OpInvokePolymorphicRange:
		if int(in.Proto) >= f.NumProtos() {
			return fmt.Errorf("prototype index %d is out of range", in.Proto)
		}
		return m.describeCall(in, in.Proto, true)
	case ref == dex.RefMethod:
		static := op == dex.OpInvokeStatic || op == dex.OpInvokeStaticRange
		return m.describeCall(in, f.Method(dex.MethodIndex(in.Index)).Proto, !static)
	case ref == dex.RefCallSite:
		site, err := f.CallSite(in.Index)
		if err != nil {
			return err
		}
		return errors.Join(m.spend(16*len(site.Args)), m.describeCall(in, site.Proto, false))
	case ref == dex.RefField:
		variant := int(op-dex.OpIget) % len(memberKinds)
		if t := f.Type(f.Field(dex.FieldIndex(in.Index)).Type); fieldVariant(t) != variant {
			return fmt.Errorf("the field's type is %s", t)
		}
	case ref == dex.RefType:
		return in.describeTypeUse(f.Type(dex.TypeIndex(in.Index)))
	}
	return nil
}

// fieldVariant returns which of the seven variants of an instruction suits a type.
func fieldVariant(descriptor string) int {
	switch descriptor {
	case "I", "F":
		return 0
	case "J", "D":
		return 1
	case "Z":
		return 3
	case "B":
		return 4
	case "C":
		return 5
	case "S":
		return 6
	case "V":
		return -1
	}
	return 2
}

func (in *Instruction) describeTypeUse(descriptor string) error {
	if !dex.ValidDescriptor(descriptor) {
		return fmt.Errorf("%q is not a type", descriptor)
	}
	suits := descriptor[0] == '['
	switch in.Opcode {
	case dex.OpNewInstance:
		suits = descriptor[0] == 'L'
	case dex.OpCheckCast, dex.OpInstanceOf:
		suits = KindOf(descriptor) == Reference
	case dex.OpConstClass:
		suits = true
	case dex.OpFilledNewArray, dex.OpFilledNewArrayRange:
		element := KindOf(descriptor[1:])
		for _, register := range in.Args {
			in.reads = append(in.reads, operand{register, element})
		}
		in.result, suits = Reference, suits && element != Wide
	}
	if !suits {
		return fmt.Errorf("cannot take the type %s", descriptor)
	}
	return nil
}

func (m *Method) describeCall(in *Instruction, index dex.ProtoIndex, hasReceiver bool) error {
	proto := m.file.Proto(index)
	kinds := parameters(m.file, proto, hasReceiver)
	if len(kinds) != len(in.Args) {
		return fmt.Errorf("passes %d registers where the call takes %d", len(in.Args), len(kinds))
	}
	for i, kind := range kinds {
		switch {
		case kind == Unset:
			return errors.New("a parameter has the type void")
		case kind != wideHalf:
			in.reads = append(in.reads, operand{in.Args[i], kind})
		case in.Args[i] != in.Args[i-1]+1:
			return fmt.Errorf("v%d and v%d are not a register pair", in.Args[i-1], in.Args[i])
		}
	}
	in.result = KindOf(m.file.Type(proto.Return))
	return m.spend(len(kinds))
}

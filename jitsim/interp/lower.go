package interp

import (
	"github.com/artprof/artprof/jitsim/appcode"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/verify"
	"github.com/artprof/artprof/libprofile/dex"
)

// prepare makes a method ready for its first call and tells the model of it.
func (vm *vm) prepare(m *method) error {
	if m.original != nil && m.original.frameSize == 0 {
		if err := vm.prepare(m.original); err != nil {
			return err
		}
	}
	m.params, m.result = splitSignature(m.signature)
	info := instrumentation.Method{Class: m.class.id, Name: m.name, Signature: m.signature}
	if m.is(dex.Static) {
		info.Flags |= instrumentation.Static
	}
	switch {
	case m.is(dex.Abstract):
		return vm.throwf("AbstractMethodError", "abstract method \"%s\"", m)
	case m.is(dex.Native):
		if err := vm.bindNative(m); err != nil {
			return err
		}
		info.Flags |= instrumentation.Native
	default:
		body, err := vm.verify(m)
		if err != nil {
			return err
		}
		m.code, _ = m.class.file.Code(m.def) // verification has read it
		m.tries, m.links = body.Tries, map[int]*link{}
		m.ops = vm.lower(m, body, false)
		// The extra register takes the results that nothing uses.
		m.frameSize, m.firstArg = int(m.code.Registers)+1, int(m.code.Registers-m.code.Ins)
		info.CodeUnits, info.Registers = m.code.Len(), int(m.code.Registers)
		info.Flags |= appcode.Shape(m.code)
	}
	m.number = len(vm.methods)
	vm.methods = append(vm.methods, m)
	if m.original != nil {
		m.id, m.modelID = m.original.id, vm.rt.AddCopy(m.original.id, m.holder.id)
		return nil
	}
	m.id = vm.rt.AddMethod(info)
	m.modelID = m.id
	if vm.config.Prepared != nil {
		vm.config.Prepared(m.id, m.class.sourceFile())
	}
	return nil
}

func (c *class) sourceFile() string {
	if c.file == nil {
		return ""
	}
	return c.file.SourceFile(c.def)
}

func (vm *vm) verify(m *method) (*verify.Method, error) {
	body, err := verify.Check(m.class.file.File, m.def)
	if err != nil {
		return nil, vm.malformedf("%s: %w", m.ruleName(), err)
	}
	return body, nil
}

// lower turns a verified body into ops. If watch is set, an opObserve precedes each
// instruction, which is why the plain form pays nothing for events.
func (vm *vm) lower(m *method, body *verify.Method, watch bool) []op {
	ops := make([]op, 0, len(body.Instructions))
	starts := make([]int32, len(body.Instructions))
	for i := range body.Instructions {
		in := &body.Instructions[i]
		starts[i] = int32(len(ops))
		if !in.Reachable {
			continue
		}
		if in.Opcode >= dex.OpMoveResult && in.Opcode <= dex.OpMoveResultObject {
			ops[len(ops)-1].a = in.A
		}
		if watch {
			ops = append(ops, op{code: opObserve, dexPC: uint32(in.PC)})
		}
		if in.Opcode < dex.OpMoveResult || in.Opcode > dex.OpMoveResultObject {
			ops = append(ops, m.lowerInstruction(in))
		}
	}
	for i := range body.Instructions {
		in := &body.Instructions[i]
		if !in.Reachable || len(in.Targets) == 0 {
			continue
		}
		op := &ops[starts[i]+int32(boolValue(watch).bits)]
		if op.link == nil {
			op.x = starts[in.Targets[0]]
			if in.Offset <= 0 && !m.library && !vm.bytecode.Method(m.class.descriptor, m.name, m.signature).CountsBackEdge(in.PC) {
				op.c = closesNoLoop
			}
			continue
		}
		for _, target := range in.Targets {
			op.link.targets = append(op.link.targets, starts[target])
			op.link.offsets = append(op.link.offsets, int32(body.Instructions[target].PC-in.PC))
		}
	}
	return ops
}

func (m *method) lowerInstruction(in *verify.Instruction) op {
	o := op{code: in.Opcode, a: in.A, b: in.B, c: in.C, x: int32(in.Literal), dexPC: uint32(in.PC)}
	switch code := in.Opcode; {
	case code.Ref() != dex.RefNone:
		o.code, o.link = opLink, m.linkFor(in)
		if in.Args != nil {
			o.a = m.code.Registers
		}
	case code >= dex.OpMove && code <= dex.OpMoveObject16:
		o.code = map[verify.Kind]dex.Opcode{
			verify.Narrow: dex.OpMove, verify.Wide: dex.OpMove, verify.Reference: dex.OpMoveObject, verify.Zero: opZero,
		}[in.Operand] // a nop if the value is unusable
	case code == dex.OpReturnWide || code == dex.OpReturnObject:
		o.code = dex.OpReturn
	case code >= dex.OpConst4 && code <= dex.OpConstWideHigh16:
		switch {
		case in.Literal == 0:
			o.code = opZero
		case in.Literal == int64(o.x):
			o.code = dex.OpConst
		default:
			o.code, o.link = dex.OpConstWide, &link{literal: in.Literal}
		}
	case code == dex.OpGoto16 || code == dex.OpGoto32:
		o.code = dex.OpGoto
	case code == dex.OpPackedSwitch || code == dex.OpSparseSwitch:
		o.link = &link{keys: in.Keys}
		if len(in.Keys) > 0 {
			o.x = in.Keys[0]
		}
	case code == dex.OpFillArrayData:
		o.link = &link{instruction: in.Instruction}
	case code >= dex.OpIfEq && code <= dex.OpIfLez && in.Operand == verify.Reference:
		o.code = map[dex.Opcode]dex.Opcode{
			dex.OpIfEq: opIfSame, dex.OpIfNe: opIfDifferent, dex.OpIfEqz: opIfNull, dex.OpIfNez: opIfNotNull,
		}[code]
	case code >= dex.OpAddInt2addr && code <= dex.OpRemDouble2addr:
		o.code, o.b, o.c = code-dex.OpAddInt2addr+dex.OpAddInt, in.A, in.B
	case code >= dex.OpAddIntLit16 && code <= dex.OpXorIntLit16:
		o.code = code - dex.OpAddIntLit16 + dex.OpAddIntLit8
	}
	return o
}

// linkFor returns the link of an instruction, which both forms of the method share.
func (m *method) linkFor(in *verify.Instruction) *link {
	if m.links[in.PC] == nil {
		address := m.class.file.address + uint32(m.code.FileOffset(in.PC))
		m.links[in.PC] = &link{instruction: in.Instruction, args: in.Args, address: address}
	}
	return m.links[in.PC]
}

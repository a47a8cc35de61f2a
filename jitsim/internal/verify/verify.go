// Package verify decodes a method's bytecode and checks it as far as that can be
// done without loading classes.
//
// In a method that passes, every index is in range, every branch lands on an
// instruction, control cannot run off the end, and each register that is read holds
// the kind of value that its reader needs: 32 bits, 64 bits or a reference. The
// classes of references are left to be checked when they are used.
package verify

import (
	"errors"
	"fmt"
	"sort"

	"github.com/artprof/artprof/libprofile/dex"
)

// Error says which instruction of a method is malformed.
type Error struct {
	PC     int
	Opcode dex.Opcode
	Err    error
}

func (e *Error) Error() string { return fmt.Sprintf("dex pc %#x: %v: %v", e.PC, e.Opcode, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Instruction is an instruction and what verification learned about it.
type Instruction struct {
	dex.Instruction
	Reachable bool
	// Targets holds where a branch or a switch goes, as indexes of instructions.
	// Keys holds the key of each of a switch's targets.
	Targets, Keys []int32
	// Operand is what a move copies or a test of equality compares.
	Operand Kind

	reads  []operand
	writes Kind   // into register A; Unset if nothing
	result Kind   // what a move-result after it gets
	entry  []Kind // the registers on entry, kept only where paths join
	joins  bool
	queued bool
	isData bool
}

// Method is a verified method.
type Method struct {
	Instructions []Instruction
	Tries        []dex.Try

	file    *dex.File
	code    dex.Code
	returns Kind
	work    int
	queue   []int32
}

// maxWork bounds time and memory. It counts registers merged and targets listed.
const maxWork = 1 << 28

var errTooComplex = errors.New("the method has too many registers and branches to verify")

func (m *Method) spend(work int) error {
	if m.work += work; m.work > maxWork {
		return errTooComplex
	}
	return nil
}

// Check verifies the body of a method of f.
func Check(f *dex.File, def dex.MethodDef) (*Method, error) {
	code, err := f.Code(def)
	if err != nil {
		return nil, err
	}
	proto := f.Proto(f.Method(def.Index).Proto)
	m := &Method{file: f, code: code, returns: KindOf(f.Type(proto.Return))}
	params := parameters(f, proto, def.Access&dex.Static == 0)
	switch {
	case code.Len() == 0:
		return nil, errors.New("it has no instructions")
	case len(params) != int(code.Ins) || code.Ins > code.Registers:
		return nil, fmt.Errorf("its parameters need %d registers, but it declares %d of %d", len(params), code.Ins, code.Registers)
	}
	if m.Tries, err = f.Tries(code); err != nil {
		return nil, err
	}
	if err := m.decode(); err != nil {
		return nil, err
	}
	if err := m.flow(append(make([]Kind, code.Registers-code.Ins), params...)); err != nil {
		return nil, err
	}
	return m, nil
}

// IndexOf returns the index of the instruction that starts at pc.
func (m *Method) IndexOf(pc int) (int32, bool) {
	i, found := sort.Find(len(m.Instructions), func(i int) int { return pc - m.Instructions[i].PC })
	return int32(i), found
}

func (in *Instruction) fail(err error) error { return &Error{in.PC, in.Opcode, err} }

func (m *Method) decode() error {
	for pc := 0; pc < m.code.Len(); {
		in, err := m.code.Instruction(pc)
		if err != nil {
			return err
		}
		m.Instructions = append(m.Instructions, Instruction{Instruction: in, isData: m.code.IsPayload(pc)})
		pc += in.Width
	}
	m.Instructions[0].joins = true
	for i := range m.Instructions {
		in := &m.Instructions[i]
		if err := errors.Join(m.describe(in), m.findTargets(in)); err != nil {
			return in.fail(err)
		}
	}
	for _, try := range m.Tries {
		if err := m.spend(16 * len(try.Handlers)); err != nil {
			return err
		}
		for _, h := range try.Handlers {
			if _, err := m.markJoin(h.PC); err != nil {
				return fmt.Errorf("catch handler: %w", err)
			}
		}
	}
	return nil
}

// markJoin notes that control can jump to pc.
func (m *Method) markJoin(pc int) (int32, error) {
	i, found := m.IndexOf(pc)
	if !found {
		return 0, fmt.Errorf("no instruction starts at its target, dex pc %#x", pc)
	}
	m.Instructions[i].joins = true
	return i, nil
}

func (m *Method) findTargets(in *Instruction) (err error) {
	var offsets []int32
	if in.Opcode == dex.OpFillArrayData {
		_, _, err = m.code.ArrayData(in.Instruction)
	} else {
		in.Keys, offsets, err = m.code.Targets(in.Instruction)
	}
	if err != nil {
		return err
	}
	for i, offset := range offsets {
		if offsets[i], err = m.markJoin(in.PC + int(offset)); err != nil {
			return err
		}
	}
	in.Targets = offsets
	return m.spend(16 * len(offsets))
}

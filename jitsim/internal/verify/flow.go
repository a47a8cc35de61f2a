package verify

import (
	"errors"
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// flow follows every path from the method's start until the kinds of the registers
// at each join have settled.
func (m *Method) flow(registers []Kind) error {
	if err := m.jump(0, registers); err != nil {
		return m.Instructions[0].fail(err)
	}
	for next := 0; next < len(m.queue); next++ {
		i := m.queue[next]
		m.Instructions[i].queued = false
		copy(registers, m.Instructions[i].entry)
		for more := true; more; i++ {
			var err error
			if more, err = m.step(i, registers); err != nil {
				return m.Instructions[i].fail(err)
			}
		}
	}
	return nil
}

// step applies instruction i to the registers and passes them on to its successors.
// It reports whether the next instruction is to be taken right away.
func (m *Method) step(i int32, registers []Kind) (bool, error) {
	in := &m.Instructions[i]
	in.Reachable = true
	if in.isData {
		return false, errors.New("control reaches a data table")
	}
	if in.Opcode >= dex.OpMoveResult && in.Opcode <= dex.OpMoveResultObject &&
		(in.joins || m.Instructions[i-1].result != in.writes) {
		return false, fmt.Errorf("does not directly follow a call that returns %v", in.writes)
	}
	if in.Opcode.CanThrow() {
		for _, h := range dex.HandlersAt(m.Tries, in.PC) {
			handler, _ := m.IndexOf(h.PC)
			if err := m.merge(handler, registers); err != nil {
				return false, err
			}
		}
	}
	if err := errors.Join(in.apply(registers), m.spend(4*len(in.reads))); err != nil {
		return false, err
	}
	for _, target := range in.Targets {
		if err := m.jump(target, registers); err != nil {
			return false, err
		}
	}
	switch {
	case !in.Opcode.Continues():
		return false, nil
	case int(i)+1 == len(m.Instructions):
		return false, errors.New("control runs off the end of the method")
	case m.Instructions[i+1].joins || m.Instructions[i+1].Opcode == dex.OpMoveException:
		return false, m.jump(i+1, registers)
	}
	return true, nil
}

// jump is merge for every way of arriving but an exception.
func (m *Method) jump(to int32, registers []Kind) error {
	if m.Instructions[to].Opcode == dex.OpMoveException {
		return errors.New("control reaches move-exception without an exception")
	}
	return m.merge(to, registers)
}

func (m *Method) merge(to int32, registers []Kind) error {
	if err := m.spend(16 + len(registers)); err != nil {
		return err
	}
	in := &m.Instructions[to]
	changed := in.entry == nil
	if changed {
		in.entry = append([]Kind{}, registers...)
	}
	for r, kind := range registers {
		if known := in.entry[r]; known != kind && join(known, kind) != known {
			in.entry[r], changed = join(known, kind), true
		}
	}
	if changed && !in.queued {
		in.queued = true
		m.queue = append(m.queue, to)
	}
	return nil
}

// join returns the kind of a register that holds a on one path and b on another.
func join(a, b Kind) Kind {
	switch low, high := min(a, b), max(a, b); {
	case a == b:
		return a
	case high == Zero && (low == Narrow || low == Reference):
		return low
	}
	return Unset
}

// apply checks what in reads, and records what it writes.
func (in *Instruction) apply(registers []Kind) error {
	written := in.writes
	isMove := in.Opcode >= dex.OpMove && in.Opcode <= dex.OpMoveObject16
	in.Operand = Zero
	for _, o := range in.reads {
		held := registers[o.register]
		switch {
		case isMove && held == Unset && o.kind != Wide:
			// ART lets compilers copy a dead register, which stays unusable.
		case o.kind == Wide && held == Wide && registers[o.register+1] != wideHalf:
			return fmt.Errorf("the second half of the 64-bit value in v%d was overwritten", o.register)
		case o.kind == comparand && (join(held, Zero) == Unset || join(held, in.Operand) == Unset),
			o.kind != comparand && join(held, o.kind) != o.kind:
			return fmt.Errorf("v%d holds %v where %v is needed", o.register, held, in.wanted(o.kind))
		}
		if held != Zero {
			in.Operand = held
		}
	}
	if isMove {
		written = in.Operand
	}
	if in.writes != Unset {
		registers[in.A] = written
	}
	if written == Wide {
		registers[in.A+1] = wideHalf
	}
	return nil
}

// wanted narrows what a comparison needs to what its first operand was.
func (in *Instruction) wanted(kind Kind) Kind {
	if kind == comparand && in.Operand != Zero {
		return in.Operand
	}
	return kind
}

// RegistersAt returns what each register holds before the reachable instruction at pc.
func (m *Method) RegistersAt(pc int) []Kind {
	target, _ := m.IndexOf(pc)
	start := target
	for m.Instructions[start].entry == nil {
		start--
	}
	registers := slices.Clone(m.Instructions[start].entry)
	for i := start; i < target; i++ {
		_ = m.Instructions[i].apply(registers) // Check has seen it succeed
	}
	return registers
}

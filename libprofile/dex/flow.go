package dex

import "sort"

// CanThrow reports whether the instruction can reach a catch handler.
func (op Opcode) CanThrow() bool {
	return op.DividesIntegers() || op.Ref() != RefNone || op >= OpMonitorEnter && op <= OpThrow || op >= OpAget && op <= OpAputShort
}

// DividesIntegers reports whether op is a division or a remainder that throws on zero.
func (op Opcode) DividesIntegers() bool {
	switch op {
	case OpDivInt, OpRemInt, OpDivLong, OpRemLong,
		OpDivInt2addr, OpRemInt2addr, OpDivLong2addr, OpRemLong2addr,
		OpDivIntLit16, OpRemIntLit16, OpDivIntLit8, OpRemIntLit8:
		return true
	}
	return false
}

// Returns reports whether op is one of the four returns.
func (op Opcode) Returns() bool { return op >= OpReturnVoid && op <= OpReturnObject }

// Continues reports whether control can go on to the next instruction.
func (op Opcode) Continues() bool { return !op.Returns() && (op < OpThrow || op > OpGoto32) }

// Targets returns the offsets from in.PC that a goto, an if or a switch can jump by.
// For a switch it also returns the key of each.
func (c Code) Targets(in Instruction) (keys, offsets []int32, err error) {
	switch op := in.Opcode; {
	case op == OpPackedSwitch || op == OpSparseSwitch:
		return c.Switch(in)
	case op >= OpGoto && op <= OpGoto32, op >= OpIfEq && op <= OpIfLez:
		return nil, []int32{in.Offset}, nil
	}
	return nil, nil, nil
}

// HandlersAt returns the handlers of the try range that holds pc.
func HandlersAt(tries []Try, pc int) []Handler {
	i := sort.Search(len(tries), func(i int) bool { return tries[i].End > pc })
	if i < len(tries) && tries[i].Start <= pc {
		return tries[i].Handlers
	}
	return nil
}

// Holds reports whether an instruction's index is within the table that it refers to.
// Call sites and method handles are checked when they are read, and pass here.
func (f *File) Holds(ref Ref, index uint32) bool {
	counts := [...]int{
		RefString: f.NumStrings(), RefType: f.NumTypes(), RefField: f.NumFields(),
		RefMethod: f.NumMethods(), RefProto: f.NumProtos(),
	}
	return ref == RefNone || int(ref) >= len(counts) || int64(index) < int64(counts[ref])
}

package dex

// The instructions of the debug information's state machine.
const (
	debugEnd = iota
	debugAdvancePC
	debugAdvanceLine
	debugStartLocal
	debugStartLocalExtended
	debugEndLocal
	debugRestartLocal
	debugPrologueEnd
	debugEpilogueBegin
	debugSetFile
	debugFirstSpecial
)

// debugOperands counts the operands of the instructions that say nothing of lines.
var debugOperands = [debugFirstSpecial]int{
	debugStartLocal: 3, debugStartLocalExtended: 4, debugEndLocal: 1, debugRestartLocal: 1, debugSetFile: 1,
}

// Line returns the source line of the instruction at pc. It reports false if the
// debug information is absent, or ends or is damaged before it gives one.
func (f *File) Line(c Code, pc int) (line int, found bool) {
	if c.debugInfoOffset == 0 {
		return 0, false
	}
	r := f.reader("dex debug info", "debug_info_off", c.debugInfoOffset)
	skip := func(operands int) {
		for range operands {
			r.ULEB128("operand")
		}
	}
	address, current := int64(0), int(r.ULEB128("line_start"))
	skip(r.Count("parameters_size", r.ULEB128("parameters_size"), 1))
	for {
		switch op := r.Uint8("opcode"); {
		case op == debugEnd:
			return line, found
		case op == debugAdvancePC:
			address += int64(r.ULEB128("addr_diff"))
		case op == debugAdvanceLine:
			current += int(r.SLEB128("line_diff"))
		case op < debugFirstSpecial:
			skip(debugOperands[op])
		default:
			const lineBase, lineRange = -4, 15
			step := int(op - debugFirstSpecial)
			if address += int64(step / lineRange); address > int64(pc) {
				return line, found
			}
			current += lineBase + step%lineRange
			line, found = current, true
		}
	}
}

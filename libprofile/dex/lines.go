package dex

import "iter"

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
	for p := range f.Positions(c) {
		if p.PC > pc {
			break
		}
		line, found = p.Line, true
	}
	return line, found
}

// A Position says that the instructions from PC on are of a source line.
type Position struct{ PC, Line int }

// Positions yields the positions in c, in order of pc, up to any damage in its
// debug information.
func (f *File) Positions(c Code) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		if c.debugInfoOffset == 0 {
			return
		}
		r := f.reader("dex debug info", "debug_info_off", c.debugInfoOffset)
		skip := func(operands int) {
			for range operands {
				r.ULEB128("operand")
			}
		}
		address, line := int64(0), int(r.ULEB128("line_start"))
		skip(r.Count("parameters_size", r.ULEB128("parameters_size"), 1))
		for {
			switch op := r.Uint8("opcode"); {
			case op == debugEnd:
				return
			case op == debugAdvancePC:
				address += int64(r.ULEB128("addr_diff"))
			case op == debugAdvanceLine:
				line += int(r.SLEB128("line_diff"))
			case op < debugFirstSpecial:
				skip(debugOperands[op])
			default:
				const lineBase, lineRange = -4, 15
				step := int(op - debugFirstSpecial)
				address, line = address+int64(step/lineRange), line+lineBase+step%lineRange
				// R8 lets short methods share the table of a long one.
				if address >= int64(c.Len()) || !yield(Position{int(address), line}) {
					return
				}
			}
		}
	}
}

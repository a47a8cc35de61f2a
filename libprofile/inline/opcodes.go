package inline

import "github.com/artprof/artprof/libprofile/dex"

func within(op, first, last dex.Opcode) bool { return op >= first && op <= last }

func isMove(op dex.Opcode) bool { return within(op, dex.OpMove, dex.OpMoveObject16) }

func isConst(op dex.Opcode) bool { return within(op, dex.OpConst4, dex.OpConstWideHigh16) }

func isIf(op dex.Opcode) bool { return within(op, dex.OpIfEq, dex.OpIfLez) }

func accessesArray(op dex.Opcode) bool { return within(op, dex.OpAget, dex.OpAputShort) }

func getsInstanceField(op dex.Opcode) bool { return within(op, dex.OpIget, dex.OpIgetShort) }

func putsInstanceField(op dex.Opcode) bool { return within(op, dex.OpIput, dex.OpIputShort) }

func accessesInstanceField(op dex.Opcode) bool { return within(op, dex.OpIget, dex.OpIputShort) }

func addsLiteral(op dex.Opcode) bool { return op == dex.OpAddIntLit8 || op == dex.OpAddIntLit16 }

// reachesHandler leaves out monitor-exit, as the compiler does. The handler of a
// synchronized block would otherwise be a loop.
func reachesHandler(op dex.Opcode) bool { return op.CanThrow() && op != dex.OpMonitorExit }

// invokeKind returns the plain form of a call of a known method, and false for any
// other instruction. Calls through method handles are never inlined.
func invokeKind(op dex.Opcode) (dex.Opcode, bool) {
	if within(op, dex.OpInvokeVirtualRange, dex.OpInvokeInterfaceRange) {
		op -= dex.OpInvokeVirtualRange - dex.OpInvokeVirtual
	}
	return op, within(op, dex.OpInvokeVirtual, dex.OpInvokeInterface)
}

// writesA reports whether op stores a result in its first register.
func writesA(op dex.Opcode) bool {
	return within(op, dex.OpMove, dex.OpMoveException) || within(op, dex.OpConst4, dex.OpConstClass) ||
		within(op, dex.OpInstanceOf, dex.OpNewArray) || within(op, dex.OpCmplFloat, dex.OpCmpLong) ||
		within(op, dex.OpAget, dex.OpAgetShort) || getsInstanceField(op) || within(op, dex.OpSget, dex.OpSgetShort) ||
		within(op, dex.OpNegInt, dex.OpUshrIntLit8) || op >= dex.OpConstMethodHandle
}

package interp

import (
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

// op is a lowered instruction. Where it can, it keeps the Dalvik opcode of the
// three-register, shortest-literal or non-range form.
type op struct {
	code    dex.Opcode
	a, b, c uint16 // registers; a call's result goes to a
	x       int32  // a literal, a field's offset, or the index of the op to branch to
	dexPC   uint32
	link    *link
	_       [8]byte // a size of 32 bytes makes indexing cheaper
}

// Ops that have no instruction of their own take opcodes that Dalvik leaves unused.
const (
	opLink          dex.Opcode = 0xe3 + iota // resolve link.instruction, and become another op
	opObserve                                // report the next op to the listeners
	opZero                                   // 0 and null
	opConstObject                            // link.object
	opIfSame                                 // if-eq on references
	opIfDifferent                            // if-ne on references
	opIfNull                                 // if-eqz on a reference
	opIfNotNull                              // if-nez on a reference
	opInvokeHandle                           // link.adapter
	opInvokeFactory                          // link.factory
)

// closesNoLoop in the unused register c marks a backward branch that only rejoins earlier code.
const closesNoLoop = 1

// link is what an op needs beyond its registers, filled in when it is resolved.
type link struct {
	class    *class
	method   *method
	static   *value
	object   *object
	args     []uint16
	address  uint32 // of the instruction, for the model's resolution cache
	site     jit.SiteID
	hasSite  bool
	uncached bool // the resolution cache never keeps what it names
	kind     callKind
	literal  int64 // of const-wide

	field       *field
	ownField    bool
	keys        []int32
	targets     []int32 // of a switch, as indexes of ops
	offsets     []int32 // the same as the instruction gives them
	factory     factory
	adapter     *adapter
	instruction dex.Instruction
}

package interp

import (
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

// execute runs a frame until it returns or throws.
//
// The cases here call no function, so that the loop's variables can stay in
// registers. Any other op, and any op whose check fails, leaves the switch for step.
// It is one function because a call for each op would cost more than most ops do.
func (vm *vm) execute(fr *frame, r *registers) (value, error) {
	ops := fr.ops
	_ = r[0] // tests for nil once
	// Between calls, the number of steps so far is vm.steps + pc, so that only a jump has to count.
	pc, target := 0, 0
	for {
		op := &ops[pc]
		pc++
		switch op.code {
		case dex.OpNop:
			continue
		case dex.OpMove:
			r[op.a].bits = r[op.b].bits
			continue
		case dex.OpMoveObject:
			r[op.a].ref = r[op.b].ref
			continue
		case opZero:
			r[op.a] = value{}
			continue
		case dex.OpConst:
			r[op.a].bits = int64(op.x)
			continue
		case dex.OpConstWide:
			r[op.a].bits = op.link.literal
			continue
		case dex.OpReturnVoid:
			fr.pc = pc
			vm.steps += int64(pc)
			return value{}, nil
		case dex.OpReturn:
			fr.pc = pc
			vm.steps += int64(pc)
			return r[op.a], nil

		case dex.OpGoto:
			goto branch
		case dex.OpIfEq:
			if r[op.a].int() == r[op.b].int() {
				goto branch
			}
			continue
		case dex.OpIfNe:
			if r[op.a].int() != r[op.b].int() {
				goto branch
			}
			continue
		case dex.OpIfLt:
			if r[op.a].int() < r[op.b].int() {
				goto branch
			}
			continue
		case dex.OpIfGe:
			if r[op.a].int() >= r[op.b].int() {
				goto branch
			}
			continue
		case dex.OpIfGt:
			if r[op.a].int() > r[op.b].int() {
				goto branch
			}
			continue
		case dex.OpIfLe:
			if r[op.a].int() <= r[op.b].int() {
				goto branch
			}
			continue
		case dex.OpIfEqz:
			if r[op.a].int() == 0 {
				goto branch
			}
			continue
		case dex.OpIfNez:
			if r[op.a].int() != 0 {
				goto branch
			}
			continue
		case dex.OpIfLtz:
			if r[op.a].int() < 0 {
				goto branch
			}
			continue
		case dex.OpIfGez:
			if r[op.a].int() >= 0 {
				goto branch
			}
			continue
		case dex.OpIfGtz:
			if r[op.a].int() > 0 {
				goto branch
			}
			continue
		case dex.OpIfLez:
			if r[op.a].int() <= 0 {
				goto branch
			}
			continue
		case opIfSame:
			if r[op.a].ref == r[op.b].ref {
				goto branch
			}
			continue
		case opIfDifferent:
			if r[op.a].ref != r[op.b].ref {
				goto branch
			}
			continue
		case opIfNull:
			if r[op.a].ref == nil {
				goto branch
			}
			continue
		case opIfNotNull:
			if r[op.a].ref != nil {
				goto branch
			}
			continue
		case dex.OpPackedSwitch, dex.OpSparseSwitch:
			if i := op.caseOf(r[op.a].int()); i < uint(len(op.link.targets)) {
				target = int(op.link.targets[i])
				goto jump
			}
			continue

		case dex.OpArrayLength:
			if o := r[op.b].ref; o != nil && o.holds != notArray {
				r[op.a].bits = int64(o.length())
				goto maybeTest
			}
		case dex.OpAgetObject:
			o, i := r[op.b].ref, r[op.c].index()
			if !o.hasRef(i) {
				break
			}
			r[op.a].ref = o.refs[i]
			if op = &ops[pc]; op.code != dex.OpAget { // as it is for a row of a matrix
				continue
			}
			pc++
			fallthrough
		case dex.OpAget:
			if o, i := r[op.b].ref, 4*r[op.c].index(); o.has(store32, i) {
				r[op.a].bits = int64(le.Uint32(o.data[i : i+4]))
				continue
			}
		case dex.OpAput:
			if o, i := r[op.b].ref, 4*r[op.c].index(); o.has(store32, i) {
				le.PutUint32(o.data[i:i+4], uint32(r[op.a].bits))
				continue
			}
		case dex.OpAgetWide:
			if o, i := r[op.b].ref, 8*r[op.c].index(); o.has(store64, i) {
				r[op.a].bits = int64(le.Uint64(o.data[i : i+8]))
				continue
			}
		case dex.OpAputWide:
			if o, i := r[op.b].ref, 8*r[op.c].index(); o.has(store64, i) {
				le.PutUint64(o.data[i:i+8], uint64(r[op.a].bits))
				continue
			}
		case dex.OpAgetBoolean:
			if o, i := r[op.b].ref, r[op.c].index(); o.has(storeBoolean, i) {
				r[op.a].bits = int64(o.data[i])
				continue
			}
		case dex.OpAputBoolean:
			if o, i := r[op.b].ref, r[op.c].index(); o.has(storeBoolean, i) {
				o.data[i] = byte(r[op.a].bits)
				continue
			}
		case dex.OpAgetByte:
			if o, i := r[op.b].ref, r[op.c].index(); o.has(storeByte, i) {
				r[op.a].bits = int64(int8(o.data[i]))
				continue
			}
		case dex.OpAputByte:
			if o, i := r[op.b].ref, r[op.c].index(); o.has(storeByte, i) {
				o.data[i] = byte(r[op.a].bits)
				continue
			}
		case dex.OpAgetChar:
			if o, i := r[op.b].ref, 2*r[op.c].index(); o.has(storeChar, i) {
				r[op.a].bits = int64(le.Uint16(o.data[i : i+2]))
				continue
			}
		case dex.OpAputChar:
			if o, i := r[op.b].ref, 2*r[op.c].index(); o.has(storeChar, i) {
				le.PutUint16(o.data[i:i+2], uint16(r[op.a].bits))
				continue
			}
		case dex.OpAgetShort:
			if o, i := r[op.b].ref, 2*r[op.c].index(); o.has(storeShort, i) {
				r[op.a].bits = int64(int16(le.Uint16(o.data[i : i+2])))
				continue
			}
		case dex.OpAputShort:
			if o, i := r[op.b].ref, 2*r[op.c].index(); o.has(storeShort, i) {
				le.PutUint16(o.data[i:i+2], uint16(r[op.a].bits))
				continue
			}
		case dex.OpAputObject:
			if o, i, v := r[op.b].ref, r[op.c].index(), r[op.a].ref; o.hasRef(i) && (v == nil || v.class.extends(o.class.component)) {
				o.refs[i] = v
				continue
			}

		case dex.OpIget:
			if o := r[op.b].ref; o != nil && o.class.extends(op.link.class) && vm.thread.Resolved(&fr.model, op.link.address) {
				r[op.a].bits = int64(le.Uint32(o.data[op.x : op.x+4]))
				continue
			}
		case dex.OpIgetWide:
			if o := r[op.b].ref; o != nil && o.class.extends(op.link.class) && vm.thread.Resolved(&fr.model, op.link.address) {
				r[op.a].bits = int64(le.Uint64(o.data[op.x : op.x+8]))
				continue
			}
		case dex.OpIgetObject:
			if o := r[op.b].ref; o != nil && o.class.extends(op.link.class) && vm.thread.Resolved(&fr.model, op.link.address) {
				r[op.a].ref = o.refs[op.x]
				continue
			}
		case dex.OpIput:
			if o := r[op.b].ref; o != nil && o.class.extends(op.link.class) && vm.thread.Resolved(&fr.model, op.link.address) {
				le.PutUint32(o.data[op.x:op.x+4], uint32(r[op.a].bits))
				continue
			}
		case dex.OpIputWide:
			if o := r[op.b].ref; o != nil && o.class.extends(op.link.class) && vm.thread.Resolved(&fr.model, op.link.address) {
				le.PutUint64(o.data[op.x:op.x+8], uint64(r[op.a].bits))
				continue
			}
		case dex.OpIputObject:
			if o := r[op.b].ref; o != nil && o.class.extends(op.link.class) && vm.thread.Resolved(&fr.model, op.link.address) {
				o.refs[op.x] = r[op.a].ref
				continue
			}
		case dex.OpSget, dex.OpSgetWide:
			if vm.thread.Resolved(&fr.model, op.link.address) {
				r[op.a].bits = op.link.static.bits
				continue
			}
		case dex.OpSgetObject:
			if vm.thread.Resolved(&fr.model, op.link.address) {
				r[op.a].ref = op.link.static.ref
				continue
			}
		case dex.OpSput, dex.OpSputWide:
			if vm.thread.Resolved(&fr.model, op.link.address) {
				op.link.static.bits = r[op.a].bits
				continue
			}
		case dex.OpSputObject:
			if vm.thread.Resolved(&fr.model, op.link.address) {
				op.link.static.ref = r[op.a].ref
				continue
			}

		case dex.OpCmpLong:
			r[op.a].bits = compare(r[op.b].bits, r[op.c].bits, 0)
			continue
		case dex.OpCmplFloat:
			r[op.a].bits = compare(r[op.b].float(), r[op.c].float(), -1)
			continue
		case dex.OpCmpgFloat:
			r[op.a].bits = compare(r[op.b].float(), r[op.c].float(), 1)
			continue
		case dex.OpCmplDouble:
			r[op.a].bits = compare(r[op.b].double(), r[op.c].double(), -1)
			continue
		case dex.OpCmpgDouble:
			r[op.a].bits = compare(r[op.b].double(), r[op.c].double(), 1)
			continue
		case dex.OpNegInt, dex.OpNegLong:
			r[op.a].bits = -r[op.b].bits
			continue
		case dex.OpNotInt, dex.OpNotLong:
			r[op.a].bits = ^r[op.b].bits
			continue
		case dex.OpNegFloat:
			r[op.a].setFloat(-r[op.b].float())
			continue
		case dex.OpNegDouble:
			r[op.a].setDouble(-r[op.b].double())
			continue
		case dex.OpIntToLong, dex.OpLongToInt:
			r[op.a].setInt(r[op.b].int())
			continue
		case dex.OpIntToFloat:
			r[op.a].setFloat(float32(r[op.b].int()))
			continue
		case dex.OpIntToDouble:
			r[op.a].setDouble(float64(r[op.b].int()))
			continue
		case dex.OpLongToFloat:
			r[op.a].setFloat(float32(r[op.b].bits))
			continue
		case dex.OpLongToDouble:
			r[op.a].setDouble(float64(r[op.b].bits))
			continue
		case dex.OpFloatToInt:
			r[op.a].setInt(toInt(float64(r[op.b].float())))
			continue
		case dex.OpFloatToLong:
			r[op.a].bits = toLong(float64(r[op.b].float()))
			continue
		case dex.OpFloatToDouble:
			r[op.a].setDouble(float64(r[op.b].float()))
			continue
		case dex.OpDoubleToInt:
			r[op.a].setInt(toInt(r[op.b].double()))
			continue
		case dex.OpDoubleToLong:
			r[op.a].bits = toLong(r[op.b].double())
			continue
		case dex.OpDoubleToFloat:
			r[op.a].setFloat(float32(r[op.b].double()))
			continue
		case dex.OpIntToByte:
			r[op.a].bits = int64(int8(r[op.b].bits))
			continue
		case dex.OpIntToChar:
			r[op.a].bits = int64(uint16(r[op.b].bits))
			continue
		case dex.OpIntToShort:
			r[op.a].bits = int64(int16(r[op.b].bits))
			continue

		// The low half of each of these six results does not depend on the high halves.
		case dex.OpAddInt, dex.OpAddLong:
			r[op.a].bits = r[op.b].bits + r[op.c].bits
			goto maybeGoto
		case dex.OpSubInt, dex.OpSubLong:
			r[op.a].bits = r[op.b].bits - r[op.c].bits
			continue
		case dex.OpMulInt, dex.OpMulLong:
			r[op.a].bits = r[op.b].bits * r[op.c].bits
			continue
		case dex.OpAndInt, dex.OpAndLong:
			r[op.a].bits = r[op.b].bits & r[op.c].bits
			continue
		case dex.OpOrInt, dex.OpOrLong:
			r[op.a].bits = r[op.b].bits | r[op.c].bits
			continue
		case dex.OpXorInt, dex.OpXorLong:
			r[op.a].bits = r[op.b].bits ^ r[op.c].bits
			continue
		case dex.OpDivInt:
			if by := r[op.c].int(); by != 0 {
				r[op.a].setInt(r[op.b].int() / by)
				continue
			}
		case dex.OpDivLong:
			if by := r[op.c].bits; by != 0 {
				r[op.a].bits = r[op.b].bits / by
				continue
			}
		case dex.OpDivIntLit8:
			if op.x != 0 {
				r[op.a].setInt(r[op.b].int() / op.x)
				continue
			}
		case dex.OpRemInt:
			if by := r[op.c].int(); by != 0 {
				r[op.a].setInt(r[op.b].int() % by)
				continue
			}
		case dex.OpRemLong:
			if by := r[op.c].bits; by != 0 {
				r[op.a].bits = r[op.b].bits % by
				continue
			}
		case dex.OpRemIntLit8:
			if op.x != 0 {
				r[op.a].setInt(r[op.b].int() % op.x)
				continue
			}
		case dex.OpShlInt:
			r[op.a].bits = r[op.b].bits << (r[op.c].bits & 31)
			continue
		case dex.OpShrInt:
			r[op.a].setInt(r[op.b].int() >> (r[op.c].bits & 31))
			continue
		case dex.OpUshrInt:
			r[op.a].bits = int64(uint32(r[op.b].bits) >> (r[op.c].bits & 31))
			continue
		case dex.OpShlIntLit8:
			r[op.a].bits = r[op.b].bits << (op.x & 31)
			continue
		case dex.OpShrIntLit8:
			r[op.a].setInt(r[op.b].int() >> (op.x & 31))
			continue
		case dex.OpUshrIntLit8:
			r[op.a].bits = int64(uint32(r[op.b].bits) >> (op.x & 31))
			continue
		case dex.OpShlLong:
			r[op.a].bits = r[op.b].bits << (r[op.c].bits & 63)
			continue
		case dex.OpShrLong:
			r[op.a].bits = r[op.b].bits >> (r[op.c].bits & 63)
			continue
		case dex.OpUshrLong:
			r[op.a].bits = int64(uint64(r[op.b].bits) >> (r[op.c].bits & 63))
			continue
		case dex.OpAddIntLit8:
			r[op.a].bits = r[op.b].bits + int64(op.x)
			goto maybeGoto
		case dex.OpRsubIntLit8:
			r[op.a].bits = int64(op.x) - r[op.b].bits
			continue
		case dex.OpMulIntLit8:
			r[op.a].bits = r[op.b].bits * int64(op.x)
			continue
		case dex.OpAndIntLit8:
			r[op.a].bits = r[op.b].bits & int64(op.x)
			continue
		case dex.OpOrIntLit8:
			r[op.a].bits = r[op.b].bits | int64(op.x)
			continue
		case dex.OpXorIntLit8:
			r[op.a].bits = r[op.b].bits ^ int64(op.x)
			continue
		case dex.OpAddFloat:
			r[op.a].setFloat(r[op.b].float() + r[op.c].float())
			continue
		case dex.OpSubFloat:
			r[op.a].setFloat(r[op.b].float() - r[op.c].float())
			continue
		case dex.OpMulFloat:
			r[op.a].setFloat(r[op.b].float() * r[op.c].float())
			continue
		case dex.OpDivFloat:
			r[op.a].setFloat(r[op.b].float() / r[op.c].float())
			continue
		case dex.OpAddDouble:
			r[op.a].setDouble(r[op.b].double() + r[op.c].double())
			continue
		case dex.OpSubDouble:
			r[op.a].setDouble(r[op.b].double() - r[op.c].double())
			continue
		case dex.OpMulDouble:
			r[op.a].setDouble(r[op.b].double() * r[op.c].double())
			continue
		case dex.OpDivDouble:
			r[op.a].setDouble(r[op.b].double() / r[op.c].double())
			continue
		}

		vm.steps += int64(pc)
		fr.pc = pc
		if fr.backEdges > 0 {
			vm.reportBackEdges(fr)
		}
		if err := vm.step(fr, r, op); err != nil {
			if err = vm.catch(fr, err); err != nil {
				return value{}, err
			}
		}
		pc = fr.pc
		vm.steps -= int64(pc)
		continue

		// A loop mostly ends in an addition and a goto, and starts with a test, perhaps of an
		// array's length. Looking for those costs less than the switch does.
	maybeGoto:
		if op = &ops[pc]; op.code != dex.OpGoto {
			continue
		}
		pc++
	branch:
		target = int(op.x)
	jump:
		vm.steps += int64(pc)
		if target < pc {
			if fr.model.Tier > jit.Baseline {
				fr.backEdges++
			}
			if fr.model.Tier <= jit.Baseline || vm.steps >= vm.nextPoll {
				fr.pc = pc
				if err := vm.jumpBack(fr, op, target); err != nil {
					return value{}, err
				}
				target = fr.pc
			}
		}
		pc = target
		vm.steps -= int64(pc)
	maybeTest:
		if op = &ops[pc]; op.code == dex.OpIfGe {
			if pc++; r[op.a].int() >= r[op.b].int() {
				goto branch
			}
		}
	}
}

// jumpBack finishes a backward branch that counts towards hotness, or at which a poll is due.
func (vm *vm) jumpBack(fr *frame, op *op, target int) error {
	switch {
	case fr.model.Tier > jit.Baseline:
		vm.reportBackEdges(fr)
	case op.c == closesNoLoop:
		vm.thread.JumpBack(&fr.model)
	default:
		vm.thread.BackEdge(&fr.model)
	}
	if vm.steps >= vm.nextPoll {
		if err := vm.poll(); err != nil {
			return err
		}
	}
	fr.pc = target
	return nil
}

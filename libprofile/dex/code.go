package dex

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// Code is a method's body. A dex pc is an index into its 16-bit code units.
type Code struct {
	Registers, Ins, Outs uint16
	NumTries             uint16

	debugInfoOffset uint32
	unitsOffset     int
	units           []byte
}

// Code returns the body of m, which is empty if m has none.
func (f *File) Code(m MethodDef) (Code, error) {
	if !m.HasCode() {
		return Code{}, nil
	}
	r := f.reader("dex code", "code_off", m.codeOffset)
	c := Code{
		Registers:       r.Uint16("registers_size"),
		Ins:             r.Uint16("ins_size"),
		Outs:            r.Uint16("outs_size"),
		NumTries:        r.Uint16("tries_size"),
		debugInfoOffset: r.Uint32("debug_info_off"),
	}
	size := r.Count("insns_size", r.Uint32("insns_size"), 2)
	c.unitsOffset = r.Offset()
	c.units = r.Bytes("insns", 2*size)
	return c, r.Err()
}

// Len returns the number of code units.
func (c Code) Len() int { return len(c.units) / 2 }

// Unit returns the code unit at pc.
func (c Code) Unit(pc int) uint16 { return u16(c.units, 2*pc) }

// Opcode returns the opcode of the instruction at pc.
func (c Code) Opcode(pc int) Opcode { return Opcode(c.units[2*pc]) }

// The first code unit of each data table that lies among the instructions.
// Read as an instruction, each is a nop.
const (
	PackedSwitchPayload  = 0x0100
	SparseSwitchPayload  = 0x0200
	FillArrayDataPayload = 0x0300
)

// Width returns the size in code units of the instruction or data table at pc.
// It is an error if that runs past the end of the code.
func (c Code) Width(pc int) (int, error) {
	left := uint64(c.Len() - pc)
	unit := func(i uint64) uint64 {
		if i >= left {
			return 0
		}
		return uint64(c.Unit(pc + int(i)))
	}
	width := uint64(c.Opcode(pc).Format().Width())
	switch unit(0) {
	case PackedSwitchPayload:
		width = 4 + 2*unit(1)
	case SparseSwitchPayload:
		width = 2 + 4*unit(1)
	case FillArrayDataPayload:
		width = 4 + (unit(1)*(unit(2)|unit(3)<<16)+1)/2
	}
	if width > left {
		return 0, c.errorAt(pc, errors.New("runs past the end of the method"))
	}
	return int(width), nil
}

func (c Code) errorAt(pc int, cause error) error {
	return &safebuf.FormatError{Section: "dex code", Offset: c.unitsOffset + 2*pc, Field: c.Opcode(pc).String(), Err: cause}
}

// Call is an instruction that invokes a method id.
type Call struct {
	PC     int
	Opcode Opcode
	Callee MethodIndex
}

// Calls returns the calls in the body of m, in order of pc.
func (f *File) Calls(m MethodDef) ([]Call, error) {
	code, err := f.Code(m)
	if err != nil {
		return nil, err
	}
	var calls []Call
	for pc := 0; pc < code.Len(); {
		width, err := code.Width(pc)
		if err != nil {
			return nil, err
		}
		if op := code.Opcode(pc); op.Ref() == RefMethod {
			callee := code.Unit(pc + 1)
			if int(callee) >= f.NumMethods() {
				return nil, code.errorAt(pc, fmt.Errorf("method index %d is out of range", callee))
			}
			calls = append(calls, Call{pc, op, MethodIndex(callee)})
		}
		pc += width
	}
	return calls, nil
}

package dex

import (
	"errors"
	"fmt"
)

// Instruction is a decoded instruction. Its format says which fields have a
// meaning. Registers and indexes are as the file has them, unchecked.
type Instruction struct {
	PC, Width int
	Opcode    Opcode
	A, B, C   uint16     // register operands, in the order written
	Args      []uint16   // the registers of a call or a filled array
	Literal   int64      // sign-extended, and shifted into place for the high16 forms
	Offset    int32      // of a branch target or a data table, from PC
	Index     uint32     // into the table that [Opcode.Ref] names
	Proto     ProtoIndex // of invoke-polymorphic
}

// FileOffset returns where the code unit at pc is in the file.
func (c Code) FileOffset(pc int) int { return c.unitsOffset + 2*pc }

// IsPayload reports whether a data table starts at pc.
func (c Code) IsPayload(pc int) bool {
	unit := c.Unit(pc)
	return unit == PackedSwitchPayload || unit == SparseSwitchPayload || unit == FillArrayDataPayload
}

func (c Code) int32At(pc int) int32 { return int32(u32(c.units, 2*pc)) }

// Instruction decodes the instruction at pc, which must be below [Code.Len]. A
// data table reads as one long nop.
func (c Code) Instruction(pc int) (Instruction, error) {
	width, err := c.Width(pc)
	if err != nil {
		return Instruction{}, err
	}
	in := Instruction{PC: pc, Width: width, Opcode: c.Opcode(pc)}
	if !in.Opcode.Valid() {
		return in, c.errorAt(pc, errors.New("no such instruction"))
	}
	high := c.Unit(pc) >> 8
	var second uint16
	if width > 1 {
		second = c.Unit(pc + 1)
	}
	switch format := in.Opcode.Format(); format {
	case Format10t:
		in.Offset = int32(int8(high))
	case Format11n:
		in.A, in.Literal = high&15, int64(int8(high)>>4)
	case Format11x:
		in.A = high
	case Format12x:
		in.A, in.B = high&15, high>>4
	case Format20t:
		in.Offset = int32(int16(second))
	case Format21c:
		in.A, in.Index = high, uint32(second)
	case Format21h:
		in.A, in.Literal = high, int64(int16(second))<<16
		if in.Opcode == OpConstWideHigh16 {
			in.Literal <<= 32
		}
	case Format21s:
		in.A, in.Literal = high, int64(int16(second))
	case Format21t:
		in.A, in.Offset = high, int32(int16(second))
	case Format22b:
		in.A, in.B, in.Literal = high, second&0xff, int64(int16(second)>>8)
	case Format22c:
		in.A, in.B, in.Index = high&15, high>>4, uint32(second)
	case Format22s:
		in.A, in.B, in.Literal = high&15, high>>4, int64(int16(second))
	case Format22t:
		in.A, in.B, in.Offset = high&15, high>>4, int32(int16(second))
	case Format22x:
		in.A, in.B = high, second
	case Format23x:
		in.A, in.B, in.C = high, second&0xff, second>>8
	case Format30t:
		in.Offset = c.int32At(pc + 1)
	case Format31c:
		in.A, in.Index = high, uint32(c.int32At(pc+1))
	case Format31i:
		in.A, in.Literal = high, int64(c.int32At(pc+1))
	case Format31t:
		in.A, in.Offset = high, c.int32At(pc+1)
	case Format32x:
		in.A, in.B = second, c.Unit(pc+2)
	case Format51l:
		in.A, in.Literal = high, int64(uint32(c.int32At(pc+1)))|int64(c.int32At(pc+3))<<32
	case Format35c, Format45cc, Format3rc, Format4rcc:
		in.Index = uint32(second)
		if width == 4 {
			in.Proto = ProtoIndex(c.Unit(pc + 3))
		}
		in.Args, err = c.arguments(pc, format == Format3rc || format == Format4rcc)
	}
	return in, err
}

func (c Code) arguments(pc int, isRange bool) ([]uint16, error) {
	high, third := c.Unit(pc)>>8, c.Unit(pc+2)
	if !isRange {
		all := []uint16{third & 15, third >> 4 & 15, third >> 8 & 15, third >> 12, high & 15}
		if count := int(high >> 4); count <= len(all) {
			return all[:count], nil
		}
		return nil, c.errorAt(pc, errors.New("more than five arguments"))
	}
	if int(third)+int(high) > 1<<16 {
		return nil, c.errorAt(pc, errors.New("the range runs past the last register"))
	}
	args := make([]uint16, high)
	for i := range args {
		args[i] = third + uint16(i)
	}
	return args, nil
}

// payload returns where the data table of in starts.
func (c Code) payload(in Instruction, kind uint16) (int, error) {
	at := int64(in.PC) + int64(in.Offset)
	if at < 0 || at >= int64(c.Len()) || c.Unit(int(at)) != kind {
		return 0, c.errorAt(in.PC, fmt.Errorf("no data table of its kind at dex pc %#x", at))
	}
	_, err := c.Width(int(at))
	return int(at), err
}

// Switch returns the keys of a packed-switch or sparse-switch, which ascend, and
// the offset from in.PC that each leads to.
func (c Code) Switch(in Instruction) (keys, offsets []int32, err error) {
	packed, kind := in.Opcode == OpPackedSwitch, uint16(SparseSwitchPayload)
	if packed {
		kind = PackedSwitchPayload
	}
	at, err := c.payload(in, kind)
	if err != nil {
		return nil, nil, err
	}
	size := int(c.Unit(at + 1))
	keys, offsets = make([]int32, size), make([]int32, size)
	for i := range size {
		if packed {
			keys[i], offsets[i] = c.int32At(at+2)+int32(i), c.int32At(at+4+2*i)
		} else {
			keys[i], offsets[i] = c.int32At(at+2+2*i), c.int32At(at+2+2*(size+i))
		}
		if i > 0 && keys[i] <= keys[i-1] {
			return nil, nil, c.errorAt(in.PC, errors.New("its keys do not ascend"))
		}
	}
	return keys, offsets, nil
}

// ArrayData returns the little-endian elements of a fill-array-data, and the size
// of each in bytes.
func (c Code) ArrayData(in Instruction) (data []byte, elementSize int, err error) {
	at, err := c.payload(in, FillArrayDataPayload)
	if err != nil {
		return nil, 0, err
	}
	size := uint64(c.Unit(at + 1))
	return c.units[2*(at+4):][:size*uint64(uint32(c.int32At(at+2)))], int(size), nil
}

package dex

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/safebuf"
)

func codeOfUnits(units ...uint16) Code {
	data, _ := binary.Append(nil, binary.LittleEndian, units)
	return Code{units: data}
}

func TestInstructionOperands(t *testing.T) {
	for _, test := range []struct {
		units []uint16
		want  Instruction
	}{
		{[]uint16{0xf312}, Instruction{A: 3, Literal: -1}},
		{[]uint16{0xfe28}, Instruction{Offset: -2}},
		{[]uint16{0x0519, 0x8000}, Instruction{A: 5, Literal: -1 << 63}},
		{[]uint16{0x01d8, 0x8002}, Instruction{A: 1, B: 2, Literal: -128}},
		{[]uint16{0x0018, 0, 0x8000, 1, 0}, Instruction{Literal: 0x1_8000_0000}},
		{[]uint16{0x556e, 9, 0x4321}, Instruction{Index: 9, Args: []uint16{1, 2, 3, 4, 5}}},
		{[]uint16{0x02fb, 9, 0xfffe, 7}, Instruction{Index: 9, Proto: 7, Args: []uint16{0xfffe, 0xffff}}},
	} {
		test.want.Opcode, test.want.Width = Opcode(test.units[0]), len(test.units)
		if got, err := codeOfUnits(test.units...).Instruction(0); err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%04x: got %+v, %v", test.units, got, err)
		}
	}
}

func TestMalformedInstructions(t *testing.T) {
	for want, units := range map[string][]uint16{
		"no such instruction":  {0x003e},
		"more than five":       {0x606e, 0, 0},
		"past the last":        {0x0277, 0, 0xffff},
		"no data table":        {0x002b, 0xffff, 0xffff},
		"past the end":         {0x002b, 3, 0, PackedSwitchPayload, 2, 0, 0},
		"its keys do not":      {0x002c, 3, 0, SparseSwitchPayload, 2, 5, 0, 5, 0, 0, 0, 0, 0},
		"packed-switch: its k": {0x002b, 3, 0, PackedSwitchPayload, 2, 0xffff, 0x7fff, 0, 0, 0, 0},
	} {
		code := codeOfUnits(units...)
		in, err := code.Instruction(0)
		if err == nil {
			_, _, err = code.Switch(in)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%04x: error = %v, want %q", units, err, want)
		}
	}
}

func TestConstantsAreExtended(t *testing.T) {
	for encoded, want := range map[string]Constant{
		"\x04\xff":     {ConstInt, -1},
		"\x23\xff\xff": {ConstChar, 0xffff},
		"\x30\x80\x3f": {ConstFloat, 0x3f800000},
		"\x11\x40":     {ConstDouble, 0x40 << 56},
		"\x3f":         {ConstBoolean, 1},
	} {
		r := safebuf.NewReader("", []byte(encoded))
		if got := new(File).constant(r); got != want || r.End("value") != nil {
			t.Errorf("%q: got %x, %v", encoded, got, r.Err())
		}
	}
}

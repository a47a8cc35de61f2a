package migrate

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// body is a method's instructions, without nops.
type body struct {
	dex.Code
	pcs    []int
	tables []int // the pcs of switch and array data
}

// bodyOf returns a body that holds until the next call.
func (g *graph) bodyOf(n *node) (b body, err error) {
	b.pcs = g.pcs[:0]
	if b.Code, err = g.files[n.class.dex].Code(n.def); err != nil {
		return b, err
	}
	for pc, width := 0, 0; pc < b.Len(); pc += width {
		if width, err = b.Width(pc); err != nil {
			return b, err
		}
		switch b.Unit(pc) {
		case dex.PackedSwitchPayload, dex.SparseSwitchPayload, dex.FillArrayDataPayload:
			b.tables = append(b.tables, pc)
		default:
			if b.Opcode(pc) != dex.OpNop {
				b.pcs = append(b.pcs, pc)
			}
		}
	}
	g.pcs = b.pcs
	return b, nil
}

// operand returns what the instruction at pc refers to.
func (g *graph) operand(d int, b body, pc int) (target, error) {
	file, op := g.files[d], b.Opcode(pc)
	if op.Ref() == dex.RefNone {
		return target{}, nil
	}
	index := int(b.Unit(pc + 1))
	if op == dex.OpConstStringJumbo {
		index |= int(b.Unit(pc+2)) << 16
	}
	switch ref := op.Ref(); {
	case ref == dex.RefString && index < file.NumStrings():
		return target{rest: hashOf(file.String(dex.StringIndex(index)))}, nil
	case ref == dex.RefType && index < file.NumTypes():
		return g.typeAt(d, dex.TypeIndex(index)), nil
	case ref == dex.RefField && index < file.NumFields():
		return g.fieldAt(d, dex.FieldIndex(index)), nil
	case ref == dex.RefMethod && index < file.NumMethods():
		return g.methodAt(d, dex.MethodIndex(index)), nil
	case ref == dex.RefProto || ref == dex.RefCallSite || ref == dex.RefMethodHandle:
		return target{}, nil
	}
	return target{}, fmt.Errorf("%s at dex pc %d: index %d is out of range", op, pc, index)
}

func (d *detail) refer(t target) {
	if d.shape = d.shape.with(t.rest); t.node != nil {
		d.refs = append(d.refs, t.node)
	}
}

// describe sets the shape of a node in to, and appends its refs.
func (g *graph) describe(n *node, to *detail) error {
	d := n.class.dex
	file := g.files[d]
	switch n.kind {
	case field:
		to.shape = hash(n.def.Access & dex.Static)
		to.refer(g.typeAt(d, file.Field(dex.FieldIndex(n.index)).Type))
		return nil
	case method:
		to.shape = hash(n.def.Access & (dex.Static | dex.Abstract | dex.Native | dex.Constructor))
		proto := file.Proto(file.Method(n.def.Index).Proto)
		to.refer(g.typeAt(d, proto.Return))
		for i := range proto.Params.Len() {
			to.refer(g.typeAt(d, proto.Params.At(i)))
		}
		return g.describeCode(n, to)
	}
	def := file.Class(n.class.position)
	if to.shape = hash(def.Access & (dex.Interface | dex.Abstract | dex.Enum)); def.HasSuper {
		to.refer(g.typeAt(d, def.Super))
	}
	interfaces, err := file.Interfaces(def)
	for i := range interfaces.Len() {
		to.refer(g.typeAt(d, interfaces.At(i)))
	}
	return err
}

// describeCode adds a method's code to its shape. It leaves out what an
// assembler chooses: ids, padding, and the widths of jumps and string loads.
func (g *graph) describeCode(n *node, to *detail) error {
	b, err := g.bodyOf(n)
	if err != nil {
		return err
	}
	add := func(value int) { to.shape = to.shape.with(hash(value)) }
	addUnits := func(start, end int) {
		for pc := start; pc < end; pc++ {
			add(int(b.Unit(pc)))
		}
	}
	addJump := func(head, pc, offset int) {
		landing, _ := slices.BinarySearch(b.pcs, pc+offset)
		add(head)
		add(landing)
	}
	add(int(b.Registers))
	for _, pc := range b.pcs {
		head, op := int(b.Unit(pc)), b.Opcode(pc)
		switch format := op.Format(); {
		case op.Ref() != dex.RefNone:
			t, err := g.operand(n.class.dex, b, pc)
			if err != nil {
				return fmt.Errorf("%s: %w", g.files[n.class.dex].MethodName(n.def.Index), err)
			}
			if op == dex.OpConstStringJumbo {
				head += int(dex.OpConstString) - int(op)
			} else if format.Width() > 2 {
				addUnits(pc+2, pc+3) // a call's registers
			}
			add(head)
			to.refer(t)
		case format == dex.Format10t:
			addJump(int(dex.OpGoto), pc, int(int8(head>>8)))
		case format == dex.Format20t:
			addJump(int(dex.OpGoto), pc, int(int16(b.Unit(pc+1))))
		case format == dex.Format30t:
			addJump(int(dex.OpGoto), pc, int(int32(b.Unit(pc+1))|int32(b.Unit(pc+2))<<16))
		case format == dex.Format21t || format == dex.Format22t:
			addJump(head, pc, int(int16(b.Unit(pc+1))))
		case format == dex.Format31t:
			add(head)
		default:
			addUnits(pc, pc+format.Width())
		}
	}
	for _, pc := range b.tables {
		width, _ := b.Width(pc) // bodyOf has checked it
		if b.Unit(pc) != dex.FillArrayDataPayload {
			width -= 2 * int(b.Unit(pc+1)) // a switch's targets
		}
		addUnits(pc, pc+width)
	}
	return nil
}

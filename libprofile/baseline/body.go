package baseline

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A body is a method's code, with the source method that each part came from.
type body struct {
	*method
	dex.Code
	instructions []instruction

	// Most bodies are never asked for their sources.
	hasSources bool
	sources    []r8map.Source // by line
	positions  []dex.Position
}

// An instruction is as much of a [dex.Instruction] as is cheap to know.
type instruction struct {
	PC     int
	Opcode dex.Opcode
	Index  uint16 // only for one that names a field or a method
}

// read makes b the body of m, and uses its buffers again.
func (b *body) read(m *method) (err error) {
	*b = body{method: m, instructions: b.instructions[:0], sources: b.sources[:0], positions: b.positions[:0]}
	if !m.HasCode() {
		return nil
	}
	if b.Code, err = m.owner.in.file.Code(m.MethodDef); err != nil {
		return m.owner.in.Wrap(err)
	}
	for pc := 0; pc < b.Len(); {
		width, err := b.Width(pc)
		if err != nil {
			return m.owner.in.Wrap(err)
		}
		in := instruction{PC: pc, Opcode: b.Opcode(pc)}
		if width > 1 {
			in.Index = b.Unit(pc + 1)
		}
		b.instructions, pc = append(b.instructions, in), pc+width
	}
	return nil
}

// decode returns instruction number at in full, or a nop if it is damaged.
func (b *body) decode(at int) dex.Instruction {
	in, err := b.Instruction(b.instructions[at].PC)
	if err != nil {
		return dex.Instruction{}
	}
	return in
}

// sourceAt returns where the instruction at pc came from. It reports false for
// code that the compiler made.
func (b *body) sourceAt(pc int) (r8map.Source, bool) {
	if !b.hasSources && b.entry.Listed() {
		b.sources, b.hasSources = slices.AppendSeq(b.sources, b.entry.Sources), true
		slices.SortStableFunc(b.sources, func(a, b r8map.Source) int { return cmp.Compare(a.From, b.From) })
		if len(b.sources) > 0 {
			b.positions = slices.AppendSeq(b.positions, b.owner.in.file.Positions(b.Code))
		}
	}
	line := pc // as Android counts where there is no debug information
	if len(b.positions) > 0 {
		after, _ := slices.BinarySearchFunc(b.positions, pc+1, func(p dex.Position, pc int) int { return cmp.Compare(p.PC, pc) })
		line = b.positions[max(after-1, 0)].Line
	}
	after, _ := slices.BinarySearchFunc(b.sources, line+1, func(s r8map.Source, line int) int { return cmp.Compare(s.From, line) })
	if after > 0 && line <= b.sources[after-1].To {
		s := b.sources[after-1]
		return s, !r8map.IsSynthetic(s.Method.Class, s.Method.Name)
	}
	own := b.original()
	if b.entry.Listed() {
		return r8map.Source{Method: own, Origin: own}, !b.entry.StartsSynthesized()
	}
	return r8map.Source{Method: own, Origin: own}, !b.synthesized()
}

// constantBefore returns the nearest constant that was put in a register before
// instruction number at. It ignores branches, since R8 loads a constant near its use.
func (b *body) constantBefore(at int, register uint16) (int32, bool) {
	const farthest = 400
	for i := at - 1; i >= max(at-farthest, 0); i-- {
		op := b.instructions[i].Opcode
		isConstant, isMove := op >= dex.OpConst4 && op <= dex.OpConst, op >= dex.OpMove && op <= dex.OpMove16
		if !isConstant && !isMove {
			continue
		}
		if in := b.decode(i); in.A == register && isConstant {
			return int32(in.Literal), true
		} else if in.A == register {
			register = in.B
		}
	}
	return 0, false
}

// callee returns the app's method that an instruction calls by its own class's name, or nil.
func (x *Index) callee(from *dexCode, in instruction) *method {
	if in.Opcode.Ref() != dex.RefMethod || int(in.Index) >= from.file.NumMethods() {
		return nil
	}
	return x.definition(from, dex.MethodIndex(in.Index))
}

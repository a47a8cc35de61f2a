package report

import (
	"slices"
	"sync"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
)

// codeTables is the app's code as code.js reads it. A row is a method that has
// bytecode, in the order of the packages and their classes. A member is a method's
// name and proto, without a class.
//
// The page decides nothing about mappings. It matches a pasted rule against the
// [baseline.Handle] values here, which are the names that "check" matches it against.
type codeTables struct {
	// The classes that have rows come first, in their order.
	classes, names, protos *dictionary
	signatures             []byte // a line for each proto
	lastClass              string // names come class by class
	lastClassAt            int32

	members                 map[member]int32
	memberAt                []member
	memberName, memberProto column

	classRows, rowBytes, rowState, rowFlags column
	rows                                    []row
	rowAt                                   [][]int32 // by DEX file and method id: the row plus one, or 0

	classHandles, original, residual handleColumns
	inlined                          []subject
}

type member struct{ name, proto string }

// A subject is a class's position in its upper half and a member's in its lower.
type subject uint64

func subjectOf(class, member int32) subject { return subject(class)<<32 | subject(member) }

func (s subject) class() int32  { return int32(s >> 32) }
func (s subject) member() int32 { return int32(s) }

type row struct {
	subject
	reach baseline.Reach // by its own name; 0 if a compiler made that up
}

// handleColumns holds names, and the row or class that each leads to. That is
// noRow for a method without bytecode.
type handleColumns struct{ class, member, reach, target column }

const noRow = -1

func (h *handleColumns) add(name subject, reach baseline.Reach, target int32) {
	h.class.add(name.class())
	h.member.add(name.member())
	h.reach.add(int32(reach))
	h.target.add(target)
}

func (h *handleColumns) sections(name string) []section {
	return []section{
		{name + ".class", h.class.bytes}, {name + ".member", h.member.bytes}, {name + ".reach", h.reach.bytes}, {name + ".target", h.target.bytes},
	}
}

func spellName(name string) string { return term.Safe(dex.ToUTF8(name)) }

func newCodeTables(c *coverage.Coverage) *codeTables {
	classes := 0
	for _, p := range c.Packages {
		classes += len(p.Classes)
	}
	t := &codeTables{
		classes: newDictionary(term.Safe, 2*classes), names: newDictionary(spellName, 0), protos: newDictionary(spellName, 0),
		members: map[member]int32{}, rows: make([]row, 0, c.Total.Methods),
	}
	var described sync.WaitGroup
	described.Go(func() { t.describeRows(c) })
	t.nameRows(c)
	described.Wait()
	return t
}

// nameRows fills in the rows and their members. It counts the classes as
// describeRows numbers them.
func (t *codeTables) nameRows(c *coverage.Coverage) {
	classes := int32(0)
	for _, p := range c.Packages {
		for _, class := range p.Classes {
			for _, m := range class.Methods {
				t.rows = append(t.rows, row{subject: subjectOf(classes, t.member(m.Name, m.Proto))})
			}
			classes++
		}
	}
}

// describeRows fills in the classes, and the rest of each row.
func (t *codeTables) describeRows(c *coverage.Coverage) {
	rows := int32(0)
	for _, p := range c.Packages {
		for _, class := range p.Classes {
			t.class(class.Descriptor)
			t.classRows.add(int32(len(class.Methods)))
			for _, m := range class.Methods {
				t.rowBytes.add(int32(m.Bytes))
				t.rowState.add(int32(m.State))
				t.rowFlags.add(int32(m.Flags))
				file, index := m.Position()
				for len(t.rowAt) <= file {
					t.rowAt = append(t.rowAt, make([]int32, dex.MaxIDs))
				}
				rows++
				t.rowAt[file][index] = rows
			}
		}
	}
}

func (t *codeTables) class(descriptor string) int32 {
	if descriptor != t.lastClass || descriptor == "" {
		t.lastClass = descriptor
		t.lastClassAt, _ = t.classes.position(dex.ToUTF8(descriptor))
	}
	return t.lastClassAt
}

func (t *codeTables) member(name, proto string) int32 {
	at, known := t.members[member{name, proto}]
	if !known {
		at = int32(len(t.members))
		t.members[member{name, proto}], t.memberAt = at, append(t.memberAt, member{name, proto})
		nameAt, _ := t.names.position(name)
		protoAt, isNew := t.protos.position(proto)
		if isNew {
			t.signatures = append(append(t.signatures, javaSignature(dex.ToUTF8(proto))...), '\n')
		}
		t.memberName.add(nameAt)
		t.memberProto.add(protoAt)
	}
	return at
}

// A methodHandle is a method's handle whose class has its number.
type methodHandle struct {
	member
	class, row int32
	reach      baseline.Reach
}

// addHandles numbers classes on one core, and members on another.
func (t *codeTables) addHandles(index *baseline.Index) error {
	return parallel.Pipe(func(emit func(methodHandle)) error {
		return index.Handles(func(h baseline.Handle) {
			if class := t.class(h.Name.Class); h.Class == "" {
				emit(methodHandle{member{h.Name.Name, h.Name.Proto}, class, t.rowOf(&h), h.Reach})
			} else {
				target := class
				if h.Class != h.Name.Class {
					target, _ = t.classes.position(dex.ToUTF8(h.Class)) // the methods of the other name come next
				}
				t.classHandles.add(subjectOf(class, 0), h.Reach, target)
			}
		})
	}, t.addMethodHandle)
}

func (t *codeTables) rowOf(h *baseline.Handle) int32 {
	if h.Reach == baseline.InlinedCode || h.Dex >= len(t.rowAt) {
		return noRow
	}
	return t.rowAt[h.Dex][h.Index] - 1
}

func (t *codeTables) addMethodHandle(h methodHandle) {
	if h.row != noRow && h.reach != baseline.ResidualRule {
		if r := &t.rows[h.row]; r.class() == h.class && t.memberAt[r.member()] == h.member {
			if r.reach != baseline.AnyRule {
				r.reach = h.reach
			}
			return
		}
	}
	switch name := subjectOf(h.class, t.member(h.name, h.proto)); h.reach {
	case baseline.InlinedCode:
		t.inlined = append(t.inlined, name)
	case baseline.ResidualRule:
		t.residual.add(name, h.reach, h.row)
	default:
		t.original.add(name, h.reach, h.row)
	}
}

func (t *codeTables) sections() []section {
	var rowMember, rowReach column
	for _, r := range t.rows {
		rowMember.add(r.member())
		rowReach.add(int32(r.reach))
	}
	var inlined handleColumns
	slices.Sort(t.inlined)
	for _, name := range slices.Compact(t.inlined) {
		inlined.add(name, baseline.InlinedCode, noRow)
	}
	return slices.Concat([]section{
		{"classes", t.classes.lines}, {"names", t.names.lines}, {"protos", t.protos.lines}, {"signatures", t.signatures},
		{"member.name", t.memberName.bytes}, {"member.proto", t.memberProto.bytes}, {"class.rows", t.classRows.bytes},
		{"row.member", rowMember.bytes}, {"row.reach", rowReach.bytes},
		{"row.bytes", t.rowBytes.bytes}, {"row.state", t.rowState.bytes}, {"row.flags", t.rowFlags.bytes},
	}, t.classHandles.sections("classes"), t.original.sections("original"), t.residual.sections("residual"), inlined.sections("inlined"))
}

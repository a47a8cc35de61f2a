package report

import (
	"slices"
	"sync"

	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
)

// codeTables is the app's code as code.js reads it. A row is a method that has
// bytecode, in the order of the packages and their classes.
//
// The page decides nothing about mappings. It matches a pasted rule against the
// [baseline.Handle] values here, which are the names that "check" matches it against.
type codeTables struct {
	*nameTables // The classes that have rows come first, in their order.

	classRows, rowBytes, rowState, rowFlags column
	rows                                    []row
	rowAt                                   [][]int32 // by DEX file and method id: the row plus one, or 0

	classHandles, original handleColumns
	inlined                []subject
	residual               *residualTables
}

// residualTables holds the obfuscated names, which another core fills in.
type residualTables struct {
	*nameTables
	methods handleColumns
	defined []residualClass
}

type residualClass struct {
	at       int32
	original string
}

// A subject is a class's position in its upper half and a member's in its lower.
type subject uint64

func subjectOf(class, member int32) subject { return subject(class)<<32 | subject(member) }

func (s subject) class() int32  { return int32(s >> 32) }
func (s subject) member() int32 { return int32(s) }

type row struct {
	class, member int32
	reach         baseline.Reach // by its own name; 0 if a compiler made that up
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

// newCodeTables takes a nil index for no handles.
func newCodeTables(c *coverage.Coverage, index *baseline.Index) (t *codeTables, err error) {
	classes := 0
	for _, p := range c.Packages {
		classes += len(p.Classes)
	}
	t = &codeTables{nameTables: newNameTables(classes), residual: &residualTables{nameTables: newNameTables(0)}}
	var other sync.WaitGroup
	other.Go(func() { t.describeRows(c) })
	t.rows = t.namedRows(c)
	if other.Wait(); index != nil {
		other.Go(func() { index.ResidualHandles(t.addResidual) })
		err = index.OriginalHandles(t.addOriginal)
		other.Wait()
	}
	return t, err
}

// namedRows returns the rows, and numbers their members. It counts the classes as
// describeRows numbers them.
func (t *codeTables) namedRows(c *coverage.Coverage) []row {
	names, rows, classes := t.nameTables, make([]row, 0, c.Total.Methods), int32(0)
	for _, p := range c.Packages {
		for _, class := range p.Classes {
			for _, m := range class.Methods {
				rows = append(rows, row{class: classes, member: names.member(member{m.Name, m.Proto})})
			}
			classes++
		}
	}
	return rows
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

func (t *codeTables) rowOf(h *baseline.Handle) int32 {
	if h.Dex >= len(t.rowAt) {
		return noRow
	}
	return t.rowAt[h.Dex][h.Index] - 1
}

func (t *codeTables) addResidual(h baseline.Handle) {
	r := t.residual
	if class := r.class(h.Name.Class); h.Class != "" {
		r.defined = append(r.defined, residualClass{class, h.Class})
	} else {
		r.methods.add(subjectOf(class, r.member(member{h.Name.Name, h.Name.Proto})), h.Reach, t.rowOf(&h))
	}
}

func (t *codeTables) addOriginal(h baseline.Handle) {
	class, m := t.class(h.Name.Class), member{h.Name.Name, h.Name.Proto}
	switch at := t.rowOf(&h); {
	case h.Class != "":
		t.classHandles.add(subjectOf(class, 0), h.Reach, t.class(h.Class))
	case h.Reach == baseline.InlinedCode:
		t.inlined = append(t.inlined, subjectOf(class, t.member(m)))
	case at == noRow || t.rows[at].class != class || t.members[t.rows[at].member] != m:
		t.original.add(subjectOf(class, t.member(m)), h.Reach, at)
	case t.rows[at].reach != baseline.AnyRule:
		t.rows[at].reach = h.Reach
	}
}

// joinResidual gives the obfuscated names the numbers after all the others.
func (t *codeTables) joinResidual() {
	targets := make([]int32, len(t.residual.defined))
	for i, c := range t.residual.defined {
		targets[i] = t.class(c.original) // which may add one
	}
	for i, c := range t.residual.defined {
		t.classHandles.add(subjectOf(t.classes.len()+c.at, 0), baseline.ResidualRule, targets[i])
	}
	t.residual.methods.class = column{}.followedBy(t.residual.methods.class, t.classes.len())
	t.residual.methods.member = column{}.followedBy(t.residual.methods.member, int32(len(t.members)))
}

// sections ends the use of the tables.
func (t *codeTables) sections() []section {
	var joined sync.WaitGroup
	joined.Go(t.joinResidual)
	var rowMember, rowReach column
	for _, r := range t.rows {
		rowMember.add(r.member)
		rowReach.add(int32(r.reach))
	}
	var inlined handleColumns
	slices.Sort(t.inlined)
	for _, name := range slices.Compact(t.inlined) {
		inlined.add(name, baseline.InlinedCode, noRow)
	}
	joined.Wait()
	return slices.Concat(t.nameTables.sections(t.residual.nameTables), []section{
		{"class.rows", t.classRows.bytes}, {"row.member", rowMember.bytes}, {"row.reach", rowReach.bytes},
		{"row.bytes", t.rowBytes.bytes}, {"row.state", t.rowState.bytes}, {"row.flags", t.rowFlags.bytes},
	}, t.classHandles.sections("classes"), t.original.sections("original"), t.residual.methods.sections("residual"), inlined.sections("inlined"))
}

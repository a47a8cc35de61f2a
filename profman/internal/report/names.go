package report

import (
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/dex"
)

// nameTables numbers classes and members. A member is a method's name and proto,
// without a class.
type nameTables struct {
	classes, names, protos *dictionary
	signatures             []byte // a line for each proto
	lastClass              string // names come class by class
	lastClassAt            int32

	members                 []member
	memberAt                map[member]int32
	memberName, memberProto column
}

type member struct{ name, proto string }

func newNameTables(classes int) *nameTables {
	spell := func(name string) string { return term.Safe(dex.ToUTF8(name)) }
	return &nameTables{
		classes: newDictionary(term.Safe, classes), names: newDictionary(spell, 0), protos: newDictionary(spell, 0),
		memberAt: map[member]int32{},
	}
}

func (t *nameTables) class(descriptor string) int32 {
	if descriptor != t.lastClass || descriptor == "" {
		t.lastClass = descriptor
		t.lastClassAt, _ = t.classes.position(dex.ToUTF8(descriptor))
	}
	return t.lastClassAt
}

func (t *nameTables) member(m member) int32 {
	at, known := t.memberAt[m]
	if !known {
		at = int32(len(t.members))
		t.memberAt[m], t.members = at, append(t.members, m)
		name, _ := t.names.position(m.name)
		proto, isNew := t.protos.position(m.proto)
		if isNew {
			t.signatures = append(append(t.signatures, javaSignature(dex.ToUTF8(m.proto))...), '\n')
		}
		t.memberName.add(name)
		t.memberProto.add(proto)
	}
	return at
}

// sections returns the tables, each followed by that of more. A name may then
// have two numbers, which does no harm, as the page tests each number by itself.
func (t *nameTables) sections(more *nameTables) []section {
	return []section{
		{"classes", append(t.classes.lines, more.classes.lines...)},
		{"names", append(t.names.lines, more.names.lines...)},
		{"protos", append(t.protos.lines, more.protos.lines...)},
		{"signatures", append(t.signatures, more.signatures...)},
		{"member.name", t.memberName.followedBy(more.memberName, t.names.len()).bytes},
		{"member.proto", t.memberProto.followedBy(more.memberProto, t.protos.len()).bytes},
	}
}

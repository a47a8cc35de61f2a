package baseline

import (
	"hash/maphash"
	"math/bits"
	"runtime"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A nameTable finds methods by [method.name]. It stores no names, so it takes
// under a tenth of the memory of a map. The zero table is empty.
type nameTable struct {
	methods []*method
	seed    maphash.Seed
	slots   []nameSlot // a power of two, probed in order
}

type nameSlot struct {
	hash uint32
	id   uint32 // the method's plus one, or 0 in a free slot
}

func newNameTable(methods []*method) nameTable {
	return nameTable{methods, maphash.MakeSeed(), pages.Make[nameSlot](1 << bits.Len(uint(len(methods)*3/2)))}
}

func (t *nameTable) hash(name r8map.Method) uint32 { return uint32(maphash.Comparable(t.seed, name)) }

// probe returns the slot of the method with a name, or the free one where it would go.
func (t *nameTable) probe(hash uint32, name func() r8map.Method) *nameSlot {
	for at := hash; ; at++ {
		slot := &t.slots[at&uint32(len(t.slots)-1)]
		if slot.id == 0 || slot.hash == hash && t.methods[slot.id-1].name() == name() {
			return slot
		}
	}
}

// fetch loads the slots that some claims are about to probe. The processor then
// waits for memory once, and not for each in turn.
func (t *nameTable) fetch(claims []claim, generated bool) {
	var loaded uint32
	for _, c := range claims {
		if c.generated == generated {
			loaded |= t.slots[c.hash&uint32(len(t.slots)-1)].id
		}
	}
	runtime.KeepAlive(loaded)
}

// add enters a method under its name, whose hash is given, and reports whether
// the name was free. Two definitions of one residual method share a name.
func (t *nameTable) add(id int, hash uint32) bool {
	m := t.methods[id]
	slot := t.probe(hash, m.name)
	if slot.id != 0 && t.methods[slot.id-1].residual() != m.residual() {
		return false
	}
	*slot = nameSlot{hash, uint32(id) + 1}
	return true
}

// find returns the method with a name, or nil.
func (t *nameTable) find(name r8map.Method) *method {
	if t.slots == nil {
		return nil
	}
	if slot := t.probe(t.hash(name), func() r8map.Method { return name }); slot.id != 0 {
		return t.methods[slot.id-1]
	}
	return nil
}

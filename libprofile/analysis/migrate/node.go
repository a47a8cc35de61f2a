package migrate

import (
	"hash/maphash"

	"github.com/artprof/artprof/libprofile/dex"
)

// A hash stands for any content. Hashes are only compared with each other, so
// the seed affects no result.
type hash uint64

var seed = maphash.MakeSeed()

func hashOf(s string) hash { return hash(maphash.String(seed, s)) }

// with returns the hash of a sequence that goes on with next.
func (h hash) with(next hash) hash {
	h = (h*0x9e3779b97f4a7c15 + 1) ^ next
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>29
}

type kind uint8

const (
	class kind = iota
	method
	field
)

// A node is a class, a method or a field that a build defines. The largest apps
// have millions and most pair by name, so it holds only what those need.
type node struct {
	class   *classDef // its own, or its owner's
	partner *node
	// detail is nil unless the name failed to pair the node, or one that it refers to.
	*detail
	def    dex.MethodDef // of a field, only the access flags
	index  uint16        // its type, method or field id
	kind   kind
	inNext bool
}

// A classDef is a class's node, and its members.
type classDef struct {
	node
	members  []node // the methods by id, then the fields
	dex      int
	position dex.ClassIndex
	label    identity
}

// detail is what it takes to pair a node by its code.
type detail struct {
	identity
	// shape is the declaration and the code, less every name that the app
	// defines. refs holds what those names refer to, in order; for a class, its
	// supertypes.
	shape hash
	refs  []*node
	users []use
	// colour covers the stem, the shape and the colours of all that the node
	// reaches. It is 0 for a node that was paired by name.
	colour, nextColour hash
	uses               int32 // how many users it gets
	twin               bool  // its build has another node of its colour in its place
	proven             bool  // it was paired by its code
}

// A use is a place that refers to a node, or from outside to a class's member.
type use struct {
	by       *node
	position int // in its refs
}

// owner returns a member's class, and nil for a class.
func (n *node) owner() *node {
	if n.kind == class {
		return nil
	}
	return &n.class.node
}

// id is shared with the partner, and with nothing else. Without one it is 0.
func (n *node) id() hash {
	if n.partner == nil {
		return 0
	}
	if n.inNext {
		n = n.partner
	}
	return hash(n.class.dex).with(hash(n.kind)<<16 | hash(n.index))
}

// pairedByCode reports whether n's code, and not its name, found its partner.
func (n *node) pairedByCode() bool { return n.detail != nil && n.proven }

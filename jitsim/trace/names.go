package trace

import (
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// methodNames holds the text that defines methods until the whole file has been
// read. It waits in a spool, so a trace that passes a limit is refused before the
// memory for its names is taken.
type methodNames struct {
	spool   spool
	text    chain  // for each method, u4 index, u4 length and the text
	defined []bool // by index
}

// wellFormed reports whether text starts "class <tab> name <tab>".
func wellFormed(text string) bool {
	class, rest, _ := strings.Cut(text, "\t")
	name, _, signed := strings.Cut(rest, "\t")
	return class != "" && name != "" && signed
}

// define keeps the first definition of a method.
func (n *methodNames) define(index int32, text string) error {
	if !n.defined[index] {
		n.defined[index] = true
		var head [8]byte
		le.PutUint32(head[:], uint32(index))
		le.PutUint32(head[4:], uint32(len(text)))
		n.text.write(&n.spool, string(head[:]))
		n.text.write(&n.spool, text)
	}
	return n.spool.err
}

func (n *methodNames) methods() ([]Method, error) {
	methods := make([]Method, len(n.defined))
	stored := chainReader{chain: n.text}
	var pending []byte
	for piece := stored.read(&n.spool); len(piece) > 0; piece = stored.read(&n.spool) {
		pending = append(pending, piece...)
		rest := pending
		for len(rest) >= 8 && len(rest)-8 >= int(le.Uint32(rest[4:])) {
			end := 8 + le.Uint32(rest[4:])
			methods[le.Uint32(rest)], rest = parseMethod(string(rest[8:end])), rest[end:]
		}
		pending = append(pending[:0], rest...)
	}
	return methods, n.spool.err
}

func parseMethod(text string) Method {
	// ART copies names from the dex file, but other writers use plain UTF-8.
	class, text, _ := strings.Cut(strings.TrimSuffix(dex.FromUTF8(text), "\n"), "\t")
	m := Method{Class: descriptor(class)}
	m.Name, text, _ = strings.Cut(text, "\t")
	m.Signature, text, _ = strings.Cut(text, "\t")
	m.SourceFile, _, _ = strings.Cut(text, "\t")
	return m
}

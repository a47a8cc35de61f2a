package manifest

import (
	"encoding/binary"
	"strconv"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// Field numbers in aapt2's XmlNode, XmlElement, XmlAttribute, Item and Primitive.
const (
	nodeElement = 1

	elementName, elementAttribute, elementChild = 3, 4, 5

	attributeName, attributeValue, attributeItem = 2, 3, 6

	itemPrimitive = 7

	primitiveDecimal, primitiveHex, primitiveBoolean = 6, 7, 8
)

func readProto(data []byte, w *walker) error {
	r := safebuf.NewReader("manifest", data)
	readNode(r, w)
	return r.Err()
}

func readNode(r *safebuf.Reader, w *walker) {
	eachField(r, func(field, _ uint64) {
		if field != nodeElement {
			return
		}
		element, a, opened := "", attributes{}, false
		open := func() { // children come after the name and the attributes
			if !opened {
				w.open(element, a)
			}
			opened = true
		}
		eachField(r, func(field, _ uint64) {
			switch {
			case field == elementName:
				element = string(r.Peek())
			case field == elementAttribute:
				readAttribute(r, a)
			case field == elementChild:
				if open(); w.depth < maxDepth {
					readNode(r, w)
				}
			}
		})
		open()
		w.close()
	})
}

// readAttribute prefers the compiled value: bundletool writes no text beside it.
func readAttribute(r *safebuf.Reader, a attributes) {
	var name, value string
	primitive := func(field, n uint64) {
		switch field {
		case primitiveDecimal, primitiveHex:
			value = strconv.FormatUint(uint64(uint32(n)), 10)
		case primitiveBoolean:
			value = strconv.FormatBool(n != 0)
		}
	}
	eachField(r, func(field, _ uint64) {
		switch field {
		case attributeName:
			name = string(r.Peek())
		case attributeValue:
			value = string(r.Peek())
		case attributeItem:
			eachField(r, func(field, _ uint64) {
				if field == itemPrimitive {
					eachField(r, primitive)
				}
			})
		}
	})
	a[name] = value
}

// eachField calls read for each varint, string or message in a message, with r
// confined to the content of a string or message.
func eachField(r *safebuf.Reader, read func(field, number uint64)) {
	for r.More() {
		switch tag := varint(r, "tag"); tag & 7 {
		case 0:
			n := varint(r, "number")
			r.Within("field", 0, func() { read(tag>>3, n) })
		case 1:
			r.Bytes("number", 8)
		case 2:
			r.Within("field", r.ULEB128("length"), func() {
				read(tag>>3, 0)
				r.Bytes("field", r.Len())
			})
		case 5:
			r.Bytes("number", 4)
		default:
			r.Failf("tag", "neither binary XML nor a protocol buffer")
		}
	}
}

func varint(r *safebuf.Reader, field string) uint64 {
	value, n := binary.Uvarint(r.Peek())
	if n <= 0 {
		r.FailAt(r.Offset(), field, safebuf.ErrTruncated)
		return 0
	}
	r.Bytes(field, n)
	return value
}

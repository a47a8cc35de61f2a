package manifest

import (
	"encoding/binary"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// Field numbers in aapt2's XmlNode, XmlElement and XmlAttribute.
const (
	nodeElement = 1

	elementName, elementAttribute, elementChild = 3, 4, 5

	attributeName, attributeValue = 2, 3
)

func readProto(data []byte, m *Manifest) error {
	r := safebuf.NewReader("manifest", data)
	readNode(r, m, true)
	return r.Err()
}

// readNode goes no deeper than the root's children, where uses-sdk is.
func readNode(r *safebuf.Reader, m *Manifest, root bool) {
	eachField(r, func(field uint64) {
		if field != nodeElement {
			return
		}
		var element string
		eachField(r, func(field uint64) {
			switch {
			case field == elementName:
				element = string(r.Peek())
			case field == elementChild && root:
				readNode(r, m, false)
			case field == elementAttribute:
				var name, value string
				eachField(r, func(field uint64) {
					switch field {
					case attributeName:
						name = string(r.Peek())
					case attributeValue:
						value = string(r.Peek())
					}
				})
				m.set(element, name, value)
			}
		})
	})
}

// eachField calls read for each string or message in a message, with r confined to it.
func eachField(r *safebuf.Reader, read func(field uint64)) {
	for r.More() {
		switch tag := varint(r, "tag"); tag & 7 {
		case 0:
			varint(r, "number")
		case 1:
			r.Bytes("number", 8)
		case 2:
			r.Within("field", r.ULEB128("length"), func() {
				read(tag >> 3)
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

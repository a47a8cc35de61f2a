package manifest

import (
	"cmp"
	"strconv"

	"github.com/artprof/artprof/internal/protoscan"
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
	doc := protoscan.Document{Section: "manifest"}
	readNode(doc.Message(data, 0), w)
	return doc.Err()
}

func readNode(node protoscan.Message, w *walker) {
	for node.Next() {
		if node.Field != nodeElement {
			continue
		}
		name, a := "", attributes{}
		for element := node.Message(); element.Next(); {
			switch element.Field {
			case elementName:
				name = string(element.Bytes())
			case elementAttribute:
				readAttribute(element.Message(), a)
			}
		}
		w.open(name, a)
		for element := node.Message(); w.depth < maxDepth && element.Next(); {
			if element.Field == elementChild {
				readNode(element.Message(), w)
			}
		}
		w.close()
	}
}

// readAttribute prefers the compiled value: bundletool writes no text beside it.
func readAttribute(attribute protoscan.Message, a attributes) {
	var name, text, compiled string
	for attribute.Next() {
		switch attribute.Field {
		case attributeName:
			name = string(attribute.Bytes())
		case attributeValue:
			text = string(attribute.Bytes())
		case attributeItem:
			for item := attribute.Message(); item.Next(); {
				if item.Field == itemPrimitive {
					compiled = readPrimitive(item.Message())
				}
			}
		}
	}
	a[name] = cmp.Or(compiled, text)
}

func readPrimitive(primitive protoscan.Message) (value string) {
	for primitive.Next() {
		switch primitive.Field {
		case primitiveDecimal, primitiveHex:
			value = strconv.FormatUint(uint64(uint32(primitive.Uint())), 10)
		case primitiveBoolean:
			value = strconv.FormatBool(primitive.Uint() != 0)
		}
	}
	return value
}

// Package testrecording writes Perfetto traces and simpleperf recordings for tests.
package testrecording

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Uint is a protobuf field that holds a number.
func Uint(field protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), value)
}

// Text is a protobuf field that holds a string.
func Text(field protowire.Number, text string) []byte { return Message(field, []byte(text)) }

// Message is a protobuf field that holds other fields.
func Message(field protowire.Number, fields ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), slices.Concat(fields...))
}

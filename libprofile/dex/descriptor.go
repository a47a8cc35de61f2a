package dex

import (
	"strings"
	"unicode/utf8"
)

const maxArrayDepth = 255

// ElementType strips the array dimensions from a descriptor.
func ElementType(descriptor string) string { return strings.TrimLeft(descriptor, "[") }

// IsPrimitive reports whether descriptor is a primitive type or void.
func IsPrimitive(descriptor string) bool {
	return len(descriptor) == 1 && primitiveName(descriptor[0]) != ""
}

func primitiveName(letter byte) string {
	if i := strings.IndexByte("ZBCSIJFDV", letter); i >= 0 {
		return [...]string{"boolean", "byte", "char", "short", "int", "long", "float", "double", "void"}[i]
	}
	return ""
}

// className returns "a/B" for "La/B;".
func className(descriptor string) (string, bool) {
	if n := len(descriptor); n > 2 && descriptor[0] == 'L' && descriptor[n-1] == ';' {
		return descriptor[1 : n-1], true
	}
	return "", false
}

// ValidDescriptor reports whether ART accepts descriptor, in modified UTF-8, as
// the name of a type.
func ValidDescriptor(descriptor string) bool {
	element := ElementType(descriptor)
	depth := len(descriptor) - len(element)
	if depth > maxArrayDepth {
		return false
	}
	if IsPrimitive(element) {
		return element != "V" || depth == 0
	}
	name, ok := className(element)
	if !ok {
		return false
	}
	for part := range strings.SplitSeq(ToUTF8(name), "/") {
		if part == "" || strings.ContainsFunc(part, notInNames) {
			return false
		}
	}
	return true
}

func notInNames(r rune) bool {
	if r < utf8.RuneSelf {
		letter := r|0x20 >= 'a' && r|0x20 <= 'z'
		return !letter && (r < '0' || r > '9') && r != ' ' && r != '$' && r != '-' && r != '_'
	}
	// The last range holds RuneError, which stands for bytes that are not text.
	return r < 0xa0 || r >= 0x200b && r <= 0x200f || r >= 0x2028 && r <= 0x202e || r >= 0xfff0 && r <= 0xffff
}

// AppendJavaType appends a descriptor as Java source spells it: "a.B$C[]", "int".
func AppendJavaType(b []byte, descriptor string) []byte {
	element := ElementType(descriptor)
	if IsPrimitive(element) {
		b = append(b, primitiveName(element[0])...)
	} else {
		b = append(b, DotName(element)...)
	}
	for range len(descriptor) - len(element) {
		b = append(b, "[]"...)
	}
	return b
}

// DotName spells a descriptor as class lists do: "a.B$C", "[La.B;", "I".
func DotName(descriptor string) string {
	if name, ok := className(descriptor); ok {
		descriptor = name
	}
	return strings.ReplaceAll(descriptor, "/", ".")
}

// FromDotName reverses [DotName]. A lone letter such as "I" is taken as a
// primitive type.
func FromDotName(name string) string {
	name = strings.ReplaceAll(name, ".", "/")
	if IsPrimitive(name) || strings.HasPrefix(name, "[") {
		return name
	}
	return "L" + name + ";"
}

// Package returns the dotted package of a descriptor's element type, or "" for
// the unnamed package and for primitives.
func Package(descriptor string) string {
	name, _ := className(ElementType(descriptor))
	return strings.ReplaceAll(name[:max(strings.LastIndexByte(name, '/'), 0)], "/", ".")
}

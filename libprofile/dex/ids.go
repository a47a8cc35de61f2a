package dex

import (
	"bytes"
	"strings"
	"unsafe"
)

// maxParams is the most parameters that a call instruction can pass.
const maxParams = 255

// String returns a string of the file.
func (f *File) String(i StringIndex) string {
	text := f.stringData(i)
	// Not copying halves the cost of matching rules. Parse's contract makes it safe.
	return unsafe.String(&text[0], bytes.IndexByte(text, 0))
}

// stringData returns the file from where a string's text starts.
func (f *File) stringData(i StringIndex) []byte {
	return f.data[f.skipLength(int(u32(f.stringIDs, int(i)*stringIDSize))):]
}

// skipLength returns where the text of the string at offset starts.
func (f *File) skipLength(offset int) int {
	for end := offset + 4; offset < end && f.data[offset] >= 0x80; {
		offset++
	}
	return offset + 1
}

// Type returns a type's descriptor, such as "Ljava/lang/String;".
func (f *File) Type(i TypeIndex) string { return f.descriptors[i] }

// TypeList is a method's parameters or a class's interfaces.
type TypeList struct{ items []byte }

// Len returns the number of types.
func (l TypeList) Len() int { return len(l.items) / 2 }

// At returns the type at position i.
func (l TypeList) At(i int) TypeIndex { return TypeIndex(u16(l.items, 2*i)) }

func (l TypeList) below(limit uint32) bool {
	for i := range l.Len() {
		if uint32(l.At(i)) >= limit {
			return false
		}
	}
	return true
}

func (f *File) typeList(offset, most uint32) (list TypeList, ok bool) {
	if offset == 0 {
		return TypeList{}, true
	}
	if uint64(offset)+4 > uint64(len(f.data)) {
		return TypeList{}, false
	}
	count, items := u32(f.data, int(offset)), f.data[offset+4:]
	if count > most || int(count)*2 > len(items) {
		return TypeList{}, false
	}
	return TypeList{items[:count*2]}, true
}

// Proto is a method's parameter types and return type.
type Proto struct {
	Shorty StringIndex
	Return TypeIndex
	Params TypeList
}

// Proto returns a prototype.
func (f *File) Proto(i ProtoIndex) Proto {
	item := f.protoIDs[int(i)*protoIDSize:]
	params, _ := f.typeList(u32(item, 8), maxParams)
	return Proto{StringIndex(u32(item, 0)), TypeIndex(u32(item, 4)), params}
}

// FieldID names a field that the file defines or refers to.
type FieldID struct {
	Class, Type TypeIndex
	Name        StringIndex
}

// Field returns a field id.
func (f *File) Field(i FieldIndex) FieldID {
	item := f.fieldIDs[int(i)*memberIDSize:]
	return FieldID{TypeIndex(u16(item, 0)), TypeIndex(u16(item, 2)), StringIndex(u32(item, 4))}
}

// MethodID names a method that the file defines or refers to.
type MethodID struct {
	Class TypeIndex
	Proto ProtoIndex
	Name  StringIndex
}

// Method returns a method id.
func (f *File) Method(i MethodIndex) MethodID {
	item := f.methodIDs[int(i)*memberIDSize:]
	return MethodID{TypeIndex(u16(item, 0)), ProtoIndex(u16(item, 2)), StringIndex(u32(item, 4))}
}

// AppendSignature appends a prototype as "(params)return".
func (f *File) AppendSignature(b []byte, i ProtoIndex) []byte {
	proto := f.Proto(i)
	b = append(b, '(')
	for p := range proto.Params.Len() {
		b = append(b, f.Type(proto.Params.At(p))...)
	}
	return append(append(b, ')'), f.Type(proto.Return)...)
}

// Signature returns a prototype as "(params)return".
func (f *File) Signature(i ProtoIndex) string { return string(f.AppendSignature(nil, i)) }

// CutSignature takes "(params)return" apart, as [File.FindMethod] and rules want it.
func CutSignature(signature string) (params, result string) {
	params, result, _ = strings.Cut(strings.TrimPrefix(signature, "("), ")")
	return params, result
}

// AppendMethod appends a method as rules spell it: "class->name(params)return".
func (f *File) AppendMethod(b []byte, i MethodIndex) []byte {
	id := f.Method(i)
	b = append(append(b, f.Type(id.Class)...), "->"...)
	return f.AppendSignature(append(b, f.String(id.Name)...), id.Proto)
}

// MethodName returns a method as rules spell it: "class->name(params)return".
func (f *File) MethodName(i MethodIndex) string { return string(f.AppendMethod(nil, i)) }

// AppendJavaMethod appends a method as Java spells it: "int a.B.f(long[], a.C)".
func (f *File) AppendJavaMethod(b []byte, i MethodIndex) []byte {
	id := f.Method(i)
	proto := f.Proto(id.Proto)
	b = append(AppendJavaType(b, f.Type(proto.Return)), ' ')
	b = append(AppendJavaType(b, f.Type(id.Class)), '.')
	b = append(append(b, f.String(id.Name)...), '(')
	for p := range proto.Params.Len() {
		if p > 0 {
			b = append(b, ", "...)
		}
		b = AppendJavaType(b, f.Type(proto.Params.At(p)))
	}
	return append(b, ')')
}

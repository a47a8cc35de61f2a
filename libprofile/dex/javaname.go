package dex

import "strings"

// FromJavaType reverses [AppendJavaType]: "int[]" gives "[I", and "a.B$C" gives
// "La/B$C;". It reports whether the result is a descriptor.
func FromJavaType(name string) (string, bool) {
	element, depth := name, 0
	for ; strings.HasSuffix(element, "[]"); depth++ {
		element = element[:len(element)-2]
	}
	descriptor := "L" + strings.ReplaceAll(element, ".", "/") + ";"
	for _, letter := range []byte("ZBCSIJFDV") {
		if primitiveName(letter) == element {
			descriptor = string(letter)
		}
	}
	descriptor = strings.Repeat("[", depth) + descriptor
	return descriptor, ValidDescriptor(descriptor) && !strings.Contains(element, "/")
}

// ParseJavaMethod reads a method as ART prints it in logs, traces and symbol
// tables: "int a.B.f(int, a.C[])", or just "a.B.f", for which the signature is "".
// The text and the results are in modified UTF-8.
func ParseJavaMethod(text string) (class, name, signature string, ok bool) {
	qualified, params, signed := strings.Cut(text, "(")
	if signed {
		var result string
		result, qualified, _ = strings.Cut(qualified, " ")
		if signature, ok = javaSignature(params, result); !ok {
			return "", "", "", false
		}
	}
	dot := strings.LastIndexByte(qualified, '.')
	class, ok = FromJavaType(qualified[:max(dot, 0)])
	name = qualified[dot+1:]
	special := name == "<init>" || name == "<clinit>"
	if !ok || IsPrimitive(class) || name == "" || !special && strings.ContainsFunc(ToUTF8(name), notInNames) {
		return "", "", "", false
	}
	return class, name, signature, true
}

// javaSignature joins "int, a.C[])" and "void" into "(I[La/C;)V".
func javaSignature(params, result string) (string, bool) {
	params, closed := strings.CutSuffix(params, ")")
	result, ok := FromJavaType(result)
	if !closed || !ok {
		return "", false
	}
	signature := []byte{'('}
	if params != "" {
		for param := range strings.SplitSeq(params, ",") {
			descriptor, ok := FromJavaType(strings.TrimPrefix(param, " "))
			if !ok || descriptor == "V" {
				return "", false
			}
			signature = append(signature, descriptor...)
		}
	}
	return string(signature) + ")" + result, true
}

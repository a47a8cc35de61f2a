package r8map

import "strings"

// primitive returns the descriptor of a type such as "int", or 0.
func primitive(javaType string) byte {
	switch javaType {
	case "boolean":
		return 'Z'
	case "long":
		return 'J'
	case "void", "byte", "char", "short", "int", "float", "double":
		return javaType[0] - 'a' + 'A'
	}
	return 0
}

// appendDescriptor appends the descriptor of a Java type name such as "int[]".
func appendDescriptor(out []byte, javaType string) []byte {
	for strings.HasSuffix(javaType, "[]") {
		javaType = javaType[:len(javaType)-2]
		out = append(out, '[')
	}
	if letter := primitive(javaType); letter != 0 {
		return append(out, letter)
	}
	return appendClassDescriptor(out, javaType)
}

// appendClassDescriptor differs from appendDescriptor for a class that an
// obfuscator named "int".
func appendClassDescriptor(out []byte, javaName string) []byte {
	out = append(out, 'L')
	start := len(out)
	out = append(out, javaName...)
	for i := start; i < len(out); i++ {
		if out[i] == '.' {
			out[i] = '/'
		}
	}
	return append(out, ';')
}

// mapTypes passes each class in a proto through translate.
func mapTypes(proto string, translate func(class string) string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(proto); i++ {
		if proto[i] != 'L' {
			continue
		}
		length := strings.IndexByte(proto[i:], ';') + 1
		if length == 0 {
			break
		}
		class := proto[i : i+length]
		if translated := translate(class); translated != class {
			out.WriteString(proto[copied:i])
			out.WriteString(translated)
			copied = i + length
		}
		i += length - 1
	}
	if copied == 0 {
		return proto
	}
	out.WriteString(proto[copied:])
	return out.String()
}

// jsonString returns the string under a key in one of R8's flat JSON objects,
// whose values of interest never hold an escape.
func jsonString(object, key string) string {
	for {
		at := strings.Index(object, key)
		if at < 0 {
			return ""
		}
		before, after := object[:at], object[at+len(key):]
		object = after
		if !strings.HasSuffix(before, `"`) || !strings.HasPrefix(after, `"`) {
			continue
		}
		if value, ok := strings.CutPrefix(strings.TrimLeft(after[1:], ": "), `"`); ok {
			value, _, _ = strings.Cut(value, `"`)
			return value
		}
	}
}

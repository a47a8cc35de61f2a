package r8map

import "strings"

// IsObfuscatedName reports whether an obfuscator may have given out a member's
// name: "a", "b2", "aB0", or "zzab" as in Google's libraries.
func IsObfuscatedName(name string) bool {
	switch {
	case name == "" || name[0] <= '9':
		return false
	case len(name) == 3 && strings.ToLower(name[1:]) != name[1:] && name[0] >= 'a', len(name) == 3 && name[2] <= '9':
		return true
	}
	return len(name) <= 2 || len(name) <= 5 && strings.HasPrefix(name, "zz") || len(name) <= 4 && strings.HasPrefix(name, "za")
}

// IsObfuscatedClass reports whether a class, or the one that it is nested in,
// has a name that R8 or ProGuard gives out, such as "a" or "b2". A library that
// came obfuscated, with names such as "zzab", does not count.
func IsObfuscatedClass(descriptor string) bool {
	outer, _, _ := strings.Cut(simpleName(descriptor), "$")
	if strings.ContainsAny(outer, "*?") {
		return false
	}
	// Names get longer where an obfuscator has moved every class to one package.
	if len(outer) == 4 && strings.Count(descriptor, "/") <= 1 {
		return outer[0] >= 'a' || strings.ContainsAny(outer[1:3], decimalDigits)
	}
	return len(outer) <= 3 && isObfuscatedPart(outer)
}

// HasObfuscatedPart reports whether any obfuscator may have given out any part
// of a class's name, as in "Main$a".
func HasObfuscatedPart(descriptor string) bool {
	for part := range strings.SplitSeq(simpleName(descriptor), "$") {
		if isObfuscatedPart(part) {
			return true
		}
	}
	return false
}

// isObfuscatedPart knows that people start a class's name with a capital.
func isObfuscatedPart(part string) bool {
	return part != "R" && (IsObfuscatedName(part) || len(part) == 3 && part[0] >= 'a')
}

func simpleName(descriptor string) string {
	name := strings.TrimSuffix(strings.TrimPrefix(descriptor, "L"), ";")
	return name[strings.LastIndexByte(name, '/')+1:]
}

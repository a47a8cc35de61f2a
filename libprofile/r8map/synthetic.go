package r8map

import "strings"

// IsSynthetic reports whether a class, or its method if name is not empty, has
// the kind of name that D8 and R8 give to code they make. Such names are
// numbered afresh by each build, so a rule that holds one goes stale.
func IsSynthetic(class, name string) bool {
	if at := strings.Index(class, "$$"); at >= 0 {
		for _, mark := range []string{"$$ExternalSynthetic", "$$InternalSynthetic", "$$Lambda$", "-$$"} {
			if strings.Contains(class[max(at-1, 0):], mark) {
				return true
			}
		}
	}
	return strings.HasPrefix(name, "$r8$") || strings.HasPrefix(name, "-$$Nest$")
}

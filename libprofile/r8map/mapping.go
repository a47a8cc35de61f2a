// Package r8map reads the mapping.txt or mapping.prt of R8 and ProGuard, and
// translates between the names in an app's source ("original") and the names
// in its dex files ("residual").
//
// Every name that this package takes or returns is spelled as in a dex file or
// a rule: in modified UTF-8, and with descriptors such as "Lcom/example/Main;"
// and "(ILjava/lang/String;)V".
//
// A nil *Mapping is the identity, so callers need no special case for an app
// that was not obfuscated. A Mapping is safe for concurrent use.
package r8map

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Mapping is one parsed mapping file.
type Mapping struct {
	header     Header
	classes    []*Class
	byResidual map[string]*Class
	byOriginal map[string]*Class
	frames     []frame
	words      []string // residual names and stated protos; the first is ""
	inlined    [][]Method
	retyped    [][]retyping // of fields
}

// Header holds what the comments at the top of a mapping say. ProGuard writes
// none of it.
type Header struct {
	Compiler        string // "R8"
	CompilerVersion string // "8.13.19"
	FormatVersion   string // "2.2"
	// MapID ties the mapping to one build: R8 writes the same value into the
	// dex. [MapID] finds it there.
	MapID string
	// Integrity says whether the file still has the hash that it states.
	Integrity Integrity
}

// CompilerAtLeast reports whether the compiler's version is known and is the one
// given or later: (8, 6) or (8, 6, 14).
func (h Header) CompilerAtLeast(version ...int) bool {
	return versionAtLeast(h.CompilerVersion, version...)
}

func versionAtLeast(version string, least ...int) bool {
	var got [3]int
	n, _ := fmt.Sscanf(version, "%d.%d.%d", &got[0], &got[1], &got[2])
	return n >= 2 && slices.Compare(got[:], least) >= 0
}

// A Method names a method in full.
type Method struct {
	Class string // "Lcom/example/Main;"
	Name  string // "run"
	Proto string // "(I)V"
}

// String returns the method as a rule spells it, without flags.
func (m Method) String() string { return m.Class + "->" + m.Name + m.Proto }

// Header returns the mapping's header, which is empty for a nil mapping.
func (m *Mapping) Header() Header {
	if m == nil {
		return Header{}
	}
	return m.header
}

// Classes returns the mapping's classes in file order, removed ones included.
// The caller must not change them.
func (m *Mapping) Classes() []*Class {
	if m == nil {
		return nil
	}
	return m.classes
}

// Class returns the entry for a residual class, or nil if there is none.
func (m *Mapping) Class(residual string) *Class {
	if m == nil {
		return nil
	}
	return m.byResidual[residual]
}

// OriginalClass returns the original name of a residual type. An array is
// translated by its element; a type that the mapping lacks is returned as is.
func (m *Mapping) OriginalClass(residual string) string {
	element := strings.TrimLeft(residual, "[")
	if c := m.Class(element); c != nil {
		return residual[:len(residual)-len(element)] + c.Original
	}
	return residual
}

// ResidualClass is the reverse of [Mapping.OriginalClass]. A class that R8
// removed, or merged into another, is returned as is.
func (m *Mapping) ResidualClass(original string) string {
	if m == nil {
		return original
	}
	element := strings.TrimLeft(original, "[")
	if c := m.byOriginal[element]; c != nil {
		return original[:len(original)-len(element)] + c.Residual
	}
	return original
}

// OriginalMethod returns the name to show for a residual method: that of the
// outermost frame, never of code inlined into it. A method that the mapping
// does not list keeps its name and has its types translated.
//
// Two methods can share an original name, as a bridge and its target do.
// Package baseline gives each method of an app a name of its own.
func (m *Mapping) OriginalMethod(residual Method) Method {
	if entry := m.Class(residual.Class).Entry(residual.Name, residual.Proto); entry.Listed() {
		return entry.Original()
	}
	return m.OriginalTypes(residual)
}

// OriginalTypes translates the class, parameter and return types of a residual
// method and leaves its name alone.
func (m *Mapping) OriginalTypes(residual Method) Method {
	if m == nil {
		return residual
	}
	return Method{m.OriginalClass(residual.Class), residual.Name, mapTypes(residual.Proto, m.OriginalClass)}
}

// InlinedMethods returns, once each and in file order, the original methods
// whose code R8 copied into a caller. Such a method may survive as well.
func (m *Mapping) InlinedMethods() []Method {
	var methods []Method
	seen := make(map[Method]bool)
	for method := range m.Inlinings() {
		if !seen[method] {
			seen[method] = true
			methods = append(methods, method)
		}
	}
	return methods
}

// Inlinings is [Mapping.InlinedMethods] for a caller that does not mind repeats.
func (m *Mapping) Inlinings() iter.Seq[Method] {
	return func(yield func(Method) bool) {
		for i := 0; m != nil && i < len(m.inlined); i++ {
			for _, method := range m.inlined[i] {
				if !yield(method) {
					return
				}
			}
		}
	}
}

// MapID extracts the mapping's id from the marker that R8 leaves in a dex
// file's strings, such as `~~R8{"pg-map-id":"65aac94",...}`. It returns "" for
// any other string.
func MapID(dexString string) string {
	if !strings.HasPrefix(dexString, MarkerPrefix) {
		return ""
	}
	return jsonString(dexString, "pg-map-id")
}

// MarkerPrefix starts the string that R8 leaves in the dex files it writes.
const MarkerPrefix = "~~R8{"

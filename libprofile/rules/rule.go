// Package rules reads and writes the text form of a profile, as in
// baseline-prof.txt, boot-image-profile.txt and preloaded-classes:
//
//	Lcom/example/Main;                          a class
//	com.example.Main                            the same, as class lists spell it
//	HSPLcom/example/Main;->run(I)V              a method and its flags
//	HSLcom/example/Main;->*                     a class and all its methods
//	HLcom/example/**;->on*(**)**                wildcards
//	{com.app}Lcom/example/Main;                 annotated with the package that ran it
//	HLa/B;->f(La/C;)V+La/D;,La/E;               the inline cache of the only call site
//	HLa/B;->f(La/C;)V+]La/C;megamorphic_types   that of each call on an a.C
package rules

import (
	"strings"

	"github.com/artprof/artprof/libprofile/profile"
)

// Kind is what a rule selects.
type Kind uint8

// The kinds of rule.
const (
	ClassRule      Kind = iota // a class, or any other type
	MethodRule                 // a method, without its class
	AllMethodsRule             // "->*": a class, and each of its methods that has code
)

// Rule is one line. Its names are in modified UTF-8, to compare with a DEX
// file's, however the text spelled them.
type Rule struct {
	Line  int // from 1
	Kind  Kind
	Flags profile.Flags // never 0, except in a class rule, where it always is

	Annotation string
	Class      string // a descriptor
	Name       string
	Params     string // descriptors joined, without the parentheses
	Return     string
	Caches     []Cache
}

// Cache is the receiver types of some call sites in a method.
type Cache struct {
	// Receiver picks the sites that call a method of this class. If it is "",
	// the cache is for the method's only site.
	Receiver     string
	Types        []string
	Megamorphic  bool
	MissingTypes bool // outranks Megamorphic, which outranks Types
}

const (
	megamorphicMarker  = "megamorphic_types"
	missingTypesMarker = "missing_types"
)

// HasWildcard reports whether any name in the rule holds "*" or "?".
func (r *Rule) HasWildcard() bool {
	return isPattern(r.Class) || isPattern(r.Name) || isPattern(r.Params) || isPattern(r.Return)
}

func isPattern(s string) bool {
	return strings.IndexByte(s, '*') >= 0 || strings.IndexByte(s, '?') >= 0
}

// String returns the rule as a line, without a line ending. Names stay in
// modified UTF-8.
func (r Rule) String() string {
	b := make([]byte, 0, 256) // which stays on the stack
	if r.Annotation != "" {
		b = append(b, "{"+r.Annotation+"}"...)
	}
	b = append(append(b, r.Flags.String()...), r.Class...)
	switch r.Kind {
	case AllMethodsRule:
		b = append(b, "->*"...)
	case MethodRule:
		b = append(append(b, "->"...), r.Name...)
		b = append(append(append(b, '('), r.Params...), ')')
		b = AppendCaches(append(b, r.Return...), r.Caches)
	}
	return string(b)
}

// AppendCaches appends the "+" suffix of a method rule, if there are any caches.
func AppendCaches(b []byte, caches []Cache) []byte {
	if len(caches) > 0 {
		b = append(b, '+')
	}
	for _, c := range caches {
		if c.Receiver != "" {
			b = append(append(b, ']'), c.Receiver...)
		}
		switch {
		case c.MissingTypes:
			b = append(b, missingTypesMarker...)
		case c.Megamorphic:
			b = append(b, megamorphicMarker...)
		default:
			b = append(b, strings.Join(c.Types, ",")...)
		}
	}
	return b
}

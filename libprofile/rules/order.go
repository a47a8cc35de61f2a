package rules

import (
	"cmp"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// Subject returns what the rule is for: its text, without flags and caches.
// Rules with one subject can be joined.
func (r Rule) Subject() string {
	r.Flags, r.Caches = 0, nil
	return r.String()
}

// compareSubjects is the order in which Gradle's baseline profile plugin writes
// rules: by class name without its ";", so that a class comes before its nested
// classes, and then by method. An array goes with its element. Flags play no
// part, so a change of flags leaves a rule on its line.
//
// The plugin compares UTF-16, which modified UTF-8 sorts like.
func compareSubjects(a, b *Joined) int {
	if order := cmp.Or(strings.Compare(a.Annotation, b.Annotation), strings.Compare(bareClass(a.Class), bareClass(b.Class))); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.member, b.member), len(a.Class)-len(b.Class), strings.Compare(a.Class, b.Class))
}

func bareClass(descriptor string) string {
	return strings.TrimSuffix(dex.ElementType(descriptor), ";")
}

// Package dump reads the text that "pm dump-profiles" leaves on a device. With
// --dump-classes-and-methods that is rules, one a line. Without the flag it is the
// raw form, a listing by dex file in Java's spelling:
//
//	=== Dex files  ===
//	base.apk [checksum=e2472af2]
//	=== profile ===
//	ProfileInfo [015]
//
//	base.apk [index=0] [checksum=e2472af2] [num_type_ids=24] [num_method_ids=44]
//		hot methods:
//			int a.B.f(a.C)[{1:13,6}],
//		startup methods:
//			int a.B.f(a.C)
//		post startup methods:
//		classes:
//			a.B
package dump

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/rules"
)

// Dump is the content of a device's profile, in the names of the app's dex files.
type Dump struct {
	// Rules has one exact rule for each class and method, without inline caches,
	// sorted by class, name and signature. Line is where the text first names it.
	Rules []rules.Rule
	// Raw says that the text was written without --dump-classes-and-methods.
	Raw bool
	// Dex lists the profile's dex files. Only the raw form states them.
	Dex []Dex
}

// Dex identifies a dex file that a profile was recorded for.
type Dex struct {
	Key      string // such as "base.apk!classes2.dex"
	Checksum uint32 // 0 if the dump does not state it
}

// Error is a line that does not belong in a dump.
type Error struct {
	File  string
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause) }

// Parse reads a dump of either form. name is for errors, which are an [*Error] or
// a [*rules.SyntaxError]. Text with nothing in it is a dump of an empty profile.
func Parse(name, text string) (*Dump, error) {
	d := &Dump{Raw: IsRaw(text)}
	parse := d.parseRules
	if d.Raw {
		parse = d.parseRaw
	}
	if err := parse(name, text); err != nil {
		return nil, err
	}
	d.join()
	return d, nil
}

func (d *Dump) parseRules(name, text string) error {
	for r, err := range rules.Scan(name, text, rules.Profman) {
		if err != nil {
			return err
		}
		if r.HasWildcard() || r.Kind == rules.AllMethodsRule {
			return &Error{name, r.Line, "this rule has a wildcard, so the file is not a device's dump"}
		}
		r.Annotation, r.Caches = "", nil
		d.Rules = append(d.Rules, r)
	}
	return nil
}

// join sorts the rules, and makes one of those that name the same thing.
func (d *Dump) join() {
	slices.SortStableFunc(d.Rules, compareNames)
	joined := d.Rules[:0]
	for _, r := range d.Rules {
		if n := len(joined); n > 0 && compareNames(joined[n-1], r) == 0 {
			joined[n-1].Flags |= r.Flags
		} else {
			joined = append(joined, r)
		}
	}
	d.Rules = joined
}

func compareNames(a, b rules.Rule) int {
	return slices.Compare([]string{a.Class, a.Name, a.Params, a.Return}, []string{b.Class, b.Name, b.Params, b.Return})
}

// Text returns the rules as UTF-8, each on the line where the dump first names it,
// so that a message about a line of the result holds for the dump too.
func (d *Dump) Text() string {
	var lines []string
	for _, r := range d.Rules {
		for len(lines) < r.Line {
			lines = append(lines, "")
		}
		lines[r.Line-1] = dex.ToUTF8(r.String())
	}
	return strings.Join(append(lines, ""), "\n")
}

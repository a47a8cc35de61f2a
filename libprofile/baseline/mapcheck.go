package baseline

import (
	"errors"
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// ErrWrongMapping matches, under [errors.Is], each error for a mapping that does
// not describe the app: a [*MismatchError], a [*CoverageError] or a [*MisfitError].
var ErrWrongMapping = errors.New("the mapping does not describe the app")

// A CoverageError reports a mapping that does not say what many of an app's
// classes and obfuscated methods were called.
type CoverageError struct {
	Missing, Total int    // of the app's names that the mapping should have
	Example        string // one that is missing
	Integrity      r8map.Integrity
}

func (e *CoverageError) Error() string {
	cause := "is from another build, or incomplete"
	switch {
	case e.Integrity == r8map.Altered:
		cause = "was cut short or edited, as its hash shows"
	case e.Missing == e.Total:
		cause = "is from another app"
	}
	return fmt.Sprintf("the mapping %s: it lacks %d of %d names in the app, such as %q; use the whole mapping.txt that was written with this app",
		cause, e.Missing, e.Total, e.Example)
}

// Is reports whether target is [ErrWrongMapping].
func (*CoverageError) Is(target error) bool { return target == ErrWrongMapping }

func (e *CoverageError) count(listed bool, name func() string) {
	if e.Total++; !listed {
		if e.Missing++; e.Missing == 1 {
			e.Example = dex.ToUTF8(name())
		}
	}
}

// A sound mapping may leave out names that only look obfuscated, as those of a
// library that came that way do, so the bar is high unless its hash is wrong.
const (
	mostMissingPercent        = 40
	mostMissingPercentAltered = 1
)

// showsDamage judges a mapping that fails its own hash. R8 lists every class,
// but may leave out a few methods.
func (e *CoverageError) showsDamage(lacksClass bool) bool {
	return lacksClass || 100*e.Missing > mostMissingPercentAltered*e.Total
}

// A MisfitError reports a mapping that has the app's class names, but gives them
// the members of other classes. Each run of an obfuscator hands out the same
// short names, to different code.
type MisfitError struct {
	Classes int    // how many the mapping gives a method that they lack
	Example string // the first of those, with the name that the mapping claims
}

func (e *MisfitError) Error() string {
	return fmt.Sprintf("the mapping is from another build: its members do not fit their classes (%d of them, such as %s); use the mapping.txt that was written with this app",
		e.Classes, e.Example)
}

// Is reports whether target is [ErrWrongMapping].
func (*MisfitError) Is(target error) bool { return target == ErrWrongMapping }

// CheckNames judges a mapping by some of a build's methods, for a caller without
// its DEX files. A class alone has an empty Name. The mapping may be nil.
func CheckNames(residual []r8map.Method, mapping *r8map.Mapping) error {
	e := &CoverageError{Integrity: mapping.Header().Integrity}
	for _, m := range residual {
		if mapping == nil || !r8map.IsObfuscatedClass(m.Class) || isDesugaredLibrary(m.Class) {
			continue
		}
		// By name alone, as an old mapping does not show where R8 changed a proto.
		class := mapping.Class(m.Class)
		e.count(class != nil && (len(m.Name) != 1 || listsName(class, m.Name)), m.String)
	}
	if e.Missing >= 2 && 10*e.Missing > e.Total || 100*e.Missing > mostMissingPercent*e.Total {
		return e
	}
	return nil
}

func listsName(class *r8map.Class, name string) bool {
	for member := range class.Entries() {
		if member.Name() == name {
			return true
		}
	}
	return false
}

// isDesugaredLibrary recognises the classes that a run of their own obfuscates.
func isDesugaredLibrary(class string) bool {
	return strings.HasPrefix(class, "Lj$/") || strings.HasPrefix(class, "Ljava/")
}

// checkCoverage judges by content a mapping that its hash and id do not vouch for.
func (x *Index) checkCoverage() error {
	if Vouches(x.files, x.mapping) {
		return nil
	}
	e := &CoverageError{Integrity: x.mapping.Header().Integrity}
	altered, lacksClass := e.Integrity == r8map.Altered, false
	for _, c := range x.classes {
		obfuscated, listed := r8map.IsObfuscatedClass(c.residual), c.entry != nil
		if isDesugaredLibrary(c.residual) || !obfuscated && (listed || !altered) {
			continue
		}
		lacksClass = lacksClass || !listed
		e.count(listed, func() string { return c.residual })
		for i := range c.methods {
			if m := &c.methods[i]; len(m.residualName()) == 1 {
				e.count(m.entry.Listed(), func() string { return m.residual().String() })
			}
		}
	}
	if altered && e.showsDamage(lacksClass) {
		return e
	}
	if !sharesID(x.files, x.mapping) {
		if err := x.checkMembers(); err != nil {
			return err
		}
	}
	if 100*e.Missing > mostMissingPercent*e.Total && x.looksObfuscated() {
		return e
	}
	return nil
}

// checkMembers wants two signs, as a sound mapping may show either: R8 leaves
// out some methods that kept a short name, and a tool that ran after the
// obfuscator may have moved or removed a listed one.
func (x *Index) checkMembers() error {
	short, unlisted, undeclared := 0, 0, 0
	e := new(MisfitError)
	for _, c := range x.classes {
		entry := c.entry
		if entry == nil || isDesugaredLibrary(c.residual) {
			continue
		}
		bound := 0
		for i := range c.methods {
			m := &c.methods[i]
			if m.entry.Listed() {
				bound++
			}
			if len(m.residualName()) <= 2 {
				if short++; !m.entry.Listed() {
					unlisted++
				}
			}
		}
		if bound == entry.NumEntries() {
			continue
		}
		declared := make(map[string]bool, len(c.methods))
		for i := range c.methods {
			declared[c.methods[i].residualName()] = true
		}
		before := undeclared
		for member := range entry.Entries() {
			if !declared[member.Name()] {
				undeclared++
			}
		}
		if undeclared > before {
			if e.Classes++; e.Classes == 1 {
				e.Example = fmt.Sprintf("%q, which it takes for %q", dex.ToUTF8(dex.DotName(c.residual)), dex.ToUTF8(dex.DotName(entry.Original)))
			}
		}
	}
	if signs := min(unlisted, undeclared); signs >= 2 && 1000*signs >= short {
		return e
	}
	return nil
}

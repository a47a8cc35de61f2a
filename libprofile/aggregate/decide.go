package aggregate

import (
	"slices"

	"github.com/artprof/artprof/libprofile/profile"
)

// Decision is whether a merge has added enough to compile the app again.
type Decision uint8

// The decisions. Only after Compile is the merged profile worth keeping.
const (
	Compile Decision = iota
	SmallChange
	Empty // no hot method and no class, so nothing to compile
)

// However small a profile is, it must gain this many hot methods or classes.
const (
	minNewMethods = 100
	minNewClasses = 50
)

// Thresholds is how much a profile must grow, in percent, to be compiled again.
type Thresholds struct{ Methods, Classes int }

// DefaultThresholds returns ART's own.
func DefaultThresholds() Thresholds { return Thresholds{Methods: 2, Classes: 2} }

// Decide compares a reference profile before and after a merge, as ART's
// background compilation does. Only hot methods and classes count.
func (t Thresholds) Decide(before, after *profile.Profile) Decision {
	was, is := before.Counts(), after.Counts()
	switch {
	case is.Hot == 0 && is.Classes == 0:
		return Empty
	case is.Hot-was.Hot >= max(minNewMethods, was.Hot*t.Methods/100),
		is.Classes-was.Classes >= max(minNewClasses, was.Classes*t.Classes/100):
		return Compile
	}
	return SmallChange
}

// DecideOnAnyChange is [Thresholds.Decide] for a caller to whom one new class,
// flag or cached type is enough. after must have grown from a clone of before.
func DecideOnAnyChange(before, after *profile.Profile) Decision {
	changed := slices.ContainsFunc(after.Entries(), func(e *profile.Entry) bool {
		if old := before.Find(e.Key); old != nil {
			return !e.SameData(old)
		}
		return e.HasData()
	})
	if changed {
		return Compile
	}
	return Thresholds{}.Decide(before, after)
}

package aggregate

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/artprof/artprof/libprofile/profile"
)

// Share is a percentage, from 0 to 100. A pointer to one is a flag's value.
type Share float64

// Of returns the least whole number that is at least this share of n.
func (s Share) Of(n int) int {
	const roundingError = 1e-9 // 7% of 100 must not come to 8
	return int(math.Ceil(float64(s)*float64(n)/100 - roundingError))
}

func (s Share) String() string { return strconv.FormatFloat(float64(s), 'f', -1, 64) }

// Set reads "50" or "50%".
func (s *Share) Set(text string) error {
	value, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || !(value >= 0 && value <= 100) {
		return errors.New("want a percentage from 0 to 100")
	}
	*s = Share(value)
	return nil
}

// Type names the value in a command's help.
func (s *Share) Type() string { return "PCT" }

// Rare counts what was dropped because too few inputs saw it.
type Rare struct {
	Methods int `json:"methods"`
	Classes int `json:"classes"`
	// Flags is the number of methods that stayed, and lost a flag.
	Flags int `json:"flags"`
}

// steadyFlags returns those of a method's flags that at least need inputs gave
// it. If none was given that often, it returns the most frequent, since a method
// cannot stay without a flag.
func steadyFlags(flags profile.Flags, need int, uses func(flag profile.Flags) int) (kept profile.Flags) {
	most := 0
	for flag := range flags.Each {
		most = max(most, uses(flag))
	}
	for flag := range flags.Each {
		if uses(flag) >= min(need, most) {
			kept |= flag
		}
	}
	return kept
}

// sightings counts the inputs that saw each class and method of one DEX file.
type sightings struct {
	methods, classes, classDefs counts
	flags                       map[profile.Flags]counts
	extraClasses                map[string]int
}

func newSightings() *sightings {
	return &sightings{flags: map[profile.Flags]counts{}, extraClasses: map[string]int{}}
}

// counts holds a number for each index.
type counts []uint32

func (c counts) grown(size int) counts { return append(c, make(counts, max(size-len(c), 0))...) }

func (c counts) plus(other counts) counts {
	c = c.grown(len(other))
	for i, n := range other {
		c[i] += n
	}
	return c
}

func counted[I ~uint16](c counts, seen profile.Set[I]) counts {
	c = c.grown(seen.End())
	for i := range seen.All() {
		c[i]++
	}
	return c
}

func (s *sightings) add(p *profile.Profile, e *profile.Entry) {
	used := e.UsedFlags()
	s.methods = counted(s.methods, e.Methods(used))
	s.classes, s.classDefs = counted(s.classes, e.Classes), counted(s.classDefs, e.ClassDefs)
	for flag := range used.Each {
		s.flags[flag] = counted(s.flags[flag], *e.With(flag))
	}
	for i := range e.ExtraClasses.All() {
		s.extraClasses[p.Descriptors()[i]]++
	}
}

func (s *sightings) join(other *sightings) {
	s.methods, s.classes, s.classDefs = s.methods.plus(other.methods), s.classes.plus(other.classes), s.classDefs.plus(other.classDefs)
	for flag, c := range other.flags {
		s.flags[flag] = s.flags[flag].plus(c)
	}
	for descriptor, n := range other.extraClasses {
		s.extraClasses[descriptor] += n
	}
}

// flagsOf returns the flags that any input gave a method, and those that stay.
func (s *sightings) flagsOf(method, need int) (all, kept profile.Flags) {
	for flag, c := range s.flags {
		if method < len(c) && c[method] > 0 {
			all |= flag
		}
	}
	if int(s.methods[method]) < need {
		return all, 0
	}
	return all, steadyFlags(all, need, func(flag profile.Flags) int { return int(s.flags[flag][method]) })
}

// dropRare removes from e, which was counted, what fewer than need inputs saw.
// A method that stays hot keeps every receiver type: a cache without its rare
// ones would claim that they never occur.
func (s *sightings) dropRare(p *profile.Profile, e *profile.Entry, need int) {
	for m := range e.Methods(profile.AllFlags).All() {
		all, kept := s.flagsOf(int(m), need)
		for flag := range (all &^ kept).Each {
			e.With(flag).Remove(m)
		}
	}
	var caches []profile.Cache
	for _, c := range e.Caches() {
		if e.With(profile.Hot).Has(c.Method) {
			caches = append(caches, c)
		}
	}
	e.ClearCaches()
	e.AddCaches(caches...)
	e.Classes = frequent(e.Classes, need, func(i int) int { return int(s.classes[i]) })
	e.ClassDefs = frequent(e.ClassDefs, need, func(i int) int { return int(s.classDefs[i]) })
	e.ExtraClasses = frequent(e.ExtraClasses, need, func(i int) int { return s.extraClasses[p.Descriptors()[i]] })
}

func frequent[I ~uint16](all profile.Set[I], need int, uses func(int) int) (kept profile.Set[I]) {
	for i := range all.All() {
		if uses(int(i)) >= need {
			kept.Add(i)
		}
	}
	return kept
}

// countRare adds to rare what dropRare removes.
func (s *sightings) countRare(need int, rare *Rare) {
	for method := range s.methods {
		switch all, kept := s.flagsOf(method, need); kept {
		case all:
		case 0:
			rare.Methods++
		default:
			rare.Flags++
		}
	}
	class := func(uses int) {
		if uses > 0 && uses < need {
			rare.Classes++
		}
	}
	for _, c := range []counts{s.classes, s.classDefs} {
		for _, uses := range c {
			class(int(uses))
		}
	}
	for _, uses := range s.extraClasses {
		class(uses)
	}
}

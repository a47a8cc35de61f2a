package aggregate

import (
	"math/bits"

	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// A RuleSet is the union of rule files, and knows how many of them hold each
// rule. The zero value is empty.
type RuleSet struct {
	rules.Set
	seen  map[*rules.Joined]ruleSightings
	files int
}

type ruleSightings struct {
	files     int    // how many hold the rule
	flagFiles [3]int // how many give it H, S and P
	lastFile  int
	lastFlags profile.Flags // those from lastFile
}

func (s *ruleSightings) filesWith(flag profile.Flags) *int {
	return &s.flagFiles[bits.TrailingZeros16(uint16(flag))]
}

// Add joins the rules of a file to the set, and keeps no reference to them.
func (s *RuleSet) Add(file *rules.File) {
	if s.seen == nil {
		s.seen = map[*rules.Joined]ruleSightings{}
	}
	s.files++
	for _, r := range file.Rules {
		joined := s.Set.Add(r)
		seen := s.seen[joined]
		if seen.lastFile != s.files {
			seen.files, seen.lastFile, seen.lastFlags = seen.files+1, s.files, 0
		}
		for flag := range (r.Flags &^ seen.lastFlags).Each {
			*seen.filesWith(flag)++
		}
		seen.lastFlags |= r.Flags
		s.seen[joined] = seen
	}
}

// Files returns the number of files that were added.
func (s *RuleSet) Files() int { return s.files }

// DropRare removes the rules and flags that fewer than minShare of the files hold.
func (s *RuleSet) DropRare(minShare Share) (rare Rare) {
	need := minShare.Of(s.files)
	for subject, r := range s.All() {
		seen := s.seen[r]
		if seen.files < need {
			if s.Delete(subject); r.Flags == 0 {
				rare.Classes++
			} else {
				rare.Methods++
			}
			continue
		}
		kept := steadyFlags(r.Flags, need, func(flag profile.Flags) int { return *seen.filesWith(flag) })
		if kept != r.Flags {
			rare.Flags++
		}
		if (r.Flags&^kept)&profile.Hot != 0 {
			r.DropCaches()
		}
		r.Flags = kept
	}
	return rare
}

package aggregate

import "slices"

// Sample counts names, and keeps the few that sort first.
type Sample struct {
	Count int      `json:"count"`
	First []string `json:"first"`
}

const sampleSize = 100

func newSample() Sample { return Sample{First: []string{}} }

func (s *Sample) add(name string) {
	s.Count++
	at, _ := slices.BinarySearch(s.First, name)
	s.First = slices.Insert(s.First, at, name)
	s.First = s.First[:min(len(s.First), sampleSize)]
}

// join adds other's names, each with a suffix.
func (s *Sample) join(other Sample, suffix string) {
	for _, name := range other.First {
		s.add(name + suffix)
	}
	s.Count += other.Count - len(other.First)
}

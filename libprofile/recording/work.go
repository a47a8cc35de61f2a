package recording

import "time"

// Tier is the kind of code that did some work.
type Tier uint8

// The tiers.
const (
	UnknownTier Tier = iota // the source does not say
	Interpreter
	JIT
	AOT

	// NumTiers is the length of an array indexed by Tier.
	NumTiers
)

func (t Tier) String() string { return [...]string{"unknown", "interpreter", "jit", "aot"}[t] }

// Work is how much some code ran. A source fills in what it can measure.
type Work struct {
	Calls     uint64
	BackEdges uint64
	Time      time.Duration
	Events    uint64 // samples, or the processor events that they stand for
}

// Add adds v to w.
func (w *Work) Add(v Work) {
	w.Calls += v.Calls
	w.BackEdges += v.BackEdges
	w.Time += v.Time
	w.Events += v.Events
}

// ByTier is work by the tier that did it.
type ByTier [NumTiers]Work

// Add adds v to b, tier by tier.
func (b *ByTier) Add(v *ByTier) {
	for tier := range b {
		b[tier].Add(v[tier])
	}
}

// Total adds up the tiers.
func (b *ByTier) Total() Work {
	var sum Work
	for _, w := range b {
		sum.Add(w)
	}
	return sum
}

// Measure is a way to weigh work.
type Measure string

// The measures.
const (
	// Methods weighs every method the same, for a source that only lists them.
	Methods   Measure = "methods"
	Calls     Measure = "calls"
	BackEdges Measure = "back_edges"
	Time      Measure = "time"
	Events    Measure = "events"
	// CallsAndBackEdges is what ART's hotness counters count.
	CallsAndBackEdges Measure = "calls_and_back_edges"
)

// String returns the measure as a plural or mass noun, to follow "of the".
func (m Measure) String() string {
	switch m {
	case BackEdges:
		return "back edges"
	case Time:
		return "traced time"
	case Events:
		return "sampled events"
	case CallsAndBackEdges:
		return "calls and back edges"
	}
	return string(m)
}

// Of weighs w. Under [Methods], all work weighs nothing.
func (m Measure) Of(w Work) float64 {
	switch m {
	case Calls:
		return float64(w.Calls)
	case BackEdges:
		return float64(w.BackEdges)
	case Time:
		return float64(w.Time)
	case Events:
		return float64(w.Events)
	case CallsAndBackEdges:
		return float64(w.Calls + w.BackEdges)
	}
	return 0
}

// Percent returns part as a percentage of whole, or 0 if the whole is nothing.
func Percent(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return 100 * part / whole
}

// share returns one of n equal parts of w, rounded up so that some work stays some.
func (w Work) share(n int) Work {
	if n == 1 {
		return w
	}
	part := func(v uint64) uint64 { return (v + uint64(n) - 1) / uint64(n) }
	return Work{part(w.Calls), part(w.BackEdges), time.Duration(part(uint64(w.Time))), part(w.Events)}
}

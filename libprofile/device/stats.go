package device

import "slices"

// Confidence is the chance that all the intervals of one measurement hold
// their true differences.
const Confidence = 0.95

// Difference is how much longer one setup takes to start than another, in
// milliseconds. It is negative for a setup that is faster.
type Difference struct {
	Estimate float64 `json:"ms"`
	Low      float64 `json:"low_ms"`
	High     float64 `json:"high_ms"`
	// Clear is whether the interval leaves out zero.
	Clear bool `json:"clear"`
}

// difference compares the times of two setups round by round, so that a device
// which warms up over the rounds moves neither side. It gives the
// Hodges-Lehmann estimate and the exact interval of Wilcoxon's signed-rank
// test, which assume no bell curve and which a stray slow launch hardly moves.
// The risk of error is shared out among all the comparisons that are made.
//
// There must be at least [fewestRounds] times on each side.
func difference(base, other []int, comparisons int) Difference {
	var means []float64
	for i := range base {
		for j := i; j < len(base); j++ {
			means = append(means, float64(other[i]-base[i]+other[j]-base[j])/2)
		}
	}
	slices.Sort(means)
	rank := boundRank(len(base), comparisons)
	low, high := means[rank-1], means[len(means)-rank]
	return Difference{median(means), low, high, low > 0 || high < 0}
}

// boundRank returns the rank, from either end, of the pairwise means that bound
// the interval, or 0 if there are too few rounds for one.
func boundRank(rounds, comparisons int) int {
	// chance[s] is how often the ranks of the positive differences add up to s
	// when the setups are equal.
	chance := make([]float64, rounds*(rounds+1)/2+1)
	chance[0] = 1
	for rank := 1; rank <= rounds; rank++ {
		for s := len(chance) - 1; s >= 0; s-- {
			if chance[s] /= 2; s >= rank {
				chance[s] += chance[s-rank] / 2
			}
		}
	}
	tail := (1 - Confidence) / 2 / float64(comparisons)
	return slices.IndexFunc(chance, func(p float64) bool {
		tail -= p
		return tail < 0
	})
}

// fewestRounds returns how many rounds it takes for an interval to exist.
func fewestRounds(comparisons int) int {
	rounds := 1
	for boundRank(rounds, comparisons) == 0 {
		rounds++
	}
	return rounds
}

func median[N int | float64](values []N) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / 2
}

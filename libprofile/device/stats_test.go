package device

import (
	"math/rand/v2"
	"testing"
)

// The ranks are one more than the critical values in tables of Wilcoxon's
// signed-rank test, two-sided: at 5% for one comparison, and at 1% for five.
func TestBoundRankMatchesTheTables(t *testing.T) {
	for _, c := range []struct{ rounds, comparisons, critical int }{
		{5, 1, -1}, {6, 1, 0}, {10, 1, 8}, {12, 1, 13}, {20, 1, 52}, {30, 1, 137}, {7, 5, -1}, {12, 5, 7}, {20, 5, 37},
	} {
		if got := boundRank(c.rounds, c.comparisons); got != c.critical+1 {
			t.Errorf("%+v: got rank %d", c, got)
		}
	}
}

func TestDifferenceWorkedByHand(t *testing.T) {
	// With six rounds the interval spans all differences: -30 -22 -20 -18 -10 -4.
	got := difference([]int{500, 510, 520, 530, 540, 550}, []int{470, 488, 500, 512, 530, 546}, 1)
	if want := (Difference{-18, -30, -4, true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	same := []int{500, 500, 500, 500, 500, 500}
	if got := difference(same, same, 1); got != (Difference{}) {
		t.Errorf("equal times give %+v", got)
	}
}

func TestIntervalsOnKnownDistributions(t *testing.T) {
	type noise func(r *rand.Rand, round int) float64
	for name, noise := range map[string]noise{
		"normal":    func(r *rand.Rand, _ int) float64 { return 20 * r.NormFloat64() },
		"long tail": func(r *rand.Rand, _ int) float64 { return 20 * r.ExpFloat64() },
		"warming":   func(r *rand.Rand, round int) float64 { return 20*r.NormFloat64() + 30*float64(round) },
		"hiccups":   func(r *rand.Rand, _ int) float64 { return 10*r.NormFloat64() + 900*float64(r.IntN(50)/49) },
	} {
		for _, shift := range []float64{0, -60} {
			const trials = 2000
			r := rand.New(rand.NewPCG(1, 2))
			var covered, clear int
			for range trials {
				var base, other []int
				for round := range DefaultRounds {
					base, other = append(base, int(800+noise(r, round))), append(other, int(800+shift+noise(r, round)))
				}
				d := difference(base, other, 1)
				if d.Low <= shift && shift <= d.High {
					covered++
				}
				if d.Clear {
					clear++
				}
			}
			t.Logf("%s, %v ms: %d of %d intervals hold it, %d are clear", name, shift, covered, trials, clear)
			if covered < trials*95/100 || covered > trials*98/100 {
				t.Errorf("%s: %d of %d intervals hold the true %v ms", name, covered, trials, shift)
			}
			if shift == 0 && clear > trials*5/100 || shift != 0 && clear < trials*90/100 {
				t.Errorf("%s: %v ms is clear in %d of %d trials", name, shift, clear, trials)
			}
		}
	}
}

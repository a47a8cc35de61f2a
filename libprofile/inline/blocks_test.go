package inline_test

import (
	"slices"
	"testing"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/inline"
)

func TestCertainBlocks(t *testing.T) {
	ends := func(op dex.Opcode, next ...int) inline.Block {
		return inline.Block{Code: []dex.Instruction{{Opcode: op}}, Next: next}
	}
	// 0 throws at 1, or goes on to a choice of 3 and 4; 4 may run 5; all return at 6.
	blocks := inline.Blocks{
		ends(dex.OpIfEqz, 1, 2), ends(dex.OpThrow), ends(dex.OpIfEqz, 3, 4),
		ends(dex.OpGoto, 6), ends(dex.OpIfEqz, 5, 6), ends(dex.OpGoto, 6), ends(dex.OpReturnVoid),
	}
	for _, c := range []struct {
		block    int
		evidence inline.Evidence
		want     []int
	}{
		{0, inline.Unknown, []int{0, 2, 6}},
		{3, inline.NeverFinished, []int{0, 2, 4, 6}},
		{5, inline.Entered, []int{0, 2, 4, 5, 6}},
		{2, inline.NeverFinished, []int{0}},
	} {
		evidence := make([]inline.Evidence, len(blocks))
		evidence[c.block] = c.evidence
		var got []int
		for b, certain := range blocks.Certain(evidence) {
			if certain {
				got = append(got, b)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("with evidence %d on block %d: got %v, want %v", c.evidence, c.block, got, c.want)
		}
	}
}

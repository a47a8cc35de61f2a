package fuzz

import (
	"bytes"
	"testing"

	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/analysis/diff"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
)

// FuzzDiff checks that two files are called identical exactly if they are, that
// any other two are told how they differ, and that swapping them swaps what was
// added and removed.
func FuzzDiff(f *testing.F) {
	for _, v := range []codec.Version{codec.V001, codec.V005, codec.V015} {
		a, _ := codec.Encode(testprofile.New(1, v), v)
		b, _ := codec.Encode(testprofile.New(2, v), v)
		dmA, _ := app.EncodeDM(a, nil)
		dmB, _ := app.EncodeDM(b, nil)
		f.Add(a, b)
		f.Add(dmA, dmB)
	}
	f.Add([]byte("La/B$1;\r\nHSLa/B;->f()V+La/C;\n"), []byte("# x\n{p}La/B$2;\nPLa/**->f()V"))
	f.Fuzz(func(t *testing.T, a, b []byte) {
		x, errA := input.FromBytes("a", a)
		y, errB := input.FromBytes("b", b)
		if errA != nil || errB != nil {
			return
		}
		forth, err := diff.Compare(diff.Input{File: x}, diff.Input{File: y})
		if err != nil {
			return
		}
		same := bytes.Equal(a, b)
		if said := len(forth.Changes) + len(forth.Differences); same != (forth.Verdict == diff.Identical) || same != (said == 0) {
			t.Fatalf("equal bytes: %v; result: %+v", same, forth)
		}
		back, err := diff.Compare(diff.Input{File: y}, diff.Input{File: x})
		if err != nil {
			t.Fatal(err)
		}
		if p, q := forth.Totals, back.Totals; p.MethodsAdded != q.MethodsRemoved || p.ClassesAdded != q.ClassesRemoved || p.Flags != q.Flags {
			t.Fatalf("%+v one way, and %+v the other", p, q)
		}
	})
}

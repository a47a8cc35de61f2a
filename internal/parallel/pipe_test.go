package parallel_test

import (
	"io"
	"testing"

	"github.com/artprof/artprof/internal/parallel"
)

func TestPipeKeepsTheOrderAndTheError(t *testing.T) {
	for _, n := range []int{0, 1, 1024, 100_001} {
		next := 0
		err := parallel.Pipe(func(emit func(int)) error {
			for i := range n {
				emit(i)
			}
			return io.EOF
		}, func(i int) {
			if i == next {
				next++
			}
		})
		if next != n || err != io.EOF {
			t.Errorf("%d of %d items came in order, and the error is %v", next, n, err)
		}
	}
}

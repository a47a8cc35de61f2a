// Package parallel spreads independent work over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do(0) to do(n-1), starting them in that order on as many
// goroutines as there are cores, and waits for them all.
func Each(n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			do(int(i))
		}
	}
	var helpers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

// Runs cuts 0 to n into one contiguous run for each core, each at least least
// long, and returns what do makes of them, in order.
func Runs[T any](n, least int, do func(start, end int) T) []T {
	results := make([]T, max(min(n/least, runtime.GOMAXPROCS(0)), 1))
	Each(len(results), func(i int) { results[i] = do(i*n/len(results), (i+1)*n/len(results)) })
	return results
}

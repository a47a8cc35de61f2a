// Package aggregate merges profiles and rule files. [MergeFiles] takes files of
// any formats; [Merge] and [Thresholds] merge and judge as a device does.
package aggregate

import (
	"errors"
	"sync/atomic"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
)

// Loader fills into with input number i, using reader's buffers if it likes. To
// pass over an input, it calls into.Reset. It is called from several goroutines,
// each with a reader and a profile of its own.
type Loader func(i int, reader *app.ProfileReader, into *profile.Profile) error

// MergeError is an input that cannot join those before it.
type MergeError struct {
	Input int
	Err   error
}

func (e *MergeError) Error() string { return e.Err.Error() }

func (e *MergeError) Unwrap() error { return e.Err }

// Merge merges inputs 0 to n-1 on all cores, in memory that does not grow with n.
// The result and the error are those of merging them one by one, in order,
// whatever the number of cores.
//
// The error is the loader's, or a [*MergeError]. The profile that comes with it
// holds only inputs before the one that failed.
func Merge(n int, load Loader) (*profile.Profile, error) {
	var failed atomic.Int64 // an input that is known to fail, or n
	failed.Store(int64(n))
	runs := parallel.Runs(n, 4, func(start, end int) *run {
		r := &run{firstUse: map[profile.Key]int{}}
		var reader app.ProfileReader
		var scratch profile.Profile
		for i := start; i < end && int64(i) < failed.Load(); i++ {
			if r.err = load(i, &reader, &scratch); r.err == nil {
				r.add(i, &scratch)
			}
			if r.err != nil {
				failed.Store(int64(i))
				break
			}
		}
		return r
	})
	total := runs[0]
	for _, r := range runs[1:] {
		if total.err != nil {
			break
		}
		if err := total.merged.Merge(&r.merged); err != nil {
			r.err = &MergeError{r.blame(err), err}
		}
		total.err = r.err
	}
	return &total.merged, total.err
}

// run is the merge of some neighbouring inputs.
type run struct {
	merged   profile.Profile
	firstUse map[profile.Key]int
	last     int
	err      error
}

func (r *run) add(i int, p *profile.Profile) {
	known := len(r.merged.Entries())
	if err := r.merged.Merge(p); err != nil {
		r.err = &MergeError{i, err}
		return
	}
	for _, e := range r.merged.Entries()[known:] {
		r.firstUse[e.Key] = i
	}
	r.last = i
}

// blame returns the input that brought a conflicting key into the run. An
// overflow has no single cause, and is put down to the last.
func (r *run) blame(err error) int {
	if conflict, ok := errors.AsType[*profile.ConflictError](err); ok {
		return r.firstUse[conflict.Got.Key]
	}
	return r.last
}

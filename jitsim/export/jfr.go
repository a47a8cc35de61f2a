package export

import (
	"io"
	"sort"
	"strings"
	"time"

	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
)

// HotSpot's levels for code with profiling and for fully optimized code.
const (
	profilingLevel = 3
	optimizedLevel = 4
)

// JFR writes a Java Flight Recorder file with the code cache's configuration and
// statistics, the compilations and the deoptimizations. The runs follow one
// another, starting at the epoch.
func JFR(w io.Writer, runs []Run) error {
	r := recording{jfrChunk: newJFRChunk(jfrTypes())}
	for _, run := range runs {
		r.add(&run)
		r.origin += run.Runtime.Now()
	}
	_, err := w.Write(r.finish(r.origin))
	return err
}

type recording struct {
	*jfrChunk
	origin       time.Duration // when the present run began
	compilations int
}

func (r *recording) thread(name string, id int) int64 {
	return r.constant(threadType, name, id, name, id)
}

func (r *recording) method(run *Run, id instrumentation.MethodID) int64 {
	m := run.method(id)
	class := r.constant(classType, strings.TrimSuffix(strings.TrimPrefix(m.Class, "L"), ";"))
	return r.constant(methodType, class, m.Name, m.Proto)
}

func (r *recording) add(run *Run) {
	c := run.Runtime.Config().Cache.Configuration()
	r.event(configurationEvent, r.origin, c.InitialSize, c.ReservedSize, c.NonNMethodSize, c.ProfiledSize,
		c.NonProfiledSize, c.ExpansionSize, c.MinBlockLength, c.StartAddress, c.ReservedTopAddress)

	log := run.log()
	compilerThread := r.thread("Jit thread pool", 2)
	installed := map[instrumentation.MethodID][]int{} // indexes into the log
	failures := map[string]int{}                      // by heap
	for i, c := range log.Compilations {
		compiler, level := "optimizing", optimizedLevel
		if c.Tier <= jit.Baseline {
			compiler, level = c.Tier.String(), profilingLevel
		}
		const inlinedBytes = 0
		r.event(compilationEvent, r.origin+c.Start, c.End-c.Start, compilerThread, r.compilations+i+1, compiler,
			r.method(run, c.Method), level, c.Succeeded, c.Tier == jit.OSR, c.CodeBytes, inlinedBytes)
		if c.Succeeded && c.Tier != jit.OSR {
			installed[c.Method] = append(installed[c.Method], i)
		}
		for _, h := range c.Cache.Heaps {
			if h.FullCount > failures[h.Name] {
				failures[h.Name] = h.FullCount
				r.event(cacheFullEvent, append([]any{r.origin + c.End, compilerThread, h.Name, h.Start, h.Start + uint64(h.Committed)}, heapState(h)...)...)
			}
		}
	}
	for _, d := range log.Deoptimizations {
		// The code that failed is the last to be finished by then.
		candidates := installed[d.Method]
		n := sort.Search(len(candidates), func(i int) bool { return log.Compilations[candidates[i]].End > d.Time })
		reason := d.Cause.String()
		if d.Cause == jit.NewReceiver {
			reason += " " + run.class(d.Receiver)
		}
		r.event(deoptimizationEvent, r.origin+d.Time, r.thread("main", 1), r.compilations+candidates[max(0, n-1)]+1, "optimizing",
			r.method(run, d.Method), int(d.DexPC), reason)
	}
	r.compilations += len(log.Compilations)

	last := map[string]codecache.Heap{}
	for i, s := range log.Samples {
		for _, h := range s.Cache.Heaps {
			if h != last[h.Name] || i == len(log.Samples)-1 {
				last[h.Name] = h
				r.event(statisticsEvent, append([]any{r.origin + s.Time, h.Name, h.Start}, heapState(h)...)...)
			}
		}
	}
}

// heapState returns the fields with which both kinds of heap event end.
func heapState(h codecache.Heap) []any {
	const adaptors = 0
	return []any{h.Start + uint64(h.Reserved), h.Entries, h.Entries, adaptors, h.Reserved - h.Used, h.FullCount}
}

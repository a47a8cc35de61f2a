package export

import (
	"io"

	"github.com/google/pprof/profile"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Pprof writes a flat profile with one sample for each method and tier, labelled
// "tier". It has the kinds of value that all the runs measured.
func Pprof(w io.Writer, runs []Run) error {
	calls, backEdges, time := true, true, true
	for _, r := range runs {
		calls, backEdges, time = calls && r.HasCalls, backEdges && r.HasBackEdges, time && r.HasTime
	}
	mapping := &profile.Mapping{ID: 1, HasFunctions: true}
	p := &profile.Profile{Mapping: []*profile.Mapping{mapping}}
	var values []func(jit.Work) int64
	measure := func(measured bool, name, unit string, value func(jit.Work) int64) {
		if measured {
			p.SampleType = append(p.SampleType, &profile.ValueType{Type: name, Unit: unit})
			values = append(values, value)
		}
	}
	// pprof shows the last one by default.
	measure(backEdges, "back_edges", "count", func(w jit.Work) int64 { return int64(w.BackEdges) })
	measure(calls, "calls", "count", func(w jit.Work) int64 { return int64(w.Calls) })
	measure(time, "traced_time", "nanoseconds", func(w jit.Work) int64 { return int64(w.Time) })

	locations := map[r8map.Method]*profile.Location{}
	locate := func(m r8map.Method) *profile.Location {
		if locations[m] == nil {
			id := uint64(len(locations) + 1)
			f := &profile.Function{ID: id, Name: shortName(m), SystemName: m.String()}
			locations[m] = &profile.Location{ID: id, Mapping: mapping, Line: []profile.Line{{Function: f}}}
			p.Function, p.Location = append(p.Function, f), append(p.Location, locations[m])
		}
		return locations[m]
	}
	for _, r := range runs {
		p.DurationNanos += int64(r.Runtime.Now())
		for i := range r.Runtime.Program().Methods {
			id := instrumentation.MethodID(i)
			for tier, work := range r.Runtime.Usage(id) {
				if work == (jit.Work{}) {
					continue
				}
				s := &profile.Sample{
					Location: []*profile.Location{locate(r.method(id))},
					Label:    map[string][]string{"tier": {jit.Tier(tier).String()}},
				}
				for _, value := range values {
					s.Value = append(s.Value, value(work))
				}
				p.Sample = append(p.Sample, s)
			}
		}
	}
	return p.Write(w)
}

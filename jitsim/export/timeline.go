package export

import (
	"encoding/json"
	"io"
	"path/filepath"
	"time"

	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/jit"
)

// The tracks of a run, as thread ids.
const (
	phaseTrack = iota + 1
	compilerTrack
	saverTrack
)

type args = map[string]any

// timelineEvent is an event in Chrome's JSON trace format.
type timelineEvent struct {
	Name     string  `json:"name"`
	Phase    string  `json:"ph"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`
	Time     float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Category string  `json:"cat,omitempty"`
	Args     args    `json:"args,omitempty"`
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// Timeline writes the runs in the JSON trace format that Perfetto opens, each as
// a process. Counters show the share of each tier and the size of the code cache;
// slices show start-up, compilations, deoptimizations and saves.
func Timeline(w io.Writer, runs []Run) error {
	var events []timelineEvent
	for i, r := range runs {
		t := timeline{process: i + 1, events: events}
		t.add(&r)
		events = t.events
	}
	return json.NewEncoder(w).Encode(map[string]any{"traceEvents": events})
}

type timeline struct {
	process int
	events  []timelineEvent
}

func (t *timeline) name(kind string, track int, name string) {
	t.events = append(t.events, timelineEvent{Name: kind, Phase: "M", Process: t.process, Thread: t.thread(track), Args: args{"name": name}})
}

// thread keeps the tracks of different runs apart: Perfetto wants unique ids.
func (t *timeline) thread(track int) int { return t.process*10 + track + 1000 }

func (t *timeline) slice(track int, category, name string, start, end time.Duration, a args) {
	t.events = append(t.events, timelineEvent{name, "X", t.process, t.thread(track), microseconds(start), microseconds(end - start), category, a})
}

func (t *timeline) instant(track int, category, name string, at time.Duration, a args) {
	t.events = append(t.events, timelineEvent{name, "i", t.process, t.thread(track), microseconds(at), 0, category, a})
}

func (t *timeline) counter(name string, at time.Duration, values args) {
	t.events = append(t.events, timelineEvent{Name: name, Phase: "C", Process: t.process, Time: microseconds(at), Args: values})
}

func (t *timeline) cache(at time.Duration, stats codecache.Stats) {
	total := stats.Total()
	t.counter("code cache bytes", at, args{"used": total.Used, "capacity": total.Committed})
}

func (t *timeline) add(r *Run) {
	t.name("process_name", phaseTrack, filepath.Base(r.Name)) // the file is made to be passed on
	t.name("thread_name", phaseTrack, "Phase")
	t.name("thread_name", compilerTrack, "JIT compiler")
	t.name("thread_name", saverTrack, "Profile saver")
	end := r.Runtime.Now()
	startup := min(end, r.Runtime.Config().Startup)
	t.slice(phaseTrack, "phase", "start-up", 0, startup, nil)
	if end > startup {
		t.slice(phaseTrack, "phase", "after start-up", startup, end, nil)
	}
	log := r.log()
	for _, c := range log.Compilations {
		m := r.method(c.Method)
		t.slice(compilerTrack, "compilation", c.Tier.String()+" "+shortName(m), c.Start, c.End,
			args{"method": m.String(), "tier": c.Tier.String(), "codeBytes": c.CodeBytes, "succeeded": c.Succeeded})
		t.cache(c.End, c.Cache)
	}
	for _, d := range log.Deoptimizations {
		details := args{"dexPc": d.DexPC, "cause": d.Cause.String()}
		if d.Cause == jit.NewReceiver {
			details["receiver"] = r.class(d.Receiver)
		}
		t.instant(compilerTrack, "deoptimization", "deoptimize "+shortName(r.method(d.Method)), d.Time, details)
	}
	for _, s := range log.Saves {
		t.instant(saverTrack, "save", "save", s.Time, args{"newHotMethods": s.NewHotMethods, "newClasses": s.NewClasses, "forced": s.Forced})
	}
	var before jit.Sample
	for _, s := range log.Samples {
		t.tiers(r, &before, &s)
		t.cache(s.Time, s.Cache)
		before = s
	}
}

// tiers adds each tier's share of the work between two samples.
func (t *timeline) tiers(r *Run, from, to *jit.Sample) {
	name, amount := "% of traced time", func(w jit.Work) float64 { return float64(w.Time) }
	if !r.HasTime {
		name, amount = "% of calls and back edges", func(w jit.Work) float64 { return float64(w.Calls + w.BackEdges) }
	}
	total := max(1, amount(to.Usage.Total())-amount(from.Usage.Total()))
	shares := args{}
	for tier := jit.Interpreted; tier < jit.NumTiers; tier++ {
		shares[tier.String()] = 100 * (amount(to.Usage[tier]) - amount(from.Usage[tier])) / total
	}
	t.counter(name, from.Time, shares)
}

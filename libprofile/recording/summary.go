package recording

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
)

// ProcessSummary is what a process ran, in figures. The app's code is told from
// Android's by its file or its name.
type ProcessSummary struct {
	PID             int    `json:"pid"`
	Name            string `json:"name"`
	Methods         int    `json:"methods"`
	Classes         int    `json:"classes"` // those that the recording names as loaded
	PlatformMethods int    `json:"platform_methods"`

	Compiled []CompiledFile `json:"compiled"`
	// SpeedProfile says whether the app's code was compiled by a profile at launch.
	// It is nil if the recording does not say.
	SpeedProfile *bool `json:"speed_profile"`

	// AppPercent is the share of the process's work that was done in the app's own
	// methods. It is nil for a recording that weighs nothing.
	AppPercent *float64 `json:"app_percent"`
	// App divides that work among the tiers, and Java all the work in Java methods,
	// Android's included. Each is nil if the recording says nothing of its tiers.
	App  *TierShares `json:"app_tiers"`
	Java *TierShares `json:"java_tiers"`
}

// TierShares are percentages that add up to 100.
type TierShares struct {
	AOT         float64 `json:"aot"`
	JIT         float64 `json:"jit"`
	Interpreter float64 `json:"interpreter"`
	Unknown     float64 `json:"unknown"`
}

func (m Measure) shares(work *ByTier) *TierShares {
	all := m.Of(work.Total())
	// A sample of unknown tier still shows that the code was not compiled ahead of time.
	if all == 0 || m != Events && all == m.Of(work[UnknownTier]) {
		return nil
	}
	share := func(tier Tier) float64 { return Percent(m.Of(work[tier]), all) }
	return &TierShares{share(AOT), share(JIT), share(Interpreter), share(UnknownTier)}
}

// Summarize describes some of the recording's processes, from the one with the
// most of an app's code.
func (r *Recording) Summarize(processes []*Process) []ProcessSummary {
	summaries := make([]ProcessSummary, len(processes))
	for i, p := range processes {
		summaries[i] = p.summarize(r.Measure)
	}
	slices.SortStableFunc(summaries, func(a, b ProcessSummary) int { return cmp.Compare(b.Methods+b.Classes, a.Methods+a.Classes) })
	return summaries
}

// countMethods counts the app's methods and the others. One method can have several
// entries, as a sample has less of its name than a JIT slice, so each name counts for
// as many overloads as its signatures or its offsets prove.
func (p *Process) countMethods() (app, other int) {
	type name struct {
		class, name string
		isApp       bool
	}
	type overloads struct{ signed, placed int }
	byName := map[name]overloads{}
	for _, m := range p.Methods {
		key := name{m.Class, m.Name, m.looksLikeApp()}
		n := byName[key]
		if m.Proto != "" {
			n.signed++
		} else if m.CodeOffset != 0 {
			n.placed++
		}
		byName[key] = n
	}
	for key, n := range byName {
		if count := max(1, n.signed, n.placed); key.isApp {
			app += count
		} else {
			other += count
		}
	}
	return app, other
}

func (p *Process) summarize(measure Measure) ProcessSummary {
	s := ProcessSummary{PID: p.PID, Name: p.Name, Compiled: append([]CompiledFile{}, p.AppFiles()...)}
	s.Methods, s.PlatformMethods = p.countMethods()
	for _, c := range p.Classes {
		if element := dex.ElementType(c.Descriptor); !dex.IsPrimitive(element) && !android.LooksLikePlatform(element) {
			s.Classes++
		}
	}
	if len(s.Compiled) > 0 {
		s.SpeedProfile = new(slices.ContainsFunc(s.Compiled, func(f CompiledFile) bool { return f.Filter == "speed-profile" }))
	}
	app, java := p.Tiers(), p.Unnamed
	for _, m := range p.Methods {
		java.Add(&m.Work)
	}
	s.App, s.Java = measure.shares(&app), measure.shares(&java)
	if all := measure.Of(java.Total()) + measure.Of(p.Other); all > 0 {
		s.AppPercent = new(Percent(measure.Of(app.Total()), all))
	}
	return s
}

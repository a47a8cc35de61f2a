// Package report holds the result of a simulation, and prints it for people.
package report

// Kind is where a run's events came from.
type Kind string

// The kinds of run.
const (
	Instrumented Kind = "instrumented"
	Sampled      Kind = "sampled"
	Executed     Kind = "executed"
)

// Measure is a way to weigh the parts of a run.
type Measure string

// The measures.
const (
	Calls     Measure = "calls"
	BackEdges Measure = "back_edges"
	Time      Measure = "time"
	// CallsAndBackEdges is what ART's hotness counters count.
	CallsAndBackEdges Measure = "calls_and_back_edges"
)

// Report is also the shape of --json, which docs/jitsim.md describes.
type Report struct {
	Model   Model    `json:"model"`
	Runs    []Run    `json:"runs"`
	Profile string   `json:"profile,omitempty"`
	Code    Code     `json:"code"`
	Tiers   []Split  `json:"tiers"`
	Cover   Coverage `json:"coverage"`
	Missed  Missed   `json:"missed"`
	JIT     JIT      `json:"jit"`
	Saver   Saver    `json:"saver"`
	Outputs []Output `json:"outputs"`
	Notes   []string `json:"notes"`
	Methods []Method `json:"methods"`
}

// Model is the parameters in effect.
type Model struct {
	ART            int     `json:"art"`
	Warmup         int     `json:"warmup_threshold"`
	Optimize       int     `json:"optimize_threshold"`
	OSR            int     `json:"osr_threshold,omitempty"`
	StartupSeconds float64 `json:"startup_seconds"`
	LowRAM         bool    `json:"low_ram"`
	CodeCache      string  `json:"code_cache"`
	ReservedBytes  int64   `json:"reserved_bytes"`
}

// Run is one trace or one execution.
type Run struct {
	Name     string   `json:"name"`
	Kind     Kind     `json:"kind"`
	Trace    *Trace   `json:"trace,omitempty"`
	Warnings []string `json:"warnings"`
}

// Trace describes a trace file.
type Trace struct {
	Version    int     `json:"version"`
	Streaming  bool    `json:"streaming"`
	Clock      string  `json:"clock"`
	Records    int64   `json:"records"`
	Threads    int     `json:"threads"` // that have records
	Seconds    float64 `json:"seconds"`
	Overflowed bool    `json:"overflowed"`
	Truncated  bool    `json:"truncated"`
}

// Code says how much of the run is the app's own.
type Code struct {
	AppMethods      int     `json:"app_methods"`
	PlatformMethods int     `json:"platform_methods"`
	Measure         Measure `json:"measure"`
	AppPercent      float64 `json:"app_percent"`
}

// Range is an estimate of a figure. Its ends are equal if the figure is known.
type Range[T int | int64 | float64] struct {
	Low  T `json:"low"`
	High T `json:"high"`
}

// Split is how the app's own code divides among the tiers, in percent.
type Split struct {
	Measure     Measure        `json:"measure"`
	WithProfile bool           `json:"with_profile"`
	AOT         Range[float64] `json:"aot"`
	JIT         Range[float64] `json:"jit"`
	Interpreter Range[float64] `json:"interpreter"`
}

// Coverage is how much of the code that a profile could have compiled this one has.
type Coverage struct {
	Measure        Measure `json:"measure"`
	Percent        float64 `json:"percent"`
	Methods        Ratio   `json:"methods"`
	StartupMethods Ratio   `json:"startup_methods"`
}

// Ratio is a count of covered methods.
type Ratio struct {
	Covered int     `json:"covered"`
	Total   int     `json:"total"`
	Percent float64 `json:"percent"`
}

// Missed ranks the start-up code that is not compiled ahead of time.
type Missed struct {
	Measure       Measure         `json:"measure"`
	TotalMethods  int             `json:"total_methods"`
	TotalPackages int             `json:"total_packages"`
	Methods       []MissedMethod  `json:"methods"`
	Packages      []MissedPackage `json:"packages"`
}

// MissedMethod is a method's part in start-up.
type MissedMethod struct {
	Method  string  `json:"method"`
	Percent float64 `json:"percent"`
	Calls   *uint64 `json:"calls,omitempty"`
}

// MissedPackage is the part in start-up of a package's missed methods.
type MissedPackage struct {
	Package string  `json:"package"`
	Percent float64 `json:"percent"`
	Methods int     `json:"methods"`
}

// JIT is what the compiler did, with the profile if there is one.
type JIT struct {
	Baseline        Range[int]   `json:"baseline"`
	Optimized       Range[int]   `json:"optimized"`
	OSR             Range[int]   `json:"osr"`
	Deoptimizations int          `json:"deoptimizations"`
	CacheFull       Range[int]   `json:"cache_full"`
	Collections     Range[int]   `json:"collections"`
	Evictions       Range[int]   `json:"evictions"`
	UsedBytes       Range[int64] `json:"used_bytes"`
	CapacityBytes   Range[int64] `json:"capacity_bytes"`
}

// Saver is what ART would record, with the profile if there is one.
type Saver struct {
	Methods      int        `json:"methods"`
	HotMethods   Range[int] `json:"hot_methods"`
	Classes      int        `json:"classes"`
	InlineCaches int        `json:"inline_caches"`
}

// Output is a file that was written.
type Output struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// Method is a method that ran.
type Method struct {
	Method   string  `json:"method"`
	Platform bool    `json:"platform"`
	Startup  bool    `json:"startup"`
	AOT      bool    `json:"aot"`
	Calls    *uint64 `json:"calls,omitempty"`
}

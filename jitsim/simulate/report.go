package simulate

import (
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/recording"
)

// Kind is where a launch's events came from.
type Kind string

// The kinds of launch.
const (
	Instrumented Kind = "instrumented"
	Sampled      Kind = "sampled"
	Executed     Kind = "executed"
)

// Report sums up a simulation. docs/jitsim.md describes it as JSON.
type Report struct {
	Model    Parameters         `json:"model"`
	Launches []Launch           `json:"runs"`
	Profile  string             `json:"profile,omitempty"` // its name, or ""
	Code     Code               `json:"code"`
	Tiers    []Split            `json:"tiers"`
	Coverage recording.Coverage `json:"coverage"`
	Missed   recording.Missed   `json:"missed"` // in start-up
	// Underflagged counts the methods that ran and that the profile lists without
	// one of [Parameters.CompiledFlags].
	Underflagged int      `json:"underflagged_methods"`
	JIT          JIT      `json:"jit"`
	Saver        Saver    `json:"saver"`
	Methods      []Method `json:"methods"`

	unreliable error
}

// Parameters are the model's, as they took effect.
type Parameters struct {
	ART            int         `json:"art"`
	Fast           int         `json:"fast_threshold,omitempty"`
	Warmup         int         `json:"warmup_threshold"`
	Optimize       int         `json:"optimize_threshold"`
	OSR            int         `json:"osr_threshold,omitempty"`
	StartupSeconds float64     `json:"startup_seconds"`
	LowRAM         bool        `json:"low_ram"`
	CodeCache      CachePolicy `json:"code_cache"`
	ReservedBytes  int64       `json:"reserved_bytes"`
	// CompiledFlags are those of which a method needs one to be compiled, such as "HS".
	CompiledFlags string `json:"compiled_flags"`
}

// Launch is one trace or one execution.
type Launch struct {
	Name     string   `json:"name"`
	Kind     Kind     `json:"kind"`
	Trace    *Trace   `json:"trace,omitempty"`
	Warnings []string `json:"warnings"`
}

// Trace describes a trace file.
type Trace struct {
	Version    int         `json:"version"`
	Streaming  bool        `json:"streaming"`
	Clock      trace.Clock `json:"clock"`
	VM         string      `json:"vm,omitempty"`
	Records    int64       `json:"records"`
	Threads    int         `json:"threads"` // that have records
	Seconds    float64     `json:"seconds"`
	Overflowed bool        `json:"overflowed"`
	Truncated  bool        `json:"truncated"`
}

// Code says how much of the run is the app's own.
type Code struct {
	AppMethods      int               `json:"app_methods"`
	PlatformMethods int               `json:"platform_methods"`
	Measure         recording.Measure `json:"measure"`
	AppPercent      float64           `json:"app_percent"`
	// FromApp says that the DEX files told the two apart, and not package names.
	FromApp bool `json:"from_app"`
	Mapped  bool `json:"mapped"` // names went through a mapping
}

// Range is an estimate of a figure. Its ends are equal if the figure is known.
type Range[T int | int64 | float64] struct {
	Low  T `json:"low"`
	High T `json:"high"`
}

// Split is how the app's own code divides among the tiers, in percent.
type Split struct {
	Measure     recording.Measure `json:"measure"`
	WithProfile bool              `json:"with_profile"`
	AOT         Range[float64]    `json:"aot"`
	JIT         Range[float64]    `json:"jit"`
	Interpreter Range[float64]    `json:"interpreter"`
}

// JIT is what the compiler did, with the profile if there is one.
type JIT struct {
	Fast            Range[int]   `json:"fast"`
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

// Method is a method that ran.
type Method struct {
	Method   string  `json:"method"`
	Platform bool    `json:"platform"`
	Startup  bool    `json:"startup"`
	AOT      bool    `json:"aot"`
	Calls    *uint64 `json:"calls,omitempty"`
}

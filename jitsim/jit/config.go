package jit

import (
	"fmt"
	"math"
	"time"

	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/profile"
)

// Version is the release of ART whose rules the model follows.
type Version int

// The modelled releases.
const (
	ART11 Version = 11
	ART16 Version = 16
	// ART17 has the rules of ART16, except where they are said to differ.
	ART17 Version = 17
)

const (
	maxCounter = math.MaxUint16
	// Android 11 tests thresholds only when a counter enters another batch.
	batchSize = 512
)

// Config holds the model's parameters. Start from [Preset].
type Config struct {
	Version Version

	// Fast is the hotness at which Android 17 compiles a method with its fast compiler,
	// once start-up has ended. Warmup is then counted in that code. 0 turns the tier
	// off, and so does a Profile.
	Fast int
	// Warmup is the hotness at which Android 11 starts profiling a method and
	// Android 16 compiles it with the baseline compiler.
	Warmup int
	// Optimize is the hotness at which a method is optimized; Android 16 counts
	// it afresh in baseline code. 0 compiles every method at its first call.
	Optimize int
	// OSR is the hotness at which Android 11 compiles a running loop. 0 means
	// twice Optimize. Android 16 has no such threshold.
	OSR int
	// MissWeight is what a miss in the interpreter's resolution cache counts.
	MissWeight int

	// Startup is how long start-up lasts.
	Startup time.Duration
	// LowRAM applies the rules of low-RAM devices to saving and AOT compilation.
	LowRAM bool
	Costs  Costs

	// Cache holds the compiled code and belongs to one runtime. Nil means the
	// version's own cache at its default size.
	Cache codecache.Cache
	// Profile returns a method's flags in the profile that the app was compiled
	// with. Nil means that it was compiled with none.
	Profile func(class string, m *instrumentation.Method) profile.Flags
	// ReferencesType reports whether the dex file that defines class has a type
	// id for descriptor, which an array needs to be saved in an inline cache.
	// Nil means never.
	ReferencesType func(class, descriptor string) bool
	// Log, if not nil, receives the history of the run.
	Log *Log
}

// Costs are the sizes and times of compiling a typical method. They scale with
// the length of the bytecode where that is known. There are no figures for the fast
// compiler, which is taken to cost what the baseline compiler does.
type Costs struct {
	CodeBytes, StackMapBytes, RecordBytes int64
	Baseline, Optimized, OSR              time.Duration
}

// Preset returns a release's default parameters. The costs are means from the
// JIT statistics in public ANR reports.
func Preset(v Version) (Config, error) {
	const us = time.Microsecond
	c := Config{Version: v, Startup: android.StartupTime}
	switch v {
	case ART11:
		c.Warmup, c.Optimize = 5120, 10240
		c.Costs = Costs{CodeBytes: 428, StackMapBytes: 110, RecordBytes: 156, Optimized: 1300 * us, OSR: 1300 * us}
	case ART16, ART17:
		c.Warmup, c.Optimize, c.MissWeight = maxCounter, maxCounter, 15
		c.Costs = Costs{CodeBytes: 408, StackMapBytes: 86, RecordBytes: 70, Baseline: 230 * us, Optimized: 560 * us, OSR: 1100 * us}
		if v == ART17 {
			c.Fast = 4
		}
	default:
		return c, fmt.Errorf("no model of ART %d (want 11, 16 or 17)", v)
	}
	return c, nil
}

// Effective checks c and returns it with the thresholds that ART would really
// use: Android 11 rounds them up to multiples of 512 and keeps them in order.
func (c Config) Effective() (Config, error) {
	if _, err := Preset(c.Version); err != nil {
		return c, err
	}
	for _, n := range []int{c.Fast, c.Warmup, c.Optimize, c.OSR, c.MissWeight} {
		if n < 0 || n > maxCounter {
			return c, fmt.Errorf("a threshold or weight must be from 0 to %d, not %d", maxCounter, n)
		}
	}
	if c.Startup < 0 {
		return c, fmt.Errorf("start-up cannot last %v", c.Startup)
	}
	if c.Fast != 0 && c.Version != ART17 {
		return c, fmt.Errorf("ART %d has no fast tier", c.Version)
	}
	if c.Version != ART11 {
		if c.OSR != 0 {
			return c, fmt.Errorf("ART %d has no OSR threshold: it compiles a loop when the warm-up counter expires again", c.Version)
		}
		return c, nil
	}
	roundUp := func(n int) int { return (n + batchSize - 1) / batchSize * batchSize }
	const highest = maxCounter / batchSize * batchSize
	c.Warmup, c.Optimize, c.OSR = roundUp(c.Warmup), roundUp(c.Optimize), roundUp(c.OSR)
	if c.OSR == 0 {
		c.OSR = 2 * c.Optimize
	}
	c.Warmup, c.OSR = min(c.Warmup, highest), min(c.OSR, highest)
	if c.Optimize != 0 {
		c.OSR = max(c.OSR, 2*batchSize)
		c.Optimize = min(c.Optimize, c.OSR-batchSize)
		c.Warmup = min(c.Warmup, c.Optimize-batchSize)
	}
	return c, nil
}

// Compiler returns the ART that the configuration stands for.
func (c Config) Compiler() android.Compiler {
	if c.Version == ART11 {
		return android.Compiler{API: 30, LowRAM: c.LowRAM}
	}
	const apiOffset = 20 // Android 16 is API 36
	return android.Compiler{API: int(c.Version) + apiOffset, LowRAM: c.LowRAM}
}

// NewCache returns the version's own code cache, limited to maximum bytes or, if
// that is 0, to the default.
func (v Version) NewCache(maximum int64) (codecache.Cache, error) {
	if v == ART11 {
		return codecache.NewART11(maximum)
	}
	return codecache.NewART16(maximum)
}

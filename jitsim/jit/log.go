package jit

import (
	"time"

	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/instrumentation"
)

// Log is the history of a run. Each list is in order of time.
type Log struct {
	Compilations    []Compilation
	Deoptimizations []Deoptimization
	Saves           []Save
	Samples         []Sample
}

// Compilation is a task that the compiler finished.
type Compilation struct {
	Start, End time.Duration
	Method     instrumentation.MethodID
	Tier       Tier
	CodeBytes  int64
	Succeeded  bool            // false if the code cache had no room
	Cache      codecache.Stats // afterwards
}

// Deoptimization is compiled code being discarded for having assumed too much.
type Deoptimization struct {
	Time   time.Duration
	Method instrumentation.MethodID
	// DexPC is that of the instruction, which may be in a callee inlined into Method.
	DexPC    uint32
	Cause    Cause
	Receiver instrumentation.ClassID // if the cause is [NewReceiver]
}

// Cause is why compiled code was discarded.
type Cause uint8

// The causes.
const (
	NewReceiver Cause = iota // a call met a class for which it had no inlined callee
	NewSubclass              // a class was loaded that overrides an inlined method
	FailedCheck              // a check of an array access, made ahead of its loop, failed
)

func (c Cause) String() string {
	return [...]string{"unexpected receiver", "new subclass", "failed array check"}[c]
}

// Save is the saver writing the profile.
type Save struct {
	Time                      time.Duration
	NewHotMethods, NewClasses int
	Forced                    bool
}

// Sample is the state of the run at one time.
type Sample struct {
	Time  time.Duration
	Usage Usage // of all methods, since the run began
	Cache codecache.Stats
}

// sample logs the state at the given time. Samples thin out as the run goes on,
// so that their number grows with the logarithm of its length.
func (rt *Runtime) sample(now time.Duration) {
	log := rt.config.Log
	log.Samples = append(log.Samples, Sample{now, rt.TotalUsage(), rt.config.Cache.Stats()})
	rt.sampleDue = now + max(time.Millisecond, now/100)
}

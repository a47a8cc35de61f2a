package android

import (
	"time"

	"github.com/artprof/artprof/libprofile/profile"
)

// Limits of ART's compilers.
const (
	MaxCodeUnits        = 10_000
	MaxRegisters        = 16_382
	MaxInlinedCodeUnits = 32
)

// StartupTime is how long ART takes start-up to last if the app does not end it.
const StartupTime = 5 * time.Second

// NeverCompileAnnotation marks a method that ART leaves to the interpreter. It
// counts only with build visibility.
const NeverCompileAnnotation = "Ldalvik/annotation/optimization/NeverCompile;"

// Compiler is the ART of one kind of device. The zero Compiler is the latest.
//
// From [FirstModuleAPI] the ART module decides and not the API level, and a
// Compiler stands for a phone whose module is up to date. Modules from before
// July 2024, and the one that Android 15.0 came with, compile only hot methods.
type Compiler struct {
	API    int
	LowRAM bool
}

func (c Compiler) updated() bool { return c.API == 0 || c.API >= FirstModuleAPI }

// Flags returns the flags, any of which gets a method compiled under speed-profile.
func (c Compiler) Flags() profile.Flags {
	const android8 = 26
	switch {
	case c.updated() && !c.LowRAM:
		return profile.Hot | profile.Startup
	case !c.updated() && c.API <= android8: // its formats list methods without flags
		return profile.AppFlags
	}
	return profile.Hot
}

// Method is what the compiler looks at in a method with bytecode.
type Method struct {
	CodeUnits, Registers int
	Initializer          bool // it is <clinit>
	NeverCompile         bool // it has [NeverCompileAnnotation]
	Shadowed             bool // the platform defines its class too; see [DefinesClass]
}

// Obstacle is why no profile can get a method compiled.
type Obstacle uint8

// The obstacles.
const (
	NoObstacle Obstacle = iota
	Initializer
	TooLarge
	NeverCompile
	Shadowed
)

// Obstacle returns what keeps both dex2oat and the JIT from m. They also skip
// code that fails verification, and give up on a few shapes of control flow.
func (c Compiler) Obstacle(m Method) Obstacle {
	switch {
	case m.Shadowed:
		return Shadowed
	case m.Initializer:
		return Initializer
	case m.CodeUnits > MaxCodeUnits || m.Registers > MaxRegisters:
		return TooLarge
	case m.NeverCompile && c.updated():
		return NeverCompile
	}
	return NoObstacle
}

// Compiles reports whether speed-profile compiles a method that has these flags in the profile.
func (c Compiler) Compiles(m Method, flags profile.Flags) bool {
	return flags&c.Flags() != 0 && c.Obstacle(m) == NoObstacle
}

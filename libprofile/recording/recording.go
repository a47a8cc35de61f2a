// Package recording is one model of what an app ran, whatever recorded it, and
// what follows from that for a profile.
//
// A subpackage for each kind of file fills in a [Recording]. [Match] finds the
// app's part of some recordings in a build, and the resulting [Run] gives a
// profile's coverage, the methods and classes that it misses, and rules.
//
// Names are in modified UTF-8, as in packages dex and rules, unless a field says
// that it is for showing.
package recording

import (
	"time"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Source is the kind of thing that made a recording.
type Source string

// The sources.
const (
	MethodTrace  Source = "method-trace"
	SampledTrace Source = "sampled-trace"
	Perfetto     Source = "perfetto"
	Simpleperf   Source = "simpleperf"
	// Dump is a device's own profile as text. Its flags are ART's verdict, so
	// rules keep them.
	Dump Source = "profile-dump"
	// Execution is a run of an interpreter, which hides nothing.
	Execution Source = "execution"
)

// Recording is what one file says ran.
type Recording struct {
	Name   string // for messages; usually the file's path
	Source Source
	Format string // for showing, such as "ART method trace, version 3"

	Package  string        // the app that the file says it was made for, or ""
	API      int           // the device's level, or 0
	Duration time.Duration // 0 if unknown
	// Measure is the part of each [Work] that weighs a method best.
	Measure Measure

	Processes []*Process
	// DexChecksums are those of the app's DEX files, as profiles have them, if the
	// file states any.
	DexChecksums []uint32

	// Blind has a sentence for each thing that this source cannot show.
	Blind []string
	// CutShort says why the end of the run is missing, such as "the file ends
	// inside a record". It is "" for a whole recording.
	CutShort string
	// Warnings describe any other loss, such as dropped events.
	Warnings []string
}

// CountsCalls reports whether [Work.Calls] holds every call.
func (r *Recording) CountsCalls() bool { return r.Source == MethodTrace || r.Source == Execution }

// File says what a recording is, for a result that lists its inputs.
type File struct {
	Name     string `json:"file"`
	Kind     Source `json:"kind"`
	Format   string `json:"format"`
	CutShort string `json:"cut_short,omitempty"`
}

// File returns what r is.
func (r *Recording) File() File { return File{r.Name, r.Source, r.Format, r.CutShort} }

// Process is what one process ran. The zero Process is empty and ready for use.
type Process struct {
	PID  int
	Name string // a package, or "PACKAGE:SUFFIX"; "" if the file does not say

	// Compiled lists the compiled files that the process opened.
	Compiled []CompiledFile
	// Methods and Classes are in the order of their first mention, platform code
	// included. Add to them with [Process.Method] and [Process.AddClass].
	Methods []*Method
	Classes []ClassRef
	// Unnamed is work in the app's code that no method can be found for, such as
	// samples in an .odex file without symbols.
	Unnamed ByTier
	// Other is work in native code, and in Android's that has no name.
	Other Work

	methods map[MethodRef]*Method
	classes map[ClassRef]bool
}

// CompiledFile is the state of an APK's compiled code at launch.
type CompiledFile struct {
	Location string `json:"location"` // "" for the app as a whole
	Filter   string `json:"filter"`   // such as "speed-profile" or "verify"
	Reason   string `json:"reason"`
}

// MethodRef is as much as a source knows of a method's identity.
type MethodRef struct {
	Class string // a descriptor
	Name  string
	// Proto is a signature such as "(I)V". Without it or CodeOffset, the
	// reference stands for every overload.
	Proto string
	// CodeOffset is where the method's first instruction lies in its DEX file, or
	// 0. Give it only for a file as it was shipped, as a misfit proves another build.
	CodeOffset uint32
	// OffsetIsHint says that CodeOffset may lie anywhere in the instructions, of a
	// file that may have been rewritten. It then only picks among overloads.
	OffsetIsHint bool

	// A source that has numbers in place of names leaves the rest empty, and gives
	// the checksum that profiles know the DEX file by.
	DexChecksum uint32
	Index       dex.MethodIndex
}

// ClassRef is a class's descriptor or, if that is "", its number.
type ClassRef struct {
	Descriptor  string
	DexChecksum uint32
	Index       dex.TypeIndex
}

// Method is a method that ran. It has no work if it was only seen on a stack.
type Method struct {
	MethodRef
	// Work leaves out the method's callees.
	Work ByTier
	// Startup is the part of the work that was done during start-up.
	Startup Work
	// Flags has Startup and PostStartup as far as the source tells them, and Hot
	// if ART said so.
	Flags profile.Flags
	// Platform is set by a source that saw the code in a file that is not the app's.
	// Other methods are told apart by the build, or failing that by name.
	Platform bool
}

// Method returns the process's entry for ref, adding one if it is new.
func (p *Process) Method(ref MethodRef) *Method {
	m := p.methods[ref]
	if m == nil {
		if p.methods == nil {
			p.methods = map[MethodRef]*Method{}
		}
		m = &Method{MethodRef: ref}
		p.methods[ref], p.Methods = m, append(p.Methods, m)
	}
	return m
}

// AddClass notes that the process loaded a class. The class of a method that ran
// needs no such note.
func (p *Process) AddClass(ref ClassRef) {
	if !p.classes[ref] {
		if p.classes == nil {
			p.classes = map[ClassRef]bool{}
		}
		p.classes[ref], p.Classes = true, append(p.Classes, ref)
	}
}

// Package frames turns sampled call stacks into a process's methods. simpleperf
// and Perfetto get their stacks from the same unwinder, and so name frames alike.
package frames

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/recording"
)

// Frame is a function in a file. A source gives each function one Frame, since
// they are told apart by address.
type Frame struct {
	File   *File
	Symbol string // "" if there is none
	// CodeOffset and OffsetIsHint are as in [recording.MethodRef].
	CodeOffset   uint32
	OffsetIsHint bool
}

// longestSymbol keeps the work for each frame small, however many share a name.
const longestSymbol = 16 << 10

// method returns the method that the frame names, if it names one for certain.
// Code that several methods share is marked "[DEDUPED]", and so does not parse.
func (f *Frame) method() (recording.MethodRef, bool) {
	if len(f.Symbol) > longestSymbol {
		return recording.MethodRef{}, false
	}
	class, name, proto, ok := dex.ParseJavaMethod(dex.FromUTF8(f.Symbol))
	return recording.MethodRef{Class: class, Name: name, Proto: proto, CodeOffset: f.CodeOffset, OffsetIsHint: f.OffsetIsHint}, ok
}

func (f *Frame) callsNativeCode() bool { return strings.HasSuffix(f.Symbol, "jni_trampoline") }

// Stack is a call stack in the form that a [Tally] counts quickly.
type Stack struct {
	managed []*Frame // from the innermost
	// native says that the thread was in native code that Java called, if in any.
	// Work in ART's runtime is not that: it is how the innermost method runs.
	native bool
	seenBy *Tally
}

// Reset makes s the stack of the given frames, from the innermost, less the kernel's.
func (s *Stack) Reset(frames []*Frame) {
	*s = Stack{managed: s.managed[:0], native: true}
	inNativeCall := false
	for i, f := range frames {
		if len(s.managed) == 0 {
			inNativeCall = inNativeCall || f.callsNativeCode()
			s.native = inNativeCall || !f.File.Managed || i > 0 && !frames[i-1].File.isRuntime()
		}
		if f.File.Managed {
			s.managed = append(s.managed, f)
		}
	}
}

// Tally adds up one process's samples. The zero Tally is empty and ready for use.
type Tally struct {
	work   map[*Frame]*recording.Work
	frames []*Frame // in the order of their first sample
	native recording.Work
}

// Add notes that every method on a stack ran, and gives work to the innermost.
func (t *Tally) Add(s *Stack, work recording.Work) {
	if s.seenBy != t {
		s.seenBy = t
		for _, f := range s.managed {
			if t.work[f] == nil {
				if t.work == nil {
					t.work = map[*Frame]*recording.Work{}
				}
				t.work[f], t.frames = new(recording.Work), append(t.frames, f)
			}
		}
	}
	if s.native {
		t.native.Add(work)
	} else {
		t.work[s.managed[0]].Add(work)
	}
}

// Len returns the number of different Java frames so far.
func (t *Tally) Len() int { return len(t.frames) }

// FullName is the function [FullName] for whichever app's code the process ran.
func (t *Tally) FullName(name string) string {
	for _, f := range t.frames {
		if full := FullName(name, Owner(f.File.Path)); full != name {
			return full
		}
	}
	return name
}

// Fill adds the tally to p, a process of the app pkg, which may be "".
func (t *Tally) Fill(p *recording.Process, pkg string) {
	p.Other.Add(t.native)
	for _, f := range t.frames {
		work, foreign := *t.work[f], Foreign(f.File.Path, pkg)
		ref, named := f.method()
		switch {
		case named:
			// If the app and a foreign file have a method of one name, it is the app's.
			known := len(p.Methods)
			m := p.Method(ref)
			m.Platform = foreign && (m.Platform || len(p.Methods) > known)
			m.Work[f.File.Tier].Add(work)
		case foreign || f.File.Tier == recording.JIT:
			p.Other.Add(work)
		default:
			p.Unnamed[f.File.Tier].Add(work)
		}
	}
}

// Blind returns what the samples of some processes cannot show.
func Blind(processes []*recording.Process) []string {
	sentences := []string{"Samples miss short methods and inlined ones, so more methods ran than they show. Use them to add to a profile, or to rank what it misses."}
	if slices.ContainsFunc(processes, func(p *recording.Process) bool { return p.Unnamed[recording.AOT].Events > 0 }) {
		sentences = append(sentences, "Some code that was compiled ahead of time has no symbols, so its methods are not named, and rules made from this recording lack them.")
	}
	return sentences
}

// Count spells a number of samples.
func Count(n uint64) string {
	if n == 1 {
		return "1 sample"
	}
	return fmt.Sprint(n, " samples")
}

// Package filekind names the kinds of file that the commands read and write, and
// guesses the kind of a file that an output is about to replace.
package filekind

import (
	"path/filepath"
	"strings"
)

// Kind is a kind of file, or several of them joined with |.
type Kind uint32

// The kinds.
const (
	Profile Kind = 1 << iota
	DM
	Meta // a .profm
	Rules
	ClassList // dotted class names, as in preloaded-classes
	Mapping
	APK // or any other zip of dex files
	AAB
	Splits
	Dex
	Library // an AAR, a JAR or a class file
	Trace   // an ART method trace
	Sampled // a recording by Perfetto or simpleperf
	HTML
	JFR
	Timeline
	Pprof
	Events // JSON lines
	Text   // any other text, such as a dump
	end
	// Foreign is a format that no command reads or writes, such as an image.
	Foreign

	App       = APK | AAB | Splits | Dex
	Recording = Trace | Sampled
	// Stored is whatever is or holds a binary profile.
	Stored = Profile | DM | APK | AAB | Splits
)

// Each yields the single kinds in k.
func (k Kind) Each(yield func(Kind) bool) {
	for one := Kind(1); one < end; one <<= 1 {
		if k&one != 0 && !yield(one) {
			return
		}
	}
}

func (k Kind) describe() (noun, extension string) {
	switch k & -k {
	case Profile:
		return "a binary profile", ".prof"
	case DM:
		return "a .dm archive", ".dm"
	case Meta:
		return "the profile's metadata", ".profm"
	case Rules:
		return "rule text", ".txt"
	case ClassList:
		return "a list of classes", ".txt"
	case Mapping:
		return "an R8 mapping", ".txt"
	case APK:
		return "an APK", ".apk"
	case AAB:
		return "an app bundle", ".aab"
	case Splits:
		return "a set of APKs", ".apks"
	case Dex:
		return "a DEX file", ".dex"
	case Library:
		return "a library or another archive", ".jar"
	case Trace:
		return "a method trace", ".trace"
	case Sampled:
		return "a recording of samples", ".data"
	case HTML:
		return "an HTML page", ".html"
	case JFR:
		return "a JFR recording", ".jfr"
	case Timeline:
		return "a timeline", ".json"
	case Pprof:
		return "a pprof profile", ".pprof"
	case Foreign:
		return "a file of another program", ""
	case Events:
		return "a list of events", ".jsonl"
	}
	return "text", ".txt"
}

// String names the first kind in k for a sentence: "an APK".
func (k Kind) String() string {
	noun, _ := k.describe()
	return noun
}

// Extension is the usual end of the name of a file of the first kind in k.
func (k Kind) Extension() string {
	_, extension := k.describe()
	return extension
}

// ByName returns the kinds that a file's extension stands for, or 0.
func ByName(path string) Kind {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".prof", ".bprof":
		return Profile
	case ".dm":
		return DM
	case ".profm":
		return Meta
	case ".txt":
		return Rules | ClassList | Mapping | Events | Text
	case ".prt":
		return Mapping
	case ".apk":
		return APK
	case ".aab":
		return AAB
	case ".apks", ".xapk":
		return Splits
	case ".dex":
		return Dex
	case ".jar":
		return Library | APK
	case ".aar", ".class":
		return Library
	case ".trace":
		return Recording
	case ".perfetto-trace", ".pftrace":
		return Sampled
	case ".html", ".htm":
		return HTML
	case ".jfr":
		return JFR
	case ".json":
		return Timeline | Events
	case ".jsonl":
		return Events
	case ".pprof":
		return Pprof
	}
	return 0
}

package input

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Kind is what a file is. Its value is the name for machines.
type Kind string

// The kinds of file.
const (
	Empty       Kind = "empty" // zero bytes: both a profile and rule text, with nothing in it
	Rules       Kind = "rules" // any text, or a folder of text files
	Profile     Kind = "profile"
	Metadata    Kind = "profm"
	Bprof       Kind = "bprof" // the order in which a device compiles methods while it boots
	DM          Kind = "dm"
	APK         Kind = "apk" // or any other zip with DEX files at its root
	AAB         Kind = "aab"
	Splits      Kind = "splits" // several APKs: a zip or a folder of them, or a list
	AAR         Kind = "aar"
	JAR         Kind = "jar" // of class files
	Partitioned Kind = "prt" // R8's mapping.prt
	Zip         Kind = "zip" // with nothing of the above
	Class       Kind = "class"
	Dex         Kind = "dex"

	// Recordings, which may be gzipped.
	MethodTrace Kind = "trace"
	Perfetto    Kind = "perfetto"
	Simpleperf  Kind = "simpleperf"

	// TextMapping is R8's mapping.txt in a [KindError]. As any text, it opens as [Rules].
	TextMapping Kind = "mapping"
)

// Noun names the kind in a sentence: "an APK".
func (k Kind) Noun() string {
	return map[Kind]string{
		Empty: "an empty file", Rules: "text", Profile: "a binary profile", Metadata: "a .profm file",
		Bprof: "a bprof", DM: "a .dm archive", APK: "an APK", AAB: "an app bundle", Splits: "a set of APKs",
		AAR: "an AAR", JAR: "a JAR of class files", Partitioned: "an R8 mapping", TextMapping: "an R8 mapping",
		Zip: "a zip archive without code", Class: "a class file", Dex: "a DEX file",
		MethodTrace: "an ART method trace", Perfetto: "a Perfetto trace", Simpleperf: "a simpleperf recording",
	}[k]
}

// IsRecording reports whether a file of this kind tells what ran on a device.
func (k Kind) IsRecording() bool { return k == MethodTrace || k == Perfetto || k == Simpleperf }

// Want is what a caller needed of a file, as a sentence names it.
type Want string

// What a caller may need.
const (
	WantProfile   Want = "a binary profile"
	WantBprof     Want = "a bprof"
	WantRules     Want = "rule text or an AAR"
	WantMapping   Want = "a mapping.txt, a mapping.prt or an app bundle that holds a mapping"
	WantApp       Want = "an app with DEX files"
	WantClasses   Want = "a class file, a JAR or an AAR"
	WantRecording Want = "a Perfetto trace, a simpleperf recording, an ART method trace or a profile dump"
)

// A KindError reports a sound file of the wrong kind.
type KindError struct {
	Name   string
	Kind   Kind
	Folder bool // of text files
	Want   Want
}

func (e *KindError) Error() string {
	if e.Folder {
		return fmt.Sprintf("%s is a folder, and holds no APK, so it is not %s", e.Name, e.Want)
	}
	return fmt.Sprintf("%s is %s, not %s", e.Name, e.Kind.Noun(), e.Want)
}

func (f *File) isNot(want Want) error {
	kind := f.Kind
	if f.isTextMapping() {
		kind = TextMapping
	}
	return &KindError{f.Name, kind, f.members != nil, want}
}

// isTextMapping reports whether the first line that is not a comment starts a
// class of a mapping, and is no rule.
func (f *File) isTextMapping() bool {
	if f.Kind != Rules || f.members != nil {
		return false
	}
	start, _ := textfile.Read(f.Name, io.LimitReader(f.reader(), SniffSize), 0) // reading it all meets any error again
	for _, bad := range rules.Scan(f.Name, start, rules.Standard) {
		if bad == nil {
			return false
		}
		_, err := r8map.Parse(f.Name, bad.Text)
		return err == nil
	}
	return false
}

// ErrUnknown is wrapped by the error for a file that is of no [Kind].
var ErrUnknown = errors.New("not a profile, an app, a library or a recording")

// SniffSize is how many of a file's first bytes [Sniff] needs.
const SniffSize = 8 << 10

// Sniff tells a file's kind by its start. It takes every zip for an APK. name
// is for the error, which says what the file is if that is known.
func Sniff(name string, start []byte) (Kind, error) {
	switch {
	case len(start) == 0:
		return Empty, nil
	case codec.HasMagic(start):
		return Profile, nil
	case codec.HasMetaMagic(start):
		return Metadata, nil
	case classfile.HasMagic(start):
		return Class, nil
	case dex.HasMagic(start):
		return Dex, nil
	case app.HasZipMagic(start) && len(start) > 2 && start[2] < '\t': // a class list may start with "PK"
		return APK, nil
	case looksLikeBprof(start):
		return Bprof, nil
	}
	if kind := sniffRecording(start); kind != "" {
		return kind, nil
	}
	_, err := io.Copy(io.Discard, textfile.NewReader(name, bytes.NewReader(start)))
	binary, isBinary := errors.AsType[*textfile.BinaryError](err)
	switch {
	case !isBinary:
		return Rules, nil
	case binary.Known():
		return "", unknownError{binary}
	}
	return "", fmt.Errorf("%w, and not text: %w", ErrUnknown, err)
}

// unknownError is for a file whose own error says enough.
type unknownError struct{ *textfile.BinaryError }

func (e unknownError) Error() string { return e.Name + " " + e.Description() }
func (unknownError) Unwrap() error   { return ErrUnknown }

func sniffRecording(start []byte) Kind {
	if inner, err := gzip.NewReader(bytes.NewReader(start)); err == nil {
		start, _ = io.ReadAll(io.LimitReader(inner, SniffSize)) // the stream is cut short
	}
	has := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	switch {
	case has("*version\n"), has("*version\r\n"), has("SLOW") && len(start) > 5 && start[5] == 0:
		return MethodTrace
	case has("PERFILE2"), has("SIMPLEPERF\x01\x00"):
		return Simpleperf
	case looksLikePerfetto(start):
		return Perfetto
	}
	return ""
}

// looksLikePerfetto looks for a run of protobuf fields number 1. Text that
// starts with a blank line can be read so too, but has no control bytes.
func looksLikePerfetto(start []byte) bool {
	for rest := start; len(rest) > 0; {
		size, n := binary.Uvarint(rest[1:])
		if rest[0] != '\n' || n < 0 {
			return false
		} else if n == 0 || size >= uint64(len(rest)-1-n) {
			break
		}
		rest = rest[1+n+int(size):]
	}
	return slices.ContainsFunc(start, func(b byte) bool { return b != 0 && b < '\t' || b == 0x10 || b == 0x18 })
}

// looksLikeBprof looks for a list of paths, each after its length, and then for
// small numbers. The format has no magic.
func looksLikeBprof(start []byte) bool {
	locations := 0
	for ; len(start) > 0 && start[0] != 0; locations++ {
		end := 1 + int(start[0])
		if end >= len(start) || slices.ContainsFunc(start[1:end], func(b byte) bool { return b < ' ' }) {
			return false
		}
		start = start[end:]
	}
	// A location is listed only for a method, and the first has the first.
	const firstMethod = "\x00" + "\x00\x00\x00\x00"
	return locations == 0 && len(start) == 1 || locations > 0 && bytes.HasPrefix(start, []byte(firstMethod))
}

func classify(a *app.App) Kind {
	has := func(names ...string) bool {
		return slices.ContainsFunc(a.Archive.File, func(f *zip.File) bool { return slices.Contains(names, f.Name) })
	}
	switch {
	case a.Layout == app.Bare:
		return Dex
	case a.Layout == app.Bundle:
		return AAB
	case a.Layout == app.Split:
		return Splits
	case len(a.Dex) > 0:
		return APK
	case has(app.DMProfileEntry, app.DMMetaEntry, "primary.vdex"):
		return DM
	case has(aarClasses, aarRules):
		return AAR
	case has("AndroidManifest.xml", APKProfileEntry) || len(a.Unreachable) > 0:
		return APK
	case r8map.IsPartitioned(a.Archive.Reader):
		return Partitioned
	case slices.ContainsFunc(a.Archive.File, isClassEntry):
		return JAR
	}
	return Zip
}

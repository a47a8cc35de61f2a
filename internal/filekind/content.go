package filekind

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"strings"

	"github.com/artprof/artprof/internal/magic"
	"github.com/artprof/artprof/internal/textfile"
)

// startSize reaches past the licence that may head a text file.
const startSize = 8 << 10

// ByContent returns the kind of size bytes of r, or 0 if it is none that this
// package knows. It looks only at the start, so a damaged file keeps its kind.
func ByContent(r io.ReaderAt, size int64) Kind {
	start := readStart(io.NewSectionReader(r, 0, size))
	switch {
	case strings.HasPrefix(start, "PK\x03\x04"), strings.HasPrefix(start, "PK\x05\x06"):
		return ofArchive(r, size)
	case strings.HasPrefix(start, "\x1f\x8b"):
		inner, err := gzip.NewReader(io.NewSectionReader(r, 0, size))
		if err != nil {
			return 0
		}
		start = readStart(inner)
		if isPprof(start) {
			return Pprof
		}
	}
	return ofStart(start)
}

func readStart(r io.Reader) string {
	start, _ := io.ReadAll(io.LimitReader(r, startSize)) // what could be read decides
	return string(start)
}

func ofStart(start string) Kind {
	for _, known := range [...]struct {
		start string
		kind  Kind
	}{
		{"pro\x00", Profile}, {"prm\x00", Meta}, {"dex\n", Dex}, {"\xca\xfe\xba\xbe", Library},
		{"SLOW", Trace}, {"*version", Trace}, {"PERFILE2", Sampled}, {"SIMPLEPERF", Sampled}, {"FLR\x00", JFR},
	} {
		if strings.HasPrefix(start, known.start) {
			return known.kind
		}
	}
	text, err := textfile.Read("", bytes.NewReader([]byte(start)), 0)
	if _, known := magic.Of([]byte(start)); err != nil && known {
		return Foreign
	} else if err != nil {
		return 0
	}
	for _, line := range textfile.Lines(text) {
		if line = textfile.Trim(line); strings.HasPrefix(line, "# compiler: ") {
			return Mapping
		} else if line != "" && line[0] != '#' {
			return ofLine(line)
		}
	}
	return 0
}

// ofLine judges text by its first line that is not a comment.
func ofLine(line string) Kind {
	rule, _, _ := strings.Cut(line, " ")
	if _, annotated, ok := strings.Cut(rule, "}"); ok && rule[0] == '{' {
		rule = annotated
	}
	class := strings.TrimLeft(rule, "HSP[")
	switch {
	case strings.HasPrefix(strings.ToLower(line), "<!doctype html"):
		return HTML
	case line[0] == '{' && strings.Contains(line, `"traceEvents"`):
		return Timeline
	case line[0] == '{' && strings.Contains(line, `"event":`):
		return Events
	case strings.Contains(line, " -> ") && strings.HasSuffix(line, ":"):
		return Mapping
	case line[0] == '[' && (len(class) == 1 || strings.HasSuffix(class, ";")):
		return Rules | ClassList // both spell an array so
	case strings.HasPrefix(class, "L") && strings.ContainsAny(class, ";*"):
		return Rules
	}
	return 0
}

// isPprof looks for a first field that is a sample type: two small numbers.
func isPprof(start string) bool {
	return len(start) > 5 && start[:3] == "\x0a\x04\x08" && start[4] == 0x10
}

func ofArchive(r io.ReaderAt, size int64) Kind {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return 0
	}
	var found Kind
	for _, f := range archive.File {
		switch {
		case f.Name == "BundleConfig.pb", f.Name == "base/dex/classes.dex":
			return AAB
		case f.Name == "classes.dex":
			return APK
		case f.Name == "primary.prof", f.Name == "primary.vdex":
			found = DM
		case strings.HasSuffix(f.Name, ".apk") && found == 0:
			found = Splits
		}
	}
	if found == 0 {
		return Library
	}
	return found
}

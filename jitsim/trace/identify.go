package trace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// Other tools' files that are also called traces, by how they start.
var lookalikes = []struct{ prefix, what string }{
	{"SIMPLEPERF", `a simpleperf recording (Android Studio's "Callstack Sample")`},
	{"PERFILE2", "a perf.data file from simpleperf or perf"},
	{"TRACE:", "atrace output (a system trace)"},
	{"capturing trace", "atrace output (a system trace)"},
	{"# tracer:", "ftrace text (a system trace)"},
	{"<!DOCTYPE", "an HTML page, such as a Systrace report"},
	{"<!doctype", "an HTML page, such as a Systrace report"},
	{"<html", "an HTML page, such as a Systrace report"},
	{"{", "JSON, such as a Chrome trace"},
	{"[", "JSON, such as a Chrome trace"},
	{"----- pid", "a stack dump from an ANR report"},
	{"JAVA PROFILE", "a heap dump"},
	{"FLR\x00", "a JFR recording"},
	{"go 1.", "a Go execution trace"},
	{"PK\x03\x04", "a zip archive, such as an APK or a bug report"},
	{"dex\n", "a DEX file"},
	{"pro\x00", "an ART profile"},
}

const howToRecord = `record one with "adb shell am start --start-profiler FILE --streaming", Debug.startMethodTracing, or Android Studio's "Java/Kotlin Method Recording"`

// notATrace says what a file that starts with head is instead of a method trace.
func notATrace(head []byte) error {
	if len(head) == 0 {
		return errors.New("the file is empty; ART writes a trace only when tracing stops, unless it is streaming, so a process that was killed leaves nothing")
	}
	if bytes.HasPrefix(head, []byte("*version\r")) || bytes.HasPrefix(head, []byte("\xff\xfe*\x00v\x00")) || bytes.HasPrefix(head, []byte("\xef\xbb\xbf*version")) {
		return errors.New(`this method trace was converted as if it were text, which damages its records; copy it again with "adb pull"`)
	}
	what := ""
	for _, l := range lookalikes {
		if bytes.HasPrefix(bytes.TrimLeft(head, "\r\n "), []byte(l.prefix)) {
			what = l.what
		}
	}
	if isPerfetto(head) {
		what = `a Perfetto trace (Android Studio's "System Trace")`
	}
	if what == "" {
		return fmt.Errorf(`not an ART method trace, which starts with "*version" or "SLOW"; %s`, howToRecord)
	}
	return fmt.Errorf("this is %s, not an ART method trace; %s", what, howToRecord)
}

// isPerfetto reports whether head is a run of protobuf fields number 1.
func isPerfetto(head []byte) bool {
	for range 3 {
		if head[0] != '\n' {
			return false
		}
		size, n := binary.Uvarint(head[1:])
		if n <= 0 {
			return false
		}
		if head = head[1+n:]; size >= uint64(len(head)) {
			// Text that starts with a blank line has no control bytes.
			return bytes.ContainsFunc(head, func(r rune) bool { return r < '\t' })
		}
		head = head[size:]
	}
	return true
}

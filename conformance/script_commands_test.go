package conformance

import (
	"archive/zip"
	"bytes"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

type scriptCommand = func(ts *testscript.TestScript, negated bool, args []string)

// scriptCommands are the commands that scripts have beside testscript's own.
var scriptCommands = map[string]scriptCommand{
	"status":     withUsage("status CODE PROGRAM [ARG...]", 2, scriptStatus),
	"saveas":     withUsage("saveas FORM[,FORM...] IN OUT", 3, scriptSaveAs),
	"unhex":      withUsage("unhex OUT HEX...", 2, scriptUnhex),
	"poke":       withUsage("poke FILE OFFSET HEX...", 3, scriptPoke),
	"truncate":   withUsage("truncate FILE SIZE", 2, scriptTruncate),
	"mkzip":      withUsage("mkzip [-store] OUT ENTRY[=FILE]...", 2, scriptMkzip),
	"mktrace":    withUsage("mktrace VERSION[,streaming][,gzip] IN OUT", 3, scriptMktrace),
	"mkperfetto": withUsage("mkperfetto FORM IN OUT", 3, scriptMkperfetto),
	"unzip":      withUsage("unzip ARCHIVE ENTRY OUT", 3, scriptUnzip),
}

// withUsage makes a command that cannot be negated and takes at least minArgs.
func withUsage(usage string, minArgs int, run func(*testscript.TestScript, []string)) scriptCommand {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < minArgs {
			ts.Fatalf("usage: %s", usage)
		}
		run(ts, args)
	}
}

// scriptStatus is exec for a program that must exit with one exact code.
func scriptStatus(ts *testscript.TestScript, args []string) {
	want, got := scriptNumber(ts, args[0]), 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	// A panic exits 2, as our own errors do.
	if strings.Contains(ts.ReadFile("stderr"), "\ngoroutine ") {
		ts.Fatalf("%s crashed", args[1])
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

var savedEncodings = map[string]encoding.Encoding{
	"bom":     unicode.UTF8BOM,
	"utf16le": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"utf16be": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// scriptSaveAs copies a text file as another editor would save it. The forms
// are applied in order, so crlf goes before an encoding.
func scriptSaveAs(ts *testscript.TestScript, args []string) {
	text := ts.ReadFile(args[1])
	for form := range strings.SplitSeq(args[0], ",") {
		if form == "crlf" {
			text = strings.ReplaceAll(text, "\n", "\r\n")
			continue
		}
		saved, ok := savedEncodings[form]
		if !ok {
			ts.Fatalf("unknown form %q (want crlf, bom, utf16le or utf16be)", form)
		}
		var err error
		text, err = saved.NewEncoder().String(text)
		ts.Check(err)
	}
	scriptWrite(ts, args[2], []byte(text))
}

// scriptUnhex writes a binary file.
func scriptUnhex(ts *testscript.TestScript, args []string) {
	scriptWrite(ts, args[0], scriptHex(ts, args[1:]))
}

// scriptPoke overwrites bytes inside a file.
func scriptPoke(ts *testscript.TestScript, args []string) {
	data, offset, patch := []byte(ts.ReadFile(args[0])), scriptNumber(ts, args[1]), scriptHex(ts, args[2:])
	if offset < 0 || offset+len(patch) > len(data) {
		ts.Fatalf("%s has only %d bytes", args[0], len(data))
	}
	copy(data[offset:], patch)
	scriptWrite(ts, args[0], data)
}

func scriptTruncate(ts *testscript.TestScript, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(scriptNumber(ts, args[1]))))
}

// scriptMkzip writes an archive. An entry without =FILE is the file of that name.
func scriptMkzip(ts *testscript.TestScript, args []string) {
	method := zip.Deflate
	if args[0] == "-store" {
		method, args = zip.Store, args[1:]
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, arg := range args[1:] {
		name, file, renamed := strings.Cut(arg, "=")
		if !renamed {
			file = name
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		ts.Check(err)
		_, err = entry.Write([]byte(ts.ReadFile(file)))
		ts.Check(err)
	}
	ts.Check(archive.Close())
	scriptWrite(ts, args[0], data.Bytes())
}

// scriptUnzip copies one entry out of an archive.
func scriptUnzip(ts *testscript.TestScript, args []string) {
	archive, err := zip.OpenReader(ts.MkAbs(args[0]))
	ts.Check(err)
	defer archive.Close()
	data, err := fs.ReadFile(archive, args[1])
	ts.Check(err)
	scriptWrite(ts, args[2], data)
}

func scriptNumber(ts *testscript.TestScript, text string) int {
	n, err := strconv.ParseInt(text, 0, 0)
	ts.Check(err)
	return int(n)
}

func scriptHex(ts *testscript.TestScript, words []string) []byte {
	data, err := hex.DecodeString(strings.Join(words, ""))
	ts.Check(err)
	return data
}

func scriptWrite(ts *testscript.TestScript, name string, data []byte) {
	ts.Check(os.WriteFile(ts.MkAbs(name), data, 0o666))
}

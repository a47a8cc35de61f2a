package input

import (
	"archive/zip"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/recording/dump"
	"github.com/artprof/artprof/libprofile/rules"
)

const (
	aarRules      = "baseline-prof.txt"
	bundleMapping = "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map"
)

// ReadRules returns a file of rules for each of the [RulePaths] of paths, and
// the files on disk that it read. An AAR without rules gives a file with none.
// Bad lines are in [rules.File.Errors], and not in the error.
func ReadRules(dialect rules.Dialect, paths ...string) (files []*rules.File, read []string, err error) {
	for _, path := range paths {
		members, err := RulePaths(path)
		if err != nil {
			return nil, nil, err
		}
		for _, member := range members {
			// Builds pass hundreds of these, so none stays open.
			f, err := Open(member)
			if err != nil {
				return nil, nil, err
			}
			file, err := f.Rules(dialect)
			if f.Close(); err != nil {
				return nil, nil, err
			}
			if file == nil {
				file = &rules.File{Name: f.Name}
			}
			files, read = append(files, file), append(read, f.Paths...)
		}
	}
	return files, read, nil
}

// RuleFiles is [ReadRules] for a file or a folder that is open already.
func (f *File) RuleFiles(dialect rules.Dialect) ([]*rules.File, error) {
	if f.members != nil {
		files, _, err := ReadRules(dialect, f.members...)
		return files, err
	}
	file, err := f.Rules(dialect)
	if file == nil {
		return nil, err
	}
	return []*rules.File{file}, nil
}

// Rules returns the rules in a text file, or in an AAR's baseline-prof.txt. An
// AAR without that has none, and gives nil. Bad lines are in
// [rules.File.Errors], and not in the error.
//
// A folder gives the rules of all its files as one. [ReadRules] keeps them apart.
func (f *File) Rules(dialect rules.Dialect) (*rules.File, error) {
	name, text, encoding, err := f.ruleText()
	if name == "" || err != nil {
		return nil, err
	}
	file := rules.Parse(name, text, dialect)
	file.Encoding = encoding
	if f.members != nil && len(file.Errors) > 0 {
		// A bad line is reported in the file that has it.
		members, _, err := ReadRules(dialect, f.members...)
		if err != nil {
			return nil, err
		}
		file.Errors = nil
		for _, member := range members {
			file.Errors = append(file.Errors, member.Errors...)
		}
	}
	return file, nil
}

// RuleText returns what [File.Rules] parses, and its name for messages, which
// is "" for an AAR without rules. A device's raw dump of a profile comes back as
// rules, each on the line that it came from.
func (f *File) RuleText() (name, text string, err error) {
	name, text, _, err = f.ruleText()
	return name, text, err
}

func (f *File) ruleText() (name, text, encoding string, err error) {
	switch {
	case f.members != nil:
		text, err = f.folderText()
		return f.Name, text, "", err
	case f.Kind == Rules && !f.isTextMapping(), f.Kind == Empty:
		if text, encoding, err = readText(f.Name, f.reader(), f.size); err != nil || !dump.IsRaw(text) {
			return f.Name, text, encoding, err
		}
		raw, err := dump.Parse(f.Name, text)
		if err != nil {
			return "", "", "", err
		}
		return f.Name, raw.Text(), encoding, nil
	case f.Kind != AAR:
		return "", "", "", f.isNot(WantRules)
	}
	entry, err := f.find(aarRules)
	if entry == nil {
		return "", "", "", err
	}
	r, err := f.openEntry(entry)
	if err != nil {
		return "", "", "", err
	}
	name = f.Name + ": " + entry.Name
	text, encoding, err = readText(name, r, int64(entry.UncompressedSize64))
	return name, text, encoding, err
}

// readText also returns the [textfile.MarkedEncoding].
func readText(name string, r io.Reader, size int64) (text, encoding string, err error) {
	const longestMark = 3
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(longestMark) // reading meets any error again
	encoding = textfile.MarkedEncoding(bytes.NewReader(start))
	text, err = textfile.Read(name, buffered, size)
	return text, encoding, err
}

func (f *File) folderText() (string, error) {
	var all strings.Builder
	for _, path := range f.members {
		member, err := Open(path)
		if err != nil {
			return "", err
		}
		_, text, err := member.RuleText()
		if member.Close(); err != nil {
			return "", err
		}
		if all.Len()+len(text) > textfile.MaxSize {
			return "", fmt.Errorf("%s: its files add up to more than the limit of %d MiB for text", f.Name, textfile.MaxSize>>20)
		}
		if all.WriteString(text); text != "" && !strings.HasSuffix(text, "\n") {
			all.WriteByte('\n')
		}
	}
	return all.String(), nil
}

// HasMapping reports whether the file, which may be nil, is an app bundle that
// holds its R8 mapping.
func (f *File) HasMapping() bool {
	if f == nil {
		return false
	}
	entry, err := f.find(bundleMapping)
	return entry != nil || err != nil
}

// Mapping returns the R8 mapping that the file is, or that an app bundle holds.
// Any other file is an error. Package build also checks that it fits the app.
func (f *File) Mapping() (*r8map.Mapping, error) {
	switch {
	case f.Kind == Partitioned:
		return r8map.ReadPartitioned(f.Name, f.App.Archive.Reader)
	case f.Kind == Rules && f.members == nil, f.Kind == Empty:
		return r8map.Read(f.Name, f.reader(), f.size)
	}
	entry, err := f.find(bundleMapping)
	if err != nil {
		return nil, err
	} else if entry == nil {
		return nil, f.isNot(WantMapping)
	}
	r, err := f.openEntry(entry)
	if err != nil {
		return nil, err
	}
	return r8map.Read(f.Name+": "+entry.Name, r, int64(entry.UncompressedSize64))
}

// openEntry inflates an entry at once, which is several times faster, unless it
// is so large that memory matters more.
func (f *File) openEntry(entry *zip.File) (r io.Reader, err error) {
	const largestWhole = 64 << 20
	if size := entry.UncompressedSize64; size > largestWhole && size <= textfile.MaxSize {
		r, err = entry.Open() // it holds nothing that needs closing
	} else {
		var data []byte
		data, err = f.App.Archive.Read(entry, textfile.MaxSize)
		r = bytes.NewReader(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return r, nil
}

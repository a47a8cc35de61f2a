package input

import (
	"archive/zip"
	"bytes"
	"fmt"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

const (
	aarRules      = "baseline-prof.txt"
	bundleMapping = "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map"
)

// Rules returns the rules in a text file, or in an AAR's baseline-prof.txt. An
// AAR without that has none, and gives nil. Bad lines are in
// [rules.File.Errors], and not in the error.
func (f *File) Rules(dialect rules.Dialect) (*rules.File, error) {
	name, text, err := f.RuleText()
	if name == "" || err != nil {
		return nil, err
	}
	return rules.Parse(name, text, dialect), nil
}

// RuleText returns what [File.Rules] parses, and its name for messages, which
// is "" for an AAR without rules.
func (f *File) RuleText() (name, text string, err error) {
	switch f.Kind {
	case Rules, Empty:
		text, err := textfile.Read(f.Name, f.reader(), f.size)
		return f.Name, text, err
	case AAR:
		entry, err := f.find(aarRules)
		if entry == nil {
			return "", "", err
		}
		return f.entryText(entry)
	case Profile, DM, APK, AAB, Splits:
		return "", "", fmt.Errorf(`%s is %s, not rule text or an AAR; "profman show --rules" prints a profile's rules`, f.Name, f.Kind.Noun())
	}
	return "", "", fmt.Errorf("%s is %s, not rule text or an AAR", f.Name, f.Kind.Noun())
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
// Any other file is an error.
func (f *File) Mapping() (*r8map.Mapping, error) {
	if f.Kind == Rules || f.Kind == Empty {
		return r8map.Read(f.Name, f.reader(), f.size)
	}
	entry, err := f.find(bundleMapping)
	if err != nil {
		return nil, err
	} else if entry == nil {
		return nil, fmt.Errorf("%s is %s, not a mapping.txt or an app bundle that holds one", f.Name, f.Kind.Noun())
	}
	name, text, err := f.entryText(entry)
	if err != nil {
		return nil, err
	}
	return r8map.Parse(name, text)
}

func (f *File) entryText(entry *zip.File) (name, text string, err error) {
	name = f.Name + ": " + entry.Name
	data, err := f.App.Archive.Read(entry, textfile.MaxSize)
	if err != nil {
		return "", "", fmt.Errorf("%s: %w", f.Name, err)
	}
	text, err = textfile.Read(name, bytes.NewReader(data), int64(len(data)))
	return name, text, err
}

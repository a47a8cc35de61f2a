// Package input opens any file that a user may name where profiles are
// concerned, tells by its content what it is, and gives what it holds: a
// profile, a .profm, rules, DEX files, class files or an R8 mapping.
//
// Opening reads only a zip's directory and the DEX headers. Every error names
// the file.
package input

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
)

// Kind is what a file is. Its value is the name for machines.
type Kind string

// The kinds of file.
const (
	Empty    Kind = "empty" // zero bytes: both a profile and rule text, with nothing in it
	Rules    Kind = "rules" // any text
	Profile  Kind = "profile"
	Metadata Kind = "profm"
	DM       Kind = "dm"
	APK      Kind = "apk" // or any other zip with DEX files at its root
	AAB      Kind = "aab"
	Splits   Kind = "splits" // several APKs: a zip or a folder of them, or a list
	AAR      Kind = "aar"
	JAR      Kind = "jar" // of class files
	Zip      Kind = "zip" // with nothing of the above
	Class    Kind = "class"
	Dex      Kind = "dex"
)

// Noun names the kind in a sentence: "an APK".
func (k Kind) Noun() string {
	return map[Kind]string{
		Empty: "an empty file", Rules: "text", Profile: "a binary profile", Metadata: "a .profm file",
		DM: "a .dm archive", APK: "an APK", AAB: "an app bundle", Splits: "a set of APKs",
		AAR: "an AAR", JAR: "a JAR of class files",
		Zip: "a zip archive without code", Class: "a class file", Dex: "a DEX file",
	}[k]
}

// MaxPipedSize is the most bytes taken from a pipe, which must be held in memory.
const MaxPipedSize = 1 << 30

// File is an open input. Its methods decode afresh on each call, and are safe
// for concurrent use.
type File struct {
	Name string // for messages
	Kind Kind
	// Paths lists the files on disk that were opened, so that a caller can keep
	// from overwriting them.
	Paths []string
	// App holds the DEX files, of which there may be none, and the zip archive.
	// It is nil for text, a profile and a .profm.
	App *app.App

	source  io.ReaderAt
	size    int64
	closers []io.Closer
}

// Open opens the file at path, or the split APKs in the folder at path.
func Open(path string) (*File, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return FromFile(handle)
}

// FromFile is [Open] for an open file, which it takes over and closes.
func FromFile(handle *os.File) (*File, error) {
	f, err := fromHandle(handle)
	if err != nil {
		handle.Close()
		return nil, err
	}
	f.Paths, f.closers = append(f.Paths, handle.Name()), append(f.closers, handle)
	return f, nil
}

func fromHandle(handle *os.File) (*File, error) {
	info, err := handle.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return openFolder(handle.Name())
	case info.Mode().IsRegular():
		return New(handle.Name(), handle, info.Size())
	}
	// A look at the start refuses an endless device at once.
	var data bytes.Buffer
	if _, err := io.CopyN(&data, handle, sniffSize); err == nil {
		if _, err := sniff(handle.Name(), data.Bytes()); err != nil {
			return nil, err
		}
	}
	if _, err := data.ReadFrom(io.LimitReader(handle, MaxPipedSize)); err != nil {
		return nil, err
	}
	if data.Len() > MaxPipedSize {
		return nil, fmt.Errorf("%s: more than the limit of %d bytes for a pipe; save it as a file", handle.Name(), MaxPipedSize)
	}
	return FromBytes(handle.Name(), data.Bytes())
}

// FromBytes is [Open] for a file in memory.
func FromBytes(name string, data []byte) (*File, error) {
	return New(name, bytes.NewReader(data), int64(len(data)))
}

// New is [Open] for size bytes of r. name is for messages, and for the keys of
// the DEX files.
func New(name string, r io.ReaderAt, size int64) (*File, error) {
	f := &File{Name: name, source: r, size: size}
	start := make([]byte, min(size, sniffSize))
	_, err := io.ReadFull(f.reader(), start)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if f.Kind, err = sniff(name, start); err != nil {
		return nil, err
	}
	if f.Kind == APK || f.Kind == Dex {
		if f.App, err = app.New(name, r, size, dex.Location(filepath.ToSlash(name))); err != nil {
			return nil, err
		}
		f.Kind = classify(f.App)
	}
	return f, nil
}

// Bytes returns the file as it is stored, or nil for split APKs that are not
// one file.
func (f *File) Bytes() *io.SectionReader {
	if f.source == nil {
		return nil
	}
	return f.reader()
}

func (f *File) reader() *io.SectionReader { return io.NewSectionReader(f.source, 0, f.size) }

const sniffSize = 512

// sniff tells a file's kind by its start. It takes every zip for an APK.
func sniff(name string, start []byte) (Kind, error) {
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
	}
	if _, err := textfile.Read(name, bytes.NewReader(start), 0); err != nil {
		return "", fmt.Errorf("not a profile, a .profm, a .dm, an app or a library, and not text: %w", err)
	}
	return Rules, nil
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
	case slices.ContainsFunc(a.Archive.File, isClassEntry):
		return JAR
	}
	return Zip
}

// OpenApp opens an app that must have DEX files: one APK, AAB or DEX file, or
// split APKs in a zip, in a folder or named one by one.
func OpenApp(paths ...string) (f *File, err error) {
	switch len(paths) {
	case 0:
		return nil, errors.New("no app was named")
	case 1:
		f, err = Open(paths[0])
	default:
		f, err = openSplits(strings.Join(paths, ", "), paths)
	}
	if err == nil && !f.HasDex() {
		f.Close()
		return nil, f.notAnApp()
	}
	return f, err
}

// OpenCode opens an app as [OpenApp] does, and returns it alone, or else opens
// AARs, JARs and class files. Without paths it returns nothing.
func OpenCode(paths ...string) (files []*File, err error) {
	for _, path := range paths {
		var f *File
		if f, err = Open(path); err != nil {
			break
		}
		files = append(files, f)
	}
	other := slices.IndexFunc(files, func(f *File) bool { return !f.IsLibrary() })
	switch {
	case err != nil:
	case other < 0 || len(files) == 1 && files[0].HasDex():
		return files, nil
	case len(files) == 1 || files[other].Kind != APK && !files[other].HasDex():
		err = files[other].notAnApp()
	default:
		var joined *File
		if joined, err = join(strings.Join(paths, ", "), files); err == nil && !joined.HasDex() {
			err = joined.notAnApp()
		} else if err == nil {
			return []*File{joined}, nil
		}
	}
	for _, f := range files {
		f.Close()
	}
	return nil, err
}

// IsLibrary reports whether [File.Classes] can read the file.
func (f *File) IsLibrary() bool {
	return f.Kind == AAR || f.Kind == JAR || f.Kind == Class || f.Kind == Zip
}

// HasDex reports whether the file holds any DEX file. f may be nil.
func (f *File) HasDex() bool { return f != nil && f.App != nil && len(f.App.Dex) > 0 }

func (f *File) notAnApp() error {
	if f.Kind == APK || f.Kind == AAB || f.Kind == Splits {
		return fmt.Errorf("%s holds no classes.dex; of split APKs, name the base or the folder with all of them", f.Name)
	}
	return fmt.Errorf("%s is %s, not an app with DEX files; name an APK or an AAB", f.Name, f.Kind.Noun())
}

func openFolder(folder string) (*File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".apk" && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s is a folder, and holds no APK", folder)
	}
	return openSplits(folder, paths)
}

func openSplits(name string, paths []string) (_ *File, err error) {
	var parts []*File
	defer func() {
		for i := 0; err != nil && i < len(parts); i++ {
			parts[i].Close()
		}
	}()
	for _, path := range paths {
		part, err := Open(path)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return join(name, parts)
}

// join returns the app that parts make up. Closing it closes them.
func join(name string, parts []*File) (_ *File, err error) {
	f := &File{Name: name, Kind: Splits}
	var apps []*app.App
	for _, part := range parts {
		if part.Kind != APK && !part.HasDex() {
			return nil, part.notAnApp()
		}
		f.Paths, f.closers, apps = append(f.Paths, part.Paths...), append(f.closers, part), append(apps, part.App)
	}
	if f.App, err = app.Join(name, apps); err != nil {
		return nil, err
	}
	return f, nil
}

// Close releases the file, which may be nil. What was decoded or loaded from it
// stays usable.
func (f *File) Close() error {
	if f == nil {
		return nil
	}
	var errs []error
	for _, c := range f.closers {
		errs = append(errs, c.Close())
	}
	return errors.Join(errs...)
}

// find returns the zip entry with a name, or nil.
func (f *File) find(name string) (*zip.File, error) {
	if f.App == nil || f.App.Archive == nil {
		return nil, nil
	}
	entry, err := f.App.Archive.Find(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return entry, nil
}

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

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
)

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
	members []string // of a folder of rules
	closers []io.Closer
}

// Open opens the file at path, which may be [Stdin] or a pipe. A folder stands
// for the split APKs in it or, if it has none, for its [RulePaths].
func Open(path string) (*File, error) {
	handle, err := OpenHandle(path)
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
	return fromPipe(handle.Name(), handle)
}

// FromBytes is [Open] for a file in memory.
func FromBytes(name string, data []byte) (*File, error) {
	return New(name, bytes.NewReader(data), int64(len(data)))
}

// New is [Open] for size bytes of r. name is for messages, and for the keys of
// the DEX files.
func New(name string, r io.ReaderAt, size int64) (*File, error) {
	f := &File{Name: name, source: r, size: size}
	start := make([]byte, min(size, SniffSize))
	_, err := io.ReadFull(f.reader(), start)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if f.Kind, err = Sniff(name, start); err != nil {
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

// Bytes returns the file as it is stored, or nil for split APKs that are not one
// file. For a folder of rules it is their text, as far as [File.RuleText] has any.
func (f *File) Bytes() *io.SectionReader {
	if f.members != nil {
		text, _ := f.folderText()
		return io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
	}
	if f.source == nil {
		return nil
	}
	return f.reader()
}

func (f *File) reader() *io.SectionReader { return io.NewSectionReader(f.source, 0, f.size) }

// OpenApp opens an app that must have DEX files: one APK, AAB or DEX file, or
// split APKs in a zip, in a folder or named one by one.
func OpenApp(paths ...string) (*File, error) {
	files, err := OpenCode(paths...)
	switch {
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, errors.New("no app was named")
	case !files[0].HasDex():
		closeAll(files)
		return nil, files[0].CheckApp()
	}
	return files[0], nil
}

// OpenCode opens an app as [OpenApp] does, and returns it alone, or else opens
// AARs, JARs and class files. Without paths it returns nothing.
func OpenCode(paths ...string) (files []*File, err error) {
	if files, err = openAll(paths); err != nil {
		return nil, err
	}
	other := slices.IndexFunc(files, func(f *File) bool { return !f.IsLibrary() })
	switch {
	case other < 0 || len(files) == 1 && files[0].HasDex():
		return files, nil
	case len(files) == 1 || files[other].Kind != APK && !files[other].HasDex():
		err = files[other].CheckApp()
	default:
		var joined *File
		if joined, err = join(strings.Join(paths, ", "), files, app.Join); err == nil && !joined.HasDex() {
			err = joined.CheckApp()
		} else if err == nil {
			return []*File{joined}, nil
		}
	}
	closeAll(files)
	return nil, err
}

func openAll(paths []string) (files []*File, _ error) {
	for _, path := range paths {
		f, err := Open(path)
		if err != nil {
			closeAll(files)
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}

func closeAll(files []*File) {
	for _, f := range files {
		f.Close()
	}
}

// IsLibrary reports whether [File.Classes] can read the file.
func (f *File) IsLibrary() bool {
	return f.Kind == AAR || f.Kind == JAR || f.Kind == Class || f.Kind == Zip
}

// HasDex reports whether the file holds any DEX file. f may be nil.
func (f *File) HasDex() bool { return f != nil && f.App != nil && len(f.App.Dex) > 0 }

// CheckApp returns why the file is not an app with DEX files, or nil if it is.
func (f *File) CheckApp() error {
	if f.HasDex() {
		return nil
	}
	if f.Kind == APK || f.Kind == AAB || f.Kind == Splits {
		return fmt.Errorf("%s holds no classes.dex; of split APKs, name the base or the folder with all of them", f.Name)
	}
	return f.isNot(WantApp)
}

func openSplits(folder string, paths []string) (*File, error) {
	parts, err := openAll(paths)
	if err != nil {
		return nil, err
	}
	f, err := join(folder, parts, app.JoinFound)
	if err != nil {
		closeAll(parts)
	}
	return f, err
}

// join returns the app that parts make up. Closing it closes them.
func join(name string, parts []*File, joinApps func(string, []*app.App) (*app.App, error)) (_ *File, err error) {
	f := &File{Name: name, Kind: Splits}
	var apps []*app.App
	for _, part := range parts {
		if part.Kind != APK && !part.HasDex() {
			return nil, part.CheckApp()
		}
		f.Paths, f.closers, apps = append(f.Paths, part.Paths...), append(f.closers, part), append(apps, part.App)
	}
	if f.App, err = joinApps(name, apps); err != nil {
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

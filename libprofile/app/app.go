// Package app opens the files that hold an app's code and profiles: APKs, app
// bundles, sets of split APKs, JARs, bare DEX files and .dm archives. They are
// told apart by content, never by name, and opened read-only.
package app

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/libprofile/dex"
)

// Limits on uncompressed DEX data, in bytes. A full DEX file is about 10 MiB.
const (
	MaxDexSize   = 128 << 20
	MaxTotalSize = 1 << 30 // of all the DEX files in one archive
)

var errTotalSize = fmt.Errorf("its DEX files add up to more than the limit of %d bytes", MaxTotalSize)

// App is an open APK, app bundle, set of APKs, JAR or bare DEX file.
type App struct {
	Name    string   // for messages
	Dex     []*Dex   // in the order that ART searches them
	Archive *Archive // nil for a bare DEX file; of a set of APKs, the base's
	Layout  Layout
	// Parts is each of a set of APKs by itself, the base first.
	Parts []*App
	// Unreachable names the DEX entries that ART never loads, because they come
	// after a gap in the numbering.
	Unreachable []string

	location dex.Location
	closer   io.Closer
	dexBytes uint64 // counted against MaxTotalSize
}

// Layout is how an app's DEX files are packed.
type Layout uint8

// The layouts.
const (
	Plain  Layout = iota // at the root of a zip, as in an APK or a JAR; there may be none
	Bare                 // one DEX file by itself
	Bundle               // in the modules of an AAB
	Split                // in several APKs
)

// Open opens the file at path, as if it were installed at location. It reads
// only the zip directory and the DEX headers; [Dex.Load] reads the rest.
func Open(path string, location dex.Location) (*App, error) { return open(path, location, FromFile) }

// OpenCode is [Open] for a caller that needs only the DEX files. It is faster on an
// APK with many resources, and [App.Archive] may then list nothing else.
func OpenCode(path string, location dex.Location) (*App, error) {
	return open(path, location, codeFromFile)
}

func open(path string, location dex.Location, from func(*os.File, dex.Location) (*App, error)) (*App, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	a, err := from(f, location)
	if err != nil {
		f.Close()
		return nil, err
	}
	a.closer = f
	return a, nil
}

// FromFile is [Open] for an open file, which must stay open while the app is in
// use. Its offset does not matter and does not change.
func FromFile(f *os.File, location dex.Location) (*App, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file, so not an APK, a JAR or a DEX file", f.Name())
	}
	return New(f.Name(), f, info.Size(), location)
}

// codeFromFile leaves all but a sound, plain APK or JAR to [FromFile].
func codeFromFile(f *os.File, location dex.Location) (*App, error) {
	if archive := dexEntriesOf(f); archive != nil {
		a := &App{Name: f.Name(), Archive: archive, location: location}
		if a.addEntries("", archive.File) == nil && len(a.Dex) > 0 {
			return a, nil
		}
	}
	return FromFile(f, location)
}

// FromBytes is [Open] for a file in memory.
func FromBytes(name string, data []byte, location dex.Location) (*App, error) {
	return New(name, bytes.NewReader(data), int64(len(data)), location)
}

// New is [Open] for size bytes of r. name is for messages.
func New(name string, r io.ReaderAt, size int64, location dex.Location) (*App, error) {
	a, err := newSingle(name, r, size, location)
	if err != nil || a.Layout != Plain || len(a.Dex) > 0 {
		return a, err
	}
	return a.expandSet()
}

// newSingle is [New] without looking into archives within the archive.
func newSingle(name string, r io.ReaderAt, size int64, location dex.Location) (*App, error) {
	a := &App{Name: name, location: location}
	start, err := pages.Read(r, 0, int(min(size, dex.HeaderSize)))
	switch {
	case err != nil:
	case dex.HasMagic(start):
		a.Layout, err = Bare, a.addBare(r, size, start)
	case HasZipMagic(start):
		if a.Archive, err = NewArchive(r, size); err == nil {
			err = a.addEntries("", a.Archive.File)
		}
		if err == nil && len(a.Dex) == 0 && isBundle(a.Archive) {
			a.Layout, err = Bundle, a.addModules()
		}
	default:
		err = errors.New("not an APK, a JAR or a DEX file")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

// Close releases the file that [Open] opened. DEX files that are loaded stay usable.
func (a *App) Close() error {
	if a.closer == nil {
		return nil
	}
	return a.closer.Close()
}

func (a *App) addBare(r io.ReaderAt, size int64, start []byte) error {
	if size > MaxDexSize {
		return fmt.Errorf("is %d bytes, more than the limit of %d for a DEX file", size, MaxDexSize)
	}
	return a.addSource(source{name: a.Name, size: size, start: start,
		checksum: func(_ int, h dex.Header) uint32 { return h.Checksum },
		crc: sync.OnceValues(func() (uint32, error) {
			sum := crc32.NewIEEE()
			_, err := io.Copy(sum, io.NewSectionReader(r, 0, size))
			return sum.Sum32(), err
		}),
		load: func() ([]*dex.File, error) {
			data, err := pages.Read(r, 0, int(size))
			if err != nil {
				return nil, err
			}
			return dex.Parse(data)
		}})
}

// addEntries adds classes.dex, classes2.dex and so on from those of files that
// are in one folder, up to the first that is missing.
func (a *App) addEntries(folder string, files []*zip.File) error {
	var candidates []*zip.File
	byName := map[string]*zip.File{}
	for _, f := range files {
		if name, ok := strings.CutPrefix(f.Name, folder); ok && dex.IsEntryName(name) {
			if byName[name] != nil {
				return &DuplicateError{f.Name}
			}
			candidates, byName[name] = append(candidates, f), f
		}
	}
	for n := 1; byName[dex.EntryName(n)] != nil; n++ {
		f := byName[dex.EntryName(n)]
		delete(byName, dex.EntryName(n))
		if err := a.addEntry(f); err != nil {
			return err
		}
	}
	for _, f := range candidates {
		if byName[f.Name[len(folder):]] != nil {
			a.Unreachable = append(a.Unreachable, f.Name)
		}
	}
	return nil
}

func (a *App) addEntry(f *zip.File) error {
	start, err := a.Archive.readPrefix(f, MaxDexSize, dex.HeaderSize)
	if a.dexBytes += f.UncompressedSize64; err == nil && a.dexBytes > MaxTotalSize {
		return errTotalSize
	}
	if err == nil {
		err = a.addSource(source{name: a.Name + ": " + f.Name, size: int64(f.UncompressedSize64), start: start,
			checksum: func(member int, _ dex.Header) uint32 { return f.CRC32 + uint32(member) },
			load:     func() ([]*dex.File, error) { return a.Archive.readDex(f) }})
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}

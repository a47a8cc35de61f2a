// Package build opens one build of an app: its code, its R8 mapping, and the
// names that they give each other. Ask it whether the build is obfuscated,
// whether the mapping fits, what a class or method was called in the source,
// and which code is the app's own.
//
// Opening reads only zip directories. Everything else is read when it is first
// asked for, and once. No method hands out a mapping that does not fit the app.
package build

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A Build is an app or a set of libraries, with its mapping if it has one. It
// may also be a mapping alone. It is safe for concurrent use.
type Build struct {
	// Name is that of the code, for messages.
	Name string
	// File is the app or the first library. It is nil for a mapping alone, and
	// for a build that [Of] made.
	File *input.File
	// App is nil unless the build has DEX files.
	App *app.App
	// Libraries is the AARs, JARs and class files of a build without DEX files.
	Libraries []*input.File

	mapping source
	opened  []*input.File

	files   func() ([]*dex.File, error)
	parsed  func() (*r8map.Mapping, error) // not yet checked
	checked func() (*r8map.Mapping, error)
	index   func() (*baseline.Index, error)
	classes func() ([]*classfile.Class, error)
}

// source is where a build's mapping comes from.
type source struct {
	name  string
	read  func() (*r8map.Mapping, error) // nil if there is no mapping
	given bool                           // by the caller, and not found in an app bundle
}

// Open opens the code at paths, and the mapping at mappingPath. The code is an
// app as [input.OpenApp] takes it, or any number of AARs, JARs and class files,
// or nothing. If mappingPath is "", an app bundle's own mapping is used.
func Open(paths []string, mappingPath string) (*Build, error) {
	code, err := input.OpenCode(paths...)
	if err != nil {
		return nil, err
	}
	var mapping *input.File
	if mappingPath != "" {
		if mapping, err = input.Open(mappingPath); err != nil {
			closeAll(code)
			return nil, err
		}
	}
	b := New(mapping, code...)
	if b.opened = code; mapping != nil {
		b.opened = append(slices.Clip(code), mapping)
	}
	return b, nil
}

// New is [Open] for files that the caller has opened and will close. mapping
// may be nil. code is one app, or libraries, or nothing.
func New(mapping *input.File, code ...*input.File) *Build {
	b := new(Build)
	var names []string
	for _, f := range code {
		if f != nil {
			b.File, names = cmp.Or(b.File, f), append(names, f.Name)
			if !f.HasDex() {
				b.Libraries = append(b.Libraries, f)
			}
		}
	}
	if b.Name = strings.Join(names, ", "); b.File.HasDex() {
		b.App = b.File.App
	}
	if mapping != nil {
		b.mapping = source{mapping.Name, mapping.Mapping, true}
	} else if b.File.HasMapping() {
		b.mapping = source{b.File.Name, b.File.Mapping, false}
	}
	return b.prepare()
}

// Of is [New] for an app and a mapping that are already in memory. Either may
// be nil.
func Of(a *app.App, mapping *r8map.Mapping) *Build {
	b := &Build{App: a}
	if a != nil {
		b.Name = a.Name
	}
	if mapping != nil {
		b.mapping = source{"", func() (*r8map.Mapping, error) { return mapping, nil }, true}
	}
	return b.prepare()
}

func (b *Build) prepare() *Build {
	b.files = sync.OnceValues(b.loadDex)
	b.parsed = sync.OnceValues(b.readMapping)
	b.checked = sync.OnceValues(b.checkMapping)
	b.index = sync.OnceValues(b.newIndex)
	b.classes = sync.OnceValues(b.readClasses)
	return b
}

// Unmapped returns the same code without a mapping, so that its names are
// those in the DEX files. It is valid until b is closed.
func (b *Build) Unmapped() *Build {
	if !b.HasMapping() {
		return b
	}
	return (&Build{Name: b.Name, File: b.File, App: b.App, Libraries: b.Libraries}).prepare()
}

// Close releases what [Open] opened. b may be nil.
func (b *Build) Close() error {
	if b == nil {
		return nil
	}
	return closeAll(b.opened)
}

func closeAll(files []*input.File) (err error) {
	for _, f := range files {
		err = errors.Join(err, f.Close())
	}
	return err
}

// Prefetch starts to read the DEX files and a mapping that the caller named, for
// a caller that has other work to do first. Errors come from later calls.
func (b *Build) Prefetch() {
	go b.files()
	if b.MappingGiven() {
		go b.parsed()
	}
}

// Dex returns the loaded DEX files, in the order of [app.App.Dex].
func (b *Build) Dex() ([]*dex.File, error) { return b.files() }

func (b *Build) loadDex() ([]*dex.File, error) {
	if b.App == nil {
		return nil, nil
	}
	return app.LoadAll(b.App.Dex)
}

// Classes returns the classes of all the libraries, in order.
func (b *Build) Classes() ([]*classfile.Class, error) { return b.classes() }

func (b *Build) readClasses() (all []*classfile.Class, _ error) {
	for _, f := range b.Libraries {
		classes, err := f.Classes()
		if err != nil {
			return nil, err
		}
		all = append(all, classes...)
	}
	return all, nil
}

// Obfuscated reports whether many of the classes in the DEX files have names
// such as "a" or "b2". It does not read the mapping.
func (b *Build) Obfuscated() (bool, error) {
	files, err := b.Dex()
	return baseline.LooksObfuscated(files), err
}

// LacksMapping reports whether the build is obfuscated and has no mapping, so
// that its names mean nothing to a person or to another build.
func (b *Build) LacksMapping() (bool, error) {
	if b.HasMapping() {
		return false, nil
	}
	return b.Obfuscated()
}

// Index returns the index of the DEX files under the mapping. Its files are
// numbered as in [app.App.Dex].
func (b *Build) Index() (*baseline.Index, error) { return b.index() }

func (b *Build) newIndex() (*baseline.Index, error) {
	if b.App == nil {
		return nil, b.noDex()
	}
	mapping, err := b.parsed()
	if err != nil {
		return nil, err
	}
	dexes, err := b.App.Shipped()
	if err != nil {
		return nil, err
	}
	index, err := baseline.NewIndex(dexes, mapping)
	return index, b.nameMisfit(err)
}

// ErrNoApp is wrapped by the error of a method that needs DEX files, in a build
// that has none.
var ErrNoApp = errors.New("needs an app with DEX files")

func (b *Build) noDex() error {
	if b.File == nil {
		return fmt.Errorf("this %w", ErrNoApp)
	}
	return fmt.Errorf("%s is %s, and this %w", b.File.Name, b.File.Kind.Noun(), ErrNoApp)
}

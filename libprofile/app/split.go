package app

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// BaseAPK is the name that a device gives an app's main APK.
const BaseAPK = "base.apk"

const baseModule = "base"

func isBundle(a *Archive) bool {
	return slices.ContainsFunc(a.File, func(f *zip.File) bool {
		return f.Name == "BundleConfig.pb" || f.Name == baseModule+"/dex/classes.dex"
	})
}

// addModules adds the DEX files of a bundle, at the locations that a device
// gives them: the base module's, then each feature module's by name.
func (a *App) addModules() error {
	modules := map[string][]*zip.File{}
	for _, f := range a.Archive.File {
		if module, rest, _ := strings.Cut(f.Name, "/"); strings.HasPrefix(rest, "dex/") {
			modules[module] = append(modules[module], f)
		}
	}
	names := slices.Sorted(maps.Keys(modules))
	if at := slices.Index(names, baseModule); at > 0 {
		names = slices.Insert(slices.Delete(names, at, at+1), 0, baseModule)
	}
	for _, name := range names {
		part, label := &App{Name: a.Name, Archive: a.Archive, location: BaseAPK}, ""
		if name != baseModule {
			part.location, label = splitLocation(name), name
		}
		if err := part.addEntries(name+"/dex/", modules[name]); err != nil {
			return err
		}
		if err := a.addPart(part, label); err != nil {
			return err
		}
	}
	return nil
}

func (a *App) addPart(part *App, module string) error {
	if a.dexBytes += part.dexBytes; a.dexBytes > MaxTotalSize {
		return errTotalSize
	}
	for _, d := range part.Dex {
		own := *d
		own.Name, own.Module = dex.EntryName(len(a.Dex)+1), cmp.Or(d.Module, module)
		a.Dex = append(a.Dex, &own)
	}
	a.Unreachable = append(a.Unreachable, part.Unreachable...)
	return nil
}

// expandSet returns the app in a zip of APKs, such as bundletool's .apks, or
// else a itself.
func (a *App) expandSet() (*App, error) {
	var splits, others []*zip.File
	for _, f := range a.Archive.File {
		switch folder, name := path.Split(f.Name); {
		case f.Name == manifestEntry:
			return a, nil // an APK without code, whatever its assets hold
		case path.Ext(name) != ".apk":
		case folder == "" || folder == "splits/":
			splits = append(splits, f)
		case folder == "standalones/":
			others = append(others, f)
		}
	}
	if len(splits) == 0 {
		// Each of these is the whole app, for some kind of old device.
		if splits = others; len(splits) == 0 {
			return a, nil
		}
	}
	var parts []*App
	room := int64(MaxTotalSize)
	for _, f := range splits {
		r, err := a.Archive.openNested(f, &room)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", a.Name, f.Name, err)
		}
		part, err := newSingle(a.Name+": "+f.Name, r, int64(f.UncompressedSize64), dex.Location(f.Name))
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return JoinFound(a.Name, parts)
}

// openNested gives random access to an entry. A compressed one has to be held
// in memory, and is charged to room.
func (a *Archive) openNested(f *zip.File, room *int64) (io.ReaderAt, error) {
	if f.Method != zip.Store {
		data, err := a.read(f, *room)
		*room -= int64(len(data))
		return bytes.NewReader(data), err
	}
	if err := a.check(f, a.size); err != nil {
		return nil, err
	}
	offset, err := f.DataOffset()
	return io.NewSectionReader(a.source, offset, int64(f.UncompressedSize64)), err
}

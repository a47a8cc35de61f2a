package input

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/libprofile/app"
)

const aarClasses = "classes.jar"

// isClassEntry leaves out what D8 does: module descriptors, and the variants in
// a multi-release JAR.
func isClassEntry(f *zip.File) bool {
	return path.Ext(f.Name) == ".class" && !strings.HasPrefix(f.Name, "META-INF/") && path.Base(f.Name) != "module-info.class"
}

// Classes returns the class that the file is, or the classes in a JAR or in an
// AAR's classes.jar and libs/*.jar, in the archive's order.
func (f *File) Classes() (_ []*classfile.Class, err error) {
	r := classReader{room: app.MaxTotalSize}
	switch f.Kind {
	case JAR, AAR, Zip: // a JAR may hold only resources
		err = r.readArchive(f.App.Archive, f.Kind == AAR)
	case Class:
		var blob *Blob
		if blob, err = f.whole(); err != nil {
			return nil, err
		}
		err = r.readClass(blob.Data)
	default:
		return nil, f.isNot(WantClasses)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return r.classes, nil
}

type classReader struct {
	classes []*classfile.Class
	room    int64 // how many more bytes may be inflated
}

func (r *classReader) readArchive(archive *app.Archive, nested bool) error {
	for _, entry := range archive.File {
		isJAR := entry.Name == aarClasses || strings.HasPrefix(entry.Name, "libs/") && path.Ext(entry.Name) == ".jar"
		if nested && !isJAR || !nested && !isClassEntry(entry) {
			continue
		}
		if entry.UncompressedSize64 > uint64(r.room) {
			return fmt.Errorf("its class files add up to more than the limit of %d bytes", app.MaxTotalSize)
		}
		data, err := archive.Read(entry, r.room)
		if err != nil {
			return err
		}
		r.room -= int64(len(data))
		if nested {
			err = r.readJAR(data)
		} else {
			err = r.readClass(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
	}
	return nil
}

func (r *classReader) readJAR(data []byte) error {
	jar, err := app.NewArchive(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	return r.readArchive(jar, false)
}

func (r *classReader) readClass(data []byte) error {
	class, err := classfile.Parse(data)
	r.classes = append(r.classes, class)
	return err
}

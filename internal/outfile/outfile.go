// Package outfile writes outputs so that a failure or a kill leaves the old file
// as it was.
package outfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Output is the new content of the file at Path.
type Output struct {
	Path string
	Data []byte
}

// Write replaces the file at path with data, atomically. It follows symbolic
// links and keeps an existing file's mode. A pipe or a device is written to.
func Write(path string, data []byte) error { return WriteAll(Output{path, data}) }

// WriteAll is [Write] for outputs that belong together: none is replaced until
// all have been written.
func WriteAll(outputs ...Output) error {
	var files []*pending
	for _, out := range outputs {
		p, err := begin(out.Path)
		if err != nil {
			return describe(out.Path, err)
		}
		defer p.discard()
		for _, earlier := range files {
			if p.target != "" && p.target == earlier.target {
				return fmt.Errorf("%s is named for two different outputs", out.Path)
			}
		}
		if _, err := p.Write(out.Data); err != nil {
			return describe(out.Path, err)
		}
		files = append(files, p)
	}
	for i, p := range files {
		if err := p.commit(); err != nil {
			return describe(outputs[i].Path, err)
		}
	}
	return nil
}

// Stream is [Write] for content too large to hold: the file is replaced only if
// fill returns nil.
func Stream(path string, fill func(io.Writer) error) error {
	p, err := begin(path)
	if err != nil {
		return describe(path, err)
	}
	defer p.discard()
	w := bufio.NewWriterSize(p, 256<<10)
	err = fill(w)
	// A write error sticks in w, and is a better message than what fill made of it.
	if writeErr := w.Flush(); writeErr != nil {
		return describe(path, writeErr)
	}
	if err != nil {
		return err
	}
	return describe(path, p.commit())
}

// pending is an output that is being written.
type pending struct {
	*os.File
	target  string // the absolute path that commit replaces; "" if written in place
	commit  func() error
	discard func() error // does nothing after commit
}

func begin(path string) (*pending, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	default:
		// Renaming would get around a file's write protection, so ask for it.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		if !old.Mode().IsRegular() {
			return &pending{File: f, commit: f.Close, discard: f.Close}, nil
		}
		f.Close()
	}
	target, err := finalPath(path)
	if err != nil {
		return nil, err
	}
	return beside(target, old)
}

// finalPath follows links to where the file is, or will be.
func finalPath(path string) (string, error) {
	for {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		link, err := os.Readlink(path)
		if err != nil {
			return filepath.Abs(filepath.Join(dir, name))
		}
		// This ends: Stat has refused a cycle of links already.
		if path = link; !filepath.IsAbs(link) {
			path = dir + string(filepath.Separator) + link
		}
	}
}

// describe names the output, and not the temporary file that failed for it.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

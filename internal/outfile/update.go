package outfile

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/artprof/artprof/internal/filelock"
)

// Update stages an output that adds to what its file holds. change is given the
// present content, which may be empty, and returns the new one. The file stays
// locked as ART locks it until the set is committed or closed, so that runs at
// the same time all count. The file may be an input too.
func (s *Set) Update(out Output, change func(old *io.SectionReader) ([]byte, error)) error {
	out = s.completed(out)
	out.Adds = true
	at, err := s.admit(out, s.stagedPlaces())
	if err != nil {
		return err
	}
	p := &pending{place: at}
	s.staged = append(s.staged, p)
	old := io.NewSectionReader(nil, 0, 0)
	if at.replaces() || at.losesContent() {
		if old, err = p.acquire(); err != nil {
			return describe(out.Path, err)
		}
	}
	data, err := change(old)
	if err != nil {
		return err
	}
	if err := p.open(false); err != nil {
		return describe(out.Path, err)
	}
	p.whole = old.Size() > 0
	return p.fill(data)
}

// Peek gives look what [Set.Update] would find at path now, so that a file which
// cannot be added to is refused before the work is done.
func (s *Set) Peek(path string, look func(old *io.SectionReader) error) error {
	at, err := locate(path)
	if err != nil {
		return describe(path, err)
	}
	if !at.losesContent() {
		return look(io.NewSectionReader(nil, 0, 0))
	}
	// ART rewrites a profile in place, so without the lock it could be seen half written.
	f, err := filelock.Open(path, filelock.Wait)
	if errors.Is(err, fs.ErrNotExist) {
		return look(io.NewSectionReader(nil, 0, 0)) // a run that failed took back the file that it had made
	} else if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	return look(io.NewSectionReader(f, 0, info.Size()))
}

// lock is a locked file. If it had to be made for the purpose, it is empty.
type lock struct {
	file   *os.File
	target string
	made   fs.FileInfo
}

// acquire waits for the file's lock, and returns its content.
func (p *pending) acquire() (*io.SectionReader, error) {
	for {
		var made fs.FileInfo
		if !p.isDescriptor() {
			if f, err := os.OpenFile(p.target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err == nil {
				made, _ = f.Stat() // without it, the file merely stays
				f.Close()
			} else if !errors.Is(err, fs.ErrExist) {
				return nil, err
			}
		}
		f, err := filelock.Open(p.path, filelock.Wait)
		if errors.Is(err, fs.ErrNotExist) && !p.isDescriptor() {
			continue // a run that failed took back the file that it had made
		} else if err != nil {
			return nil, err
		}
		err = untilClosed(p, func() (err error) {
			p.lock = &lock{f, p.target, made}
			p.old, err = f.Stat()
			return err
		})
		if err != nil {
			return nil, err
		}
		return io.NewSectionReader(f, 0, p.old.Size()), nil
	}
}

// release does nothing for nil.
func (l *lock) release() {
	if l == nil {
		return
	}
	if now, err := os.Stat(l.target); err == nil && l.made != nil && os.SameFile(now, l.made) && now.Size() == 0 {
		os.Remove(l.target)
	}
	l.file.Close()
}

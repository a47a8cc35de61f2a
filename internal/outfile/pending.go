package outfile

import (
	"errors"
	"os"
)

// pending is an output that is being written.
type pending struct {
	*place
	*os.File
	temporary *temporary // nil if the output is written through
	lock      *lock      // nil unless it is an update
	whole     bool       // the content replaces even that of a descriptor
	complete  bool
}

// temporary is a file that will take an output's place.
type temporary struct {
	*os.File
	rename  func() error
	discard func() error // does nothing after rename
}

// open tries a file without a name first, if tryUnnamed is set.
func (p *pending) open(tryUnnamed bool) (err error) {
	switch {
	case p.isDescriptor():
		p.File, err = openDescriptor(p.fd, p.path)
	case p.old != nil:
		// Renaming would get around a file's write protection, so a file is opened too.
		p.File, err = os.OpenFile(p.path, os.O_WRONLY, 0)
	}
	switch {
	case err != nil:
		return err
	case !p.replaces():
		return nil
	case p.File != nil:
		p.File.Close()
	}
	if tryUnnamed {
		if p.temporary = unnamed(p.target, p.old); p.temporary != nil {
			p.File = p.temporary.File
			return nil
		}
	}
	return untilClosed(p, func() error {
		if p.temporary, err = beside(p.target, p.old); err == nil {
			p.File = p.temporary.File
		}
		return err
	})
}

func (p *pending) fill(data []byte) error {
	if p.whole && p.isDescriptor() {
		return describe(p.path, overwrite(p.File, data))
	}
	if _, err := p.Write(data); err != nil {
		return describe(p.path, err)
	}
	return p.finish()
}

// finish meets any error that the disk still has in store, so that next to
// nothing can fail once the first file is renamed.
func (p *pending) finish() (err error) {
	if p.temporary != nil {
		err = p.Sync()
	} else {
		err = errors.Join(DropTail(p.File), p.File.Close())
	}
	p.complete = err == nil
	return describe(p.path, err)
}

func (p *pending) commit() error {
	if p.temporary == nil {
		return nil
	}
	return p.temporary.rename()
}

// removeTraces deletes what was made for an output that is not committed.
func (p *pending) removeTraces() {
	if p.temporary != nil {
		_ = p.temporary.discard() // the error that led here is the one to report
	}
	p.lock.release()
}

func (p *pending) close() {
	closed(p)
	if p.File != nil {
		p.File.Close()
	}
}

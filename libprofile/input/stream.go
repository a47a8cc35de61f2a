package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/artprof/artprof/internal/piped"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// MaxPipedSize is the most bytes taken from a pipe, which must be held in memory.
const MaxPipedSize = 1 << 30

// ErrPipeTooLong is wrapped by the error for a pipe past [MaxPipedSize].
var ErrPipeTooLong = errors.New("more than the limit of 1 GiB for a pipe")

// ErrStdinTwice is returned if standard input is opened again. It would seem to
// be empty, and an empty file is a valid profile.
var ErrStdinTwice = errors.New("standard input is named twice, but can be read only once")

var stdinTaken atomic.Bool

// OpenHandle is [os.Open] that also takes [Stdin], for a caller that reads a
// file as a stream.
func OpenHandle(path string) (*os.File, error) {
	if (path == Stdin || path == os.Stdin.Name()) && stdinTaken.Swap(true) {
		return nil, ErrStdinTwice
	}
	if path == Stdin {
		return os.Stdin, nil
	}
	return os.Open(path)
}

func fromPipe(name string, r io.Reader) (*File, error) {
	// A look at the start refuses an endless device at once.
	start, err := io.ReadAll(io.LimitReader(r, SniffSize))
	if err != nil {
		return nil, err
	}
	if _, err := Sniff(name, start); err != nil {
		return nil, err
	}
	if len(start) < SniffSize {
		return FromBytes(name, start)
	}
	data, err := piped.Read(io.MultiReader(bytes.NewReader(start), r), MaxPipedSize)
	if errors.Is(err, piped.ErrTooLong) {
		return nil, fmt.Errorf("%s: %w", name, ErrPipeTooLong)
	} else if err != nil {
		return nil, err
	}
	return New(name, data, data.Size())
}

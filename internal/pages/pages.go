// Package pages gets large buffers with few page faults. A process that lives for
// 40 ms otherwise spends a quarter of them touching memory for the first time.
package pages

import (
	"errors"
	"io"
	"unsafe"
)

// large is the size from which a system call pays for itself.
const large = 1 << 20

// Make returns n zero items, for a caller that will fill most of them.
func Make[T any](n int) []T {
	var item T
	if n*int(unsafe.Sizeof(item)) < large {
		return make([]T, n)
	}
	return makeLarge[T](n)
}

// Read returns n bytes of r from offset.
func Read(r io.ReaderAt, offset int64, n int) ([]byte, error) {
	data := Make[byte](n)
	_, err := io.ReadFull(io.NewSectionReader(r, offset, int64(n)), data)
	return data, err
}

// View calls use with n bytes of r from offset, which it must neither change nor
// keep, nor hand to another goroutine. A large part of a file is not copied.
func View(r io.ReaderAt, offset int64, n int, use func([]byte) error) error {
	if n >= large {
		if err := viewMapped(r, offset, n, use); err != errNotMapped {
			return err
		}
	}
	data, err := Read(r, offset, n)
	if err != nil {
		return err
	}
	return use(data)
}

var errNotMapped = errors.New("cannot be mapped")

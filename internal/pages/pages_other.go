//go:build !linux

package pages

import "io"

func allocLarge(n int) []byte { return make([]byte, n) }

func viewMapped(io.ReaderAt, int64, int, func([]byte) error) error { return errNotMapped }

//go:build !linux

package pages

import "io"

func makeLarge[T any](n int) []T { return make([]T, n) }

func viewMapped(io.ReaderAt, int64, int, func([]byte) error) error { return errNotMapped }

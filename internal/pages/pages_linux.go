package pages

import (
	"errors"
	"io"
	"os"
	"runtime/debug"
	"unsafe"

	"golang.org/x/sys/unix"
)

// makeLarge asks for huge pages, which must be aligned. The slack costs nothing
// while it is not touched.
func makeLarge[T any](n int) []T {
	const hugePage = 2 << 20
	var item T
	size := int(unsafe.Sizeof(item))
	whole := (n*size + hugePage/2) / hugePage * hugePage // a short tail stays on small pages
	items := make([]T, (max(n*size, whole)+hugePage)/size+2)
	start := unsafe.Pointer(&items[0])
	lead := int(-uintptr(start) % hugePage)
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Add(start, lead)), whole), unix.MADV_HUGEPAGE) // only a hint
	return items[(lead+size-1)/size:][:n:n]
}

func viewMapped(r io.ReaderAt, offset int64, n int, use func([]byte) error) (err error) {
	f, ok := r.(*os.File)
	if !ok {
		return errNotMapped
	}
	lead := int(offset % int64(os.Getpagesize()))
	mapped, err := unix.Mmap(int(f.Fd()), offset-int64(lead), lead+n, unix.PROT_READ, unix.MAP_SHARED|unix.MAP_POPULATE)
	if err != nil {
		return errNotMapped
	}
	defer unix.Munmap(mapped)
	// Touching a page past the file's end is a fault, and not a read error.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = errors.New("the file ends early, or could not be read")
		default:
			panic(cause)
		}
	}()
	return use(mapped[lead:])
}

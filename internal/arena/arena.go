// Package arena builds strings in bulk.
package arena

import (
	"unsafe"

	"github.com/artprof/artprof/internal/pages"
)

// Strings makes many short strings with few allocations and no copying. The zero
// value is ready to use.
type Strings struct {
	free  []byte
	block int // the size of the latest allocation
}

// Start returns an empty slice to append the next string to.
func (a *Strings) Start() []byte {
	if cap(a.free) < 1<<10 {
		a.block = min(max(8*a.block, 32<<10), 2<<20)
		a.free = pages.Make[byte](a.block)[:0]
	}
	return a.free
}

// Keep returns what was appended to [Strings.Start], which must not change again.
func (a *Strings) Keep(b []byte) string {
	a.free = b[len(b):]
	return unsafe.String(unsafe.SliceData(b), len(b))
}

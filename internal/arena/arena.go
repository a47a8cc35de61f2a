// Package arena builds strings in bulk.
package arena

import "unsafe"

// Strings makes many short strings with few allocations and no copying. The zero
// value is ready to use.
type Strings struct{ free []byte }

// Start returns an empty slice to append the next string to.
func (a *Strings) Start() []byte {
	if cap(a.free) < 1<<10 {
		a.free = make([]byte, 0, 64<<10)
	}
	return a.free
}

// Keep returns what was appended to [Strings.Start], which must not change again.
func (a *Strings) Keep(b []byte) string {
	a.free = b[len(b):]
	return unsafe.String(unsafe.SliceData(b), len(b))
}

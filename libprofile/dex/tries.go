package dex

import "errors"

var errBadTry = errors.New("overlaps another, runs past the end of the method or has no handlers")

// Try is a range of dex pcs, from Start up to End, and what catches there.
type Try struct {
	Start, End int
	Handlers   []Handler // in the order to try them; ranges may share the slice
}

// Handler is a catch block.
type Handler struct {
	Type     TypeIndex // meaningless if CatchAll
	CatchAll bool
	PC       int
}

// Tries returns the try ranges of c. They ascend and do not overlap, and their
// pcs and type indexes are in range.
func (f *File) Tries(c Code) ([]Try, error) {
	if c.NumTries == 0 {
		return nil, nil
	}
	const itemSize = 8
	r := f.reader("dex code", "tries", uint32(c.FileOffset(c.Len()+c.Len()%2)))
	items := r.Bytes("tries", itemSize*int(c.NumTries))
	itemsOffset, listOffset := r.Offset()-len(items), r.Offset()

	readPC := func() int {
		pc := r.ULEB128("handler address")
		if int64(pc) >= int64(c.Len()) {
			r.Failf("handler address", "%#x is past the end of the method", pc)
		}
		return int(pc)
	}
	lists := map[int][]Handler{}
	for range r.Count("handlers size", r.ULEB128("handlers size"), 2) {
		at, size := r.Offset()-listOffset, int64(r.SLEB128("handler size"))
		var handlers []Handler
		for range r.Count("handler size", uint32(max(size, -size)), 2) {
			caught := r.ULEB128("handler type_idx")
			if caught >= f.types.count {
				r.Failf("handler type_idx", "%d is out of range", caught)
			}
			handlers = append(handlers, Handler{Type: TypeIndex(caught), PC: readPC()})
		}
		if size <= 0 {
			handlers = append(handlers, Handler{CatchAll: true, PC: readPC()})
		}
		lists[at] = handlers
	}

	var tries []Try
	for at, end := 0, int64(0); at < len(items) && r.Err() == nil; at += itemSize {
		start, handlers := int64(u32(items, at)), lists[int(u16(items, at+6))]
		overlaps := start < end
		if end = start + int64(u16(items, at+4)); overlaps || end > int64(c.Len()) || handlers == nil {
			r.FailAt(itemsOffset+at, "try item", errBadTry)
		}
		tries = append(tries, Try{int(start), int(end), handlers})
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return tries, nil
}

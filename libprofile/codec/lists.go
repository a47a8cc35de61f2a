package codec

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// The lists that the formats share. All integers are little-endian.
//
//	index list  u16 each, ascending: from 009 on, minus the one before
//	hot list    per method: u16 index (as in an index list), u16 cacheCount, caches
//	cache       u16 dexPc, u8 n; n = 6 missing types, 7 megamorphic, else types
//	bitmap      a plane of methodCount bits per flag; only the total is padded
const (
	missingTypesMarker = 6
	megamorphicMarker  = 7
)

// indexList reads the indexes of one list.
type indexList struct {
	field    string
	limit    int
	deltas   bool
	distinct bool // a repeat is an error
	end      int  // the largest index so far, plus one
}

func (v Version) indexList(field string, limit int) indexList {
	return indexList{field: field, limit: limit, deltas: v.HasFlags(), distinct: v.HasSections()}
}

// accept takes the next stored value and returns its index, if that is valid.
func (l *indexList) accept(stored uint16) (index int, ok bool) {
	index = int(stored)
	if l.deltas && l.end > 0 {
		index += l.end - 1
	}
	if index >= l.limit || l.distinct && index < l.end {
		return index, false
	}
	l.end = max(l.end, index+1)
	return index, true
}

// next reads an index. After a failure it returns 0.
func (l *indexList) next(r *safebuf.Reader) int {
	index, ok := l.accept(r.Uint16(l.field))
	switch {
	case ok:
		return index
	case index >= l.limit:
		r.Failf(l.field, "%d is %w: there are %d", index, ErrOutOfRange, l.limit)
	default:
		r.Failf(l.field, "%d is repeated", index)
	}
	return 0
}

// readSet reads a list of count indexes into set.
func readSet[I ~uint16](r *safebuf.Reader, list *indexList, count uint16, set *profile.Set[I]) {
	for range r.Count(list.field, uint32(count), 2) {
		set.Add(I(list.next(r)))
	}
}

// indexWriter writes the indexes of one list, which must ascend.
type indexWriter struct {
	deltas bool
	last   int
}

func (l *indexWriter) write(w *safebuf.Writer, index int) {
	w.Uint16("index", index-l.last)
	if l.deltas {
		l.last = index
	}
}

func writeIndexes[I ~uint16](w *safebuf.Writer, deltas bool, indexes iter.Seq[I]) {
	list := indexWriter{deltas: deltas}
	for i := range indexes {
		list.write(w, int(i))
	}
}

// readHotList reads hot methods and their caches, to the end of r.
func (d *Decoder) readHotList(r *safebuf.Reader, e *profile.Entry) {
	list := d.version.indexList("method index", dex.MaxIDs)
	if e.NumMethods != profile.Unknown {
		list.limit = e.NumMethods
	}
	methods, caches := d.methods[:0], &d.caches[e.Position()]
	for r.More() {
		// Most methods have no caches, and merging spends its time here. This
		// loop takes a valid run of them, and leaves all else to the code below.
		run := r.Peek()
		for len(run) >= 4 && binary.LittleEndian.Uint16(run[2:]) == 0 {
			index, ok := list.accept(binary.LittleEndian.Uint16(run))
			if !ok {
				break
			}
			methods = append(methods, dex.MethodIndex(index))
			run = run[4:]
		}
		if r.Bytes("hot methods", r.Len()-len(run)); !r.More() {
			break
		}

		method := dex.MethodIndex(list.next(r))
		methods = append(methods, method)
		for range r.Count("cache count", uint32(r.Uint16("cache count")), 3) {
			c := profile.Cache{Method: method, PC: r.Uint16("dex pc")}
			switch n := r.Uint8("cache size"); {
			case n == missingTypesMarker:
				c.SetMissingTypes()
			case n == megamorphicMarker:
				c.SetMegamorphic()
			case d.version.HasSections():
				d.readCacheTypes(r, e, &c, n)
			default:
				d.readCacheGroups(r, &c, n)
			}
			*caches = append(*caches, c)
		}
	}
	d.methods = methods
	e.With(profile.Hot).AddAll(methods)
	d.charge(r, list.end)
}

func writeHotList(w *safebuf.Writer, v Version, e *profile.Entry) {
	methods := *e.With(profile.Hot)
	if !v.HasFlags() {
		methods = e.Methods(profile.AllFlags)
	}
	list, caches := indexWriter{deltas: v.HasFlags()}, e.Caches()
	for method := range methods.All() {
		n := 0
		for n < len(caches) && caches[n].Method == method {
			n++
		}
		list.write(w, int(method))
		w.Uint16("cache count", n)
		for _, c := range caches[:n] {
			w.Uint16("dex pc", int(c.PC))
			switch {
			case c.Kind() == profile.MissingTypes:
				w.Uint8("cache size", missingTypesMarker)
			case c.Kind() == profile.Megamorphic:
				w.Uint8("cache size", megamorphicMarker)
			case v.HasSections():
				writeCacheTypes(w, e, c.Types())
			default:
				writeCacheGroups(w, v, c.Types())
			}
		}
		caches = caches[n:]
	}
}

// bitmapSize counts a plane for each of flags but Hot, which has its own list.
func bitmapSize(e *profile.Entry, flags profile.Flags) int {
	return (bits.OnesCount16(uint16(flags&^profile.Hot))*e.NumMethods + 7) / 8
}

func readBitmap(r *safebuf.Reader, e *profile.Entry, flags profile.Flags) {
	bitmap := r.Bytes("method bitmap", bitmapSize(e, flags))
	if r.Err() != nil {
		return
	}
	start := 0
	for flag := range (flags &^ profile.Hot).Each {
		e.With(flag).ReadBits(bitmap, start, e.NumMethods)
		start += e.NumMethods
	}
}

func writeBitmap(w *safebuf.Writer, e *profile.Entry, flags profile.Flags) {
	bitmap, start := w.Zeros(bitmapSize(e, flags)), 0
	for flag := range (flags &^ profile.Hot).Each {
		e.With(flag).WriteBits(bitmap, start)
		start += e.NumMethods
	}
}

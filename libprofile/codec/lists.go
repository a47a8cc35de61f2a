package codec

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"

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

// next reads an index. After a failure it returns 0.
func (l *indexList) next(r *safebuf.Reader) int {
	index := int(r.Uint16(l.field))
	if l.deltas && l.end > 0 {
		index += l.end - 1
	}
	switch {
	case index >= l.limit:
		r.Failf(l.field, "%d is %w: there are %d", index, ErrOutOfRange, l.limit)
	case l.distinct && index < l.end:
		r.Failf(l.field, "%d is repeated", index)
	default:
		l.end = max(l.end, index+1)
		return index
	}
	return 0
}

// appendPlainMethods reads on in a hot list while the methods ascend and have no
// caches. Most do, and a merge spends its time here.
func (l *indexList) appendPlainMethods(methods []dex.MethodIndex, r *safebuf.Reader) []dex.MethodIndex {
	if !l.deltas || l.end == 0 {
		return methods
	}
	data, index, limit := r.Peek(), uint64(l.end-1), uint64(l.limit)
	methods = slices.Grow(methods, len(data)/4)
	room, n := methods[len(methods):][:len(data)/4], 0
	for ; n < len(room); n++ {
		// Read with the step, a count of caches puts the index past any limit.
		step := uint64(binary.LittleEndian.Uint32(data[4*n : 4*n+4]))
		if step == 0 || index+step >= limit {
			break
		}
		index += step
		room[n] = dex.MethodIndex(index)
	}
	l.end = int(index) + 1
	r.Bytes("hot methods", 4*n)
	return methods[:len(methods)+n]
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
		methods = list.appendPlainMethods(methods, r)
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

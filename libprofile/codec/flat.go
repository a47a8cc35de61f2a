package codec

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// Formats 005, 009, 010 and 012, after the magic and version. POS is a u16 in
// 012 and a u8 in the others.
//
//	005       POS dexCount, (head, data)...
//	009       POS dexCount, u32 bodySize, u32 zlibSize, zlib((head, data)...)
//	010, 012  POS dexCount, u32 bodySize, u32 zlibSize, zlib(head..., data...)
//	head      u16 keySize, u16 classCount, u32 hotListSize, u32 checksum,
//	          u32 methodCount (not in 005), key
//	data      hot list, index list of classes, bitmap of all flags (not in 005)
//	types     n groups: POS dex, u8 count, u16 typeIndex...

func (v Version) headsComeFirst() bool { return v == V010 || v == V012 }

func (v Version) hasWidePositions() bool { return v == V012 || v == V001 }

func readPosition(r *safebuf.Reader, field string, v Version) int {
	if v.hasWidePositions() {
		return int(r.Uint16(field))
	}
	return int(r.Uint8(field))
}

func writePosition(w *safebuf.Writer, field string, v Version, position int) {
	if v.hasWidePositions() {
		w.Uint16(field, position)
	} else {
		w.Uint8(field, position)
	}
}

// lineHeader is the head of one DEX file's data, under ART's name for it.
type lineHeader struct {
	entry       *profile.Entry
	classCount  uint16
	hotListSize uint32
}

func (d *Decoder) readFlat(r *safebuf.Reader, h header) error {
	if d.version.HasFlags() {
		d.inflated = expand(r, r.Uint32("zlib size"), uint32(h.Size), d.inflated)
		if err := r.End("zlib stream"); err != nil {
			return err
		}
		r = safebuf.NewReader("inflated body", d.inflated)
	}
	heads := make([]lineHeader, 0, 32) // a constant capacity stays on the stack
	for range d.listed {
		head := d.readLineHeader(r)
		switch {
		case r.Err() != nil:
			return r.Err()
		case d.version.headsComeFirst():
			heads = append(heads, head)
		default:
			d.readLine(r, head)
		}
	}
	for _, head := range heads {
		d.readLine(r, head)
	}
	if err := r.End("last dex entry"); err != nil {
		return err
	}
	d.resolveCacheGroups()
	return nil
}

func (d *Decoder) readLineHeader(r *safebuf.Reader) lineHeader {
	keySize := r.Uint16("key size")
	head := lineHeader{classCount: r.Uint16("class count"), hotListSize: r.Uint32("hot list size")}
	id := profile.DexID{Checksum: r.Uint32("checksum"), NumTypes: profile.Unknown, NumMethods: profile.Unknown}
	if d.version.HasFlags() {
		id.NumMethods = readIDCount(r, "method count")
	}
	head.entry = d.addEntry(r, id, keySize)
	return head
}

func (d *Decoder) readLine(r *safebuf.Reader, head lineHeader) {
	r.Within("hot list", head.hotListSize, func() { d.readHotList(r, head.entry) })
	classes := d.version.indexList("class index", dex.MaxIDs)
	readSet(r, &classes, head.classCount, &head.entry.Classes)
	d.charge(r, classes.end)
	if d.version.HasFlags() {
		readBitmap(r, head.entry, d.version.Flags())
	}
}

// readCacheGroups leaves the file's own numbers in the types, because in 005
// and 009 they can point to an entry that is yet to come.
func (d *Decoder) readCacheGroups(r *safebuf.Reader, c *profile.Cache, groups uint8) {
	for range groups {
		number := readPosition(r, "cached type's dex", d.version)
		if number >= d.listed {
			r.Failf("cached type's dex", "position %d is %w: the profile lists %d", number, ErrOutOfRange, d.listed)
		}
		for range r.Uint8("cached type count") {
			c.Add(profile.TypeAt(number, dex.TypeIndex(r.Uint16("cached type"))))
		}
	}
}

// resolveCacheGroups turns the file's numbers into positions in the model. They
// differ only after a repeated key.
func (d *Decoder) resolveCacheGroups() {
	if len(d.entries) == len(d.into.Entries()) {
		return
	}
	for _, caches := range d.caches {
		for i := range caches {
			caches[i] = caches[i].MapTypes(func(t profile.Type) (profile.Type, bool) {
				number, index := t.ID()
				return d.entries[number].Type(index), true
			})
		}
	}
}

func (enc Encoder) writeFlat(w *safebuf.Writer, p *profile.Profile) error {
	v, body := enc.Version, w
	writePosition(w, "dex count", v, len(p.Entries()))
	if v.HasFlags() {
		body = safebuf.NewWriter("format " + string(v) + " body")
	}
	var sizeFields []int
	if v.headsComeFirst() {
		for _, e := range p.Entries() {
			sizeFields = append(sizeFields, writeLineHeader(body, v, e))
		}
	}
	for i, e := range p.Entries() {
		if !v.headsComeFirst() {
			sizeFields = append(sizeFields, writeLineHeader(body, v, e))
		}
		start := body.Len()
		writeHotList(body, v, e)
		body.Patch32("hot list size", sizeFields[i], body.Len()-start)
		writeIndexes(body, v.HasFlags(), e.Classes.All())
		if v.HasFlags() {
			writeBitmap(body, e, v.Flags())
		}
		if body.Len() > BootLimit {
			break // too large for anything, and bitmaps alone could reach gigabytes
		}
	}
	data, err := body.Finish()
	if err != nil {
		return err
	}
	if err := enc.checkSize(len(data)); err != nil {
		return err
	}
	if v.HasFlags() {
		writeCompressed(w, data)
	}
	return nil
}

// writeLineHeader returns the offset of the hot list's size, to be filled in.
func writeLineHeader(w *safebuf.Writer, v Version, e *profile.Entry) (sizeField int) {
	w.Uint16("key size", len(e.Key))
	w.Uint16("class count", e.Classes.Len())
	sizeField = w.Len()
	w.Raw32(0)
	w.Raw32(e.Checksum)
	if v.HasFlags() {
		w.Uint32("method count", e.NumMethods)
	}
	w.String(string(e.Key))
	return sizeField
}

func writeCacheGroups(w *safebuf.Writer, v Version, types []profile.Type) {
	var groups [][]profile.Type
	last := -1
	for _, t := range types {
		if position, _ := t.ID(); position != last {
			groups, last = append(groups, nil), position
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], t)
	}
	w.Uint8("cache size", len(groups))
	for _, group := range groups {
		position, _ := group[0].ID()
		writePosition(w, "cached type's dex", v, position)
		w.Uint8("cached type count", len(group))
		for _, t := range group {
			_, index := t.ID()
			w.Uint16("cached type", int(index))
		}
	}
}

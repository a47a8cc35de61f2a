package codec

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// Formats 015 and 016, after the magic and version:
//
//	u32 sectionCount
//	per section    u32 kind, u32 fileOffset, u32 storedSize, u32 inflatedSize (0: stored raw)
//	0 dex files    u16 count; each: u32 checksum, u32 typeCount, u32 methodCount, u16 keySize, key
//	1 descriptors  u16 count; each: u16 size, descriptor
//	2 classes      to the end: u16 dex, u16 count, index list of types
//	3 methods      to the end: u16 dex, u32 size, then in size bytes: u16 flags, bitmap, hot list
//	5 no preload   as the classes section; the lone type 0xffff marks a list that is empty
//	types          index list of n types
//
// Type typeCount+i is extra descriptor i. Sections of other kinds, such as the
// counts that a store's servers keep in section 4, are not read; see [Section].
type sectionKind uint32

const (
	dexSection sectionKind = iota
	descriptorSection
	classSection
	methodSection
	noPreloadSection sectionKind = 5
)

// sectionOrder is the known kinds, as ART writes them.
var sectionOrder = [...]sectionKind{dexSection, descriptorSection, classSection, noPreloadSection, methodSection}

func (k sectionKind) known() bool { return k <= methodSection || k == noPreloadSection }

const noPreloadMarker = 0xffff

func (k sectionKind) String() string {
	return [...]string{"dex files", "extra descriptors", "classes", "methods", noPreloadSection: "no-preload classes"}[k] + " section"
}

const (
	sectionHeaderSize = 12
	sectionInfoSize   = 16
)

type section struct {
	kind                     sectionKind
	offset, stored, inflated uint32
}

func readSectionTable(r *safebuf.Reader) (sections []section, size int64) {
	count := r.Count("section count", r.Uint32("section count"), sectionInfoSize)
	if count == 0 {
		r.Failf("section count", "is 0, but the dex files section is required")
	}
	size = sectionHeaderSize
	for i := range count {
		s := section{kind: sectionKind(r.Uint32("section type"))}
		if (s.kind == dexSection) != (i == 0) {
			r.Failf("section type", "the dex files section must come first, and only once")
		}
		s.offset, s.stored, s.inflated = r.Uint32("section offset"), r.Uint32("stored size"), r.Uint32("inflated size")
		if size += sectionInfoSize + int64(s.inflated); s.inflated == 0 {
			size += int64(s.stored)
		}
		sections = append(sections, s)
	}
	return sections, size
}

func (d *Decoder) readSections(data []byte, sections []section) error {
	streams := 0
	for _, s := range sections {
		if !s.kind.known() {
			continue
		}
		file := safebuf.NewReader("file", data)
		file.Seek(s.kind.String(), s.offset)
		var content []byte
		if s.inflated == 0 {
			content = file.Bytes(s.kind.String(), int(s.stored))
		} else {
			// Sections may overlap, so the size limit alone does not bound the work.
			if streams += int(s.stored); streams > MaxFileSize {
				file.Failf("zlib stream", "the sections' streams add up to more than %d bytes", MaxFileSize)
			}
			d.inflated = expand(file, s.stored, s.inflated, d.inflated)
			content = d.inflated
		}
		if err := file.Err(); err != nil {
			return fmt.Errorf("%s: %w", s.kind, err)
		}
		r := safebuf.NewReader(s.kind.String(), content)
		switch s.kind {
		case dexSection:
			d.readDexSection(r)
		case descriptorSection:
			d.readDescriptors(r)
		case classSection:
			d.readClasses(r)
		case methodSection:
			d.readMethods(r)
		case noPreloadSection:
			d.readNoPreload(r)
		}
		if r.Err() != nil {
			return r.Err()
		}
	}
	return nil
}

func (d *Decoder) readDexSection(r *safebuf.Reader) {
	count := r.Uint16("dex count")
	if count == profile.MaxEntries {
		r.Failf("dex count", "%d is too many", count)
	}
	for ; count > 0 && r.Err() == nil; count-- {
		id := profile.DexID{
			Checksum:   r.Uint32("checksum"),
			NumTypes:   readIDCount(r, "type count"),
			NumMethods: readIDCount(r, "method count"),
		}
		d.addEntry(r, id, r.Uint16("key size"))
	}
	r.End("last dex entry")
}

func (d *Decoder) readDescriptors(r *safebuf.Reader) {
	for count := r.Uint16("descriptor count"); count > 0 && r.Err() == nil; count-- {
		descriptor := string(r.Bytes("descriptor", int(r.Uint16("descriptor size"))))
		if !dex.ValidDescriptor(descriptor) {
			r.Failf("descriptor", "%.80q is not a valid type", descriptor)
		}
		i, err := d.into.AddDescriptor(descriptor)
		if err != nil {
			r.Failf("descriptor", "%w", err)
		}
		d.descriptors = append(d.descriptors, i)
	}
}

// typeList starts a list of e's types and the extra descriptors read so far.
func (d *Decoder) typeList(field string, e *profile.Entry) indexList {
	return d.version.indexList(field, min(e.NumTypes+len(d.descriptors), profile.MaxTypeIndex+1))
}

func (d *Decoder) readClasses(r *safebuf.Reader) {
	for r.More() {
		e := d.entryAt(r, int(r.Uint16("dex position")))
		if e == nil {
			return
		}
		list := d.typeList("class index", e)
		for range r.Count("class count", uint32(r.Uint16("class count")), 2) {
			if i := list.next(r); i < e.NumTypes {
				e.Classes.Add(dex.TypeIndex(i))
			} else if r.Err() == nil {
				e.ExtraClasses.Add(d.descriptors[i-e.NumTypes])
			}
		}
		d.charge(r, list.end)
	}
}

func (d *Decoder) readNoPreload(r *safebuf.Reader) {
	for r.More() {
		e := d.entryAt(r, int(r.Uint16("dex position")))
		if e == nil {
			return
		}
		count := r.Count("class count", uint32(r.Uint16("class count")), 2)
		if count == 1 && binary.LittleEndian.Uint16(r.Peek()) == noPreloadMarker {
			r.Uint16("marker")
			count = 0
		}
		list := d.typeList("class index", e)
		for range count {
			// A class without a type id is not defined here, so nothing would preload it.
			if i := list.next(r); i < e.NumTypes {
				e.NoPreload.Add(dex.TypeIndex(i))
			}
		}
		e.NoPreloadMarker = e.NoPreload.Empty()
		d.charge(r, list.end)
	}
}

func (d *Decoder) readMethods(r *safebuf.Reader) {
	for r.More() {
		e := d.entryAt(r, int(r.Uint16("dex position")))
		if e == nil {
			return
		}
		r.Within("method record", r.Uint32("record size"), func() {
			flags := profile.Flags(r.Uint16("flags"))
			if flags&^d.version.Flags() != 0 {
				r.Failf("flags", "%#x has boot flags, which an app profile cannot hold", uint16(flags))
			}
			if readBitmap(r, e, flags); flags&profile.Hot != 0 {
				d.readHotList(r, e)
			}
		})
	}
}

func (d *Decoder) readCacheTypes(r *safebuf.Reader, e *profile.Entry, c *profile.Cache, count uint8) {
	if count > profile.MaxCacheTypes {
		r.Failf("cache size", "%d is more than %d types, and not a marker", count, profile.MaxCacheTypes)
	}
	list := d.typeList("cached type", e)
	for range count {
		if i := list.next(r); i < e.NumTypes {
			c.Add(e.Type(dex.TypeIndex(i)))
		} else if r.Err() == nil {
			c.Add(profile.ExtraType(d.descriptors[i-e.NumTypes]))
		}
	}
}

func (enc Encoder) writeSections(w *safebuf.Writer, p *profile.Profile) error {
	var contents [noPreloadSection + 1]*safebuf.Writer
	for _, kind := range sectionOrder {
		contents[kind] = safebuf.NewWriter(kind.String())
	}
	writeDexSection(contents[dexSection], p)
	writeDescriptors(contents[descriptorSection], p)
	for _, e := range p.Entries() {
		if enc.EmptyRecords || e.NumClasses() > 0 {
			writeClasses(contents[classSection], e)
		}
		if e.ListsNoPreload() {
			writeNoPreload(contents[noPreloadSection], e)
		}
		if enc.EmptyRecords || e.UsedFlags() != 0 {
			writeMethods(contents[methodSection], enc.Version, e)
		}
		if contents[methodSection].Len() > BootLimit {
			break // too large for anything, and bitmaps alone could reach gigabytes
		}
	}

	var sections []Section
	size := sectionHeaderSize
	for _, kind := range sectionOrder {
		content, err := contents[kind].Finish()
		if err != nil {
			return err
		}
		if len(content) > 0 || enc.EmptyRecords && (kind == classSection || kind == methodSection) && len(p.Entries()) > 0 {
			sections = append(sections, Section{Kind: uint32(kind), Stored: content})
			size += sectionInfoSize + len(content)
		}
	}
	for _, s := range enc.Unknown {
		size += sectionInfoSize + cmp.Or(s.InflatedSize, len(s.Stored))
	}
	if err := enc.checkSize(size); err != nil {
		return err
	}
	for i, s := range sections[1:] {
		sections[1+i] = Section{s.Kind, deflate.Zlib(nil, s.Stored), len(s.Stored)}
	}
	sections = append(sections, enc.Unknown...)

	w.Uint32("section count", len(sections))
	offset := sectionHeaderSize + sectionInfoSize*len(sections)
	for _, s := range sections {
		w.Raw32(s.Kind)
		w.Uint32("section offset", offset)
		w.Uint32("stored size", len(s.Stored))
		w.Uint32("inflated size", s.InflatedSize)
		offset += len(s.Stored)
	}
	for _, s := range sections {
		w.Bytes(s.Stored)
	}
	return nil
}

func writeDexSection(w *safebuf.Writer, p *profile.Profile) {
	if len(p.Entries()) == profile.MaxEntries {
		w.Failf("dex count", "%d is too many", profile.MaxEntries)
	}
	w.Uint16("dex count", len(p.Entries()))
	for _, e := range p.Entries() {
		w.Raw32(e.Checksum)
		w.Uint32("type count", e.NumTypes)
		w.Uint32("method count", e.NumMethods)
		w.Uint16("key size", len(e.Key))
		w.String(string(e.Key))
	}
}

func writeDescriptors(w *safebuf.Writer, p *profile.Profile) {
	if len(p.Descriptors()) == 0 {
		return
	}
	w.Uint16("descriptor count", len(p.Descriptors()))
	for _, descriptor := range p.Descriptors() {
		w.Uint16("descriptor size", len(descriptor))
		w.String(descriptor)
	}
}

func writeClasses(w *safebuf.Writer, e *profile.Entry) {
	w.Uint16("dex position", e.Position())
	w.Uint16("class count", e.Classes.Len()+e.ExtraClasses.Len())
	list := indexWriter{deltas: true}
	for i := range e.Classes.All() {
		list.write(w, int(i))
	}
	for i := range e.ExtraClasses.All() {
		list.write(w, e.NumTypes+int(i))
	}
}

func writeNoPreload(w *safebuf.Writer, e *profile.Entry) {
	w.Uint16("dex position", e.Position())
	w.Uint16("class count", max(e.NoPreload.Len(), 1))
	list := indexWriter{deltas: true}
	for i := range e.NoPreload.All() {
		list.write(w, int(i))
	}
	if e.NoPreload.Empty() {
		w.Uint16("marker", noPreloadMarker)
	}
}

func writeMethods(w *safebuf.Writer, v Version, e *profile.Entry) {
	w.Uint16("dex position", e.Position())
	sizeField := w.Len()
	w.Raw32(0)
	flags := e.UsedFlags()
	w.Uint16("flags", int(flags))
	writeBitmap(w, e, flags)
	writeHotList(w, v, e)
	w.Patch32("record size", sizeField, w.Len()-sizeField-4)
}

func writeCacheTypes(w *safebuf.Writer, e *profile.Entry, types []profile.Type) {
	w.Uint8("cache size", len(types))
	list := indexWriter{deltas: true}
	for _, t := range types {
		if i, extra := t.Extra(); extra {
			list.write(w, e.NumTypes+int(i))
		} else {
			_, index := t.ID()
			list.write(w, int(index))
		}
	}
}

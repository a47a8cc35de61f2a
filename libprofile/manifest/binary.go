package manifest

import (
	"strconv"
	"unicode/utf16"

	"github.com/artprof/artprof/libprofile/safebuf"
)

const (
	binaryMagic = "\x03\x00\x08\x00"

	stringPoolChunk   = 0x0001
	startElementChunk = 0x0102
	endElementChunk   = 0x0103
	resourceMapChunk  = 0x0180

	stringValue, decimalValue, hexValue, booleanValue = 0x03, 0x10, 0x11, 0x12
)

// readBinary reads binary XML, which after 8 bytes is a run of chunks:
//
//	chunk     = u16 type, u16 headerSize, u32 size, rest of the header, body
//	element   = u32 namespace, u32 name, u16 attributesAt, u16 attributeSize, u16 count
//	attribute = u32 namespace, u32 name, u32 text, 3 bytes, u8 valueType, u32 value
func readBinary(data []byte, w *walker) error {
	r := safebuf.NewReader("manifest", data)
	r.Bytes("header", 8)
	pool := stringPool{r: safebuf.NewReader("manifest", data)}
	for r.More() && pool.r.Err() == nil {
		start := uint32(r.Offset())
		kind, headerSize, size := r.Uint16("chunk type"), r.Uint16("header size"), r.Uint32("chunk size")
		if size < 8 || int64(size)-8 > int64(r.Len()) {
			r.Failf("chunk size", "%d does not fit", size)
		}
		body := start + uint32(headerSize)
		switch kind {
		case stringPoolChunk:
			const utf8Flag = 1 << 8
			pool.count = r.Uint32("string count")
			r.Uint32("style count")
			pool.utf8 = r.Uint32("flags")&utf8Flag != 0
			pool.offsets, pool.strings = body, start+r.Uint32("strings offset")
		case startElementChunk:
			r.Seek("header size", body)
			readElement(r, &pool, start+size, w)
		case endElementChunk:
			w.close()
		case resourceMapChunk:
			pool.ids, pool.numIDs = start+8, (size-8)/4
		}
		r.Seek("chunk size", start+size)
	}
	if err := r.Err(); err != nil {
		return err
	}
	return pool.r.Err()
}

func readElement(r *safebuf.Reader, pool *stringPool, end uint32, w *walker) {
	start := uint32(r.Offset())
	r.Uint32("namespace")
	element := pool.get(r.Uint32("name"))
	at, size, count := start+uint32(r.Uint16("attributes offset")), uint32(r.Uint16("attribute size")), r.Uint16("attribute count")
	if count > 0 && (size < 20 || uint64(at)+uint64(size)*uint64(count) > uint64(end)) {
		r.Failf("attribute count", "%d of %d bytes do not fit", count, size)
	}
	a := attributes{}
	for ; count > 0 && r.Err() == nil; count, at = count-1, at+size {
		r.Seek("attributes offset", at+4)
		nameIndex := r.Uint32("name")
		name := attributeNamed(pool.resourceID(nameIndex), pool.get(nameIndex))
		r.Bytes("text and value size", 7)
		switch kind, value := r.Uint8("value type"), r.Uint32("value"); kind {
		case stringValue:
			a[name] = pool.get(value)
		case decimalValue, hexValue:
			a[name] = strconv.FormatUint(uint64(value), 10)
		case booleanValue:
			a[name] = strconv.FormatBool(value != 0)
		}
	}
	w.open(element, a)
}

type stringPool struct {
	r                       *safebuf.Reader
	count, offsets, strings uint32
	utf8                    bool
	ids, numIDs             uint32 // the resource ids of the first strings
}

// resourceID returns the id of the attribute that a string names, or 0.
func (p *stringPool) resourceID(i uint32) uint32 {
	if i >= p.numIDs {
		return 0
	}
	p.r.Seek("string index", p.ids+4*i)
	return p.r.Uint32("resource id")
}

// get returns a string, or "" for none and for one longer than a package name
// can be.
func (p *stringPool) get(i uint32) string {
	const longest = 255
	if i >= p.count {
		return ""
	}
	p.r.Seek("string index", p.offsets+4*i)
	p.r.Seek("string offset", p.strings+p.r.Uint32("string offset"))
	if p.utf8 {
		p.length8() // in characters
		if n := p.length8(); n <= longest {
			return string(p.r.Bytes("string", n))
		}
		return ""
	}
	n := p.r.Uint16("string length")
	if n > longest {
		return ""
	}
	units := make([]uint16, n)
	for i := range units {
		units[i] = p.r.Uint16("string")
	}
	return string(utf16.Decode(units))
}

func (p *stringPool) length8() int {
	n := int(p.r.Uint8("string length"))
	if n >= 0x80 {
		n = n&0x7f<<8 | int(p.r.Uint8("string length"))
	}
	return n
}

package simpleperf

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/artprof/artprof/internal/protoscan"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/internal/frames"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// The types of file that need more than their symbols.
const (
	elfFile = 2
	dexFile = 3
)

// noOffset is the file offset of the lowest address, where simpleperf gives none.
const noOffset = math.MaxUint64

// symbolFile is a file in perf.data, with the symbols in it that were hit.
type symbolFile struct {
	unnamed frames.Frame // stands for an address without a symbol
	kind    uint32
	// An ELF file's lowest address of code, and where that is in the file.
	minAddress, minOffset uint64
	dexOffsets            []uint64
	symbols               []symbol
}

type symbol struct {
	address, size uint64
	frame         frames.Frame
}

// frame returns the function at an address in memory.
func (m *mapping) frame(address uint64) *frames.Frame {
	f := m.file
	switch {
	case m.absolute:
	case f.kind == dexFile:
		address += m.offset - m.start
	case f.minOffset == noOffset:
		address += f.minAddress - m.start
	default:
		address += m.offset - m.start - f.minOffset + f.minAddress
	}
	after := sort.Search(len(f.symbols), func(i int) bool { return f.symbols[i].address > address })
	if after == 0 || address-f.symbols[after-1].address >= f.symbols[after-1].size {
		return &f.unnamed
	}
	return &f.symbols[after-1].frame
}

// name completes a file that has been read.
func (f *symbolFile) name(path string) {
	file := frames.NewFile(path)
	if f.kind == dexFile {
		file.Managed, file.Tier = true, recording.Interpreter
	} else if file.Tier == recording.Interpreter {
		file.Managed = false // native code that is mapped from an APK
	}
	f.unnamed.File = file
	slices.Sort(f.dexOffsets)
	slices.SortStableFunc(f.symbols, func(a, b symbol) int { return cmp.Compare(a.address, b.address) })
	for i := range f.symbols {
		s := &f.symbols[i]
		s.frame.File = file
		// The symbol of an interpreted method starts at its first instruction.
		if after := sort.Search(len(f.dexOffsets), func(i int) bool { return f.dexOffsets[i] > s.address }); after > 0 {
			s.frame.CodeOffset, s.frame.OffsetIsHint = uint32(s.address-f.dexOffsets[after-1]), !file.AsShipped()
		}
	}
}

// readFiles reads a feature that lists files, each after its size. The older kind
// has fixed fields, and the newer one protobuf.
func (d *perfData) readFiles(data []byte, protobuf bool) error {
	r := safebuf.NewReader("list of files", data)
	doc := protoscan.Document{Section: "list of files"}
	for r.More() && doc.Err() == nil {
		f, size := &symbolFile{minOffset: noOffset}, r.Uint32("size")
		var path string
		if start := r.Offset(); protobuf {
			path = d.protobufFile(f, doc.Message(r.Bytes("file", int(size)), start))
		} else {
			r.Within("file", size, func() { path = d.fixedFile(f, r) })
		}
		d.symbols++
		if err := d.checkLimits(); err != nil {
			r.FailAt(r.Offset(), "file", err)
		}
		f.name(path)
		d.files[path] = f
	}
	return cmp.Or(r.Err(), doc.Err())
}

// fixedFile reads:
//
//	path, NUL, u32 type, u64 lowest address, u32 count, {u64 address, u32 size, name, NUL}...
//	u32 count, u64 offset...     (dex)
//	u64 offset                   (ELF, unless the file is old)
func (d *perfData) fixedFile(f *symbolFile, r *safebuf.Reader) (path string) {
	path, f.kind, f.minAddress = cString(r, "path"), r.Uint32("type"), uint64Field(r, "lowest address")
	count := r.Count("symbols", r.Uint32("symbol count"), 13)
	if d.symbols += count; d.symbols > d.limits.symbols {
		r.Bytes("rest", r.Len()) // the caller reports the limit
		return path
	}
	f.symbols = make([]symbol, count)
	for i := range f.symbols {
		s := &f.symbols[i]
		s.address, s.size, s.frame.Symbol = uint64Field(r, "symbol address"), uint64(r.Uint32("symbol size")), cString(r, "symbol name")
	}
	if f.kind == dexFile {
		for range r.Count("dex offsets", r.Uint32("dex count"), 8) {
			f.dexOffsets = append(f.dexOffsets, uint64Field(r, "dex offset"))
		}
	} else if f.kind == elfFile && r.More() {
		f.minOffset = uint64Field(r, "offset of the lowest address")
	}
	r.Bytes("rest", r.Len())
	return path
}

func uint64Field(r *safebuf.Reader, field string) uint64 {
	return uint64(r.Uint32(field)) | uint64(r.Uint32(field))<<32
}

func cString(r *safebuf.Reader, field string) string {
	text := untilNUL(r.Peek())
	r.Bytes(field, len(text)+1)
	return string(text)
}

func untilNUL(b []byte) []byte {
	text, _, _ := bytes.Cut(b, []byte{0})
	return text
}

// protobufFile reads 1 path, 2 type, 3 lowest address, 4 symbol {1 address, 2 size,
// 3 name}, 5 {1 dex offsets} and 6 {1 offset of the lowest address}.
func (d *perfData) protobufFile(f *symbolFile, m protoscan.Message) (path string) {
	for m.Next() && d.symbols <= d.limits.symbols {
		switch inner := m.Message(); m.Field {
		case 1:
			path = string(m.Bytes())
		case 2:
			f.kind = uint32(m.Uint())
		case 3:
			f.minAddress = m.Uint()
		case 4:
			f.symbols = append(f.symbols, protobufSymbol(inner))
			d.symbols++
		case 5:
			for inner.Next() {
				// Each offset takes a byte at least, and counts as a symbol.
				if d.symbols += 1 + len(inner.Bytes()); inner.Field == 1 && d.symbols <= d.limits.symbols {
					f.dexOffsets = inner.AppendUints(f.dexOffsets)
				}
			}
		case 6:
			for f.minOffset = 0; inner.Next(); {
				if inner.Field == 1 {
					f.minOffset = inner.Uint()
				}
			}
		}
	}
	return path
}

func protobufSymbol(m protoscan.Message) (s symbol) {
	for m.Next() {
		switch m.Field {
		case 1:
			s.address = m.Uint()
		case 2:
			s.size = m.Uint()
		case 3:
			s.frame.Symbol = string(m.Bytes())
		}
	}
	return s
}

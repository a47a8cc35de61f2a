package testrecording

import (
	"encoding/binary"
	"slices"
)

var le = binary.LittleEndian

func words(values ...uint64) (b []byte) {
	for _, v := range values {
		b = le.AppendUint64(b, v)
	}
	return b
}

func sized(b []byte) []byte { return append(le.AppendUint32(nil, uint32(len(b))), b...) }

// Record is a record of perf.data, taken in user mode.
func Record(kind uint32, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(le.AppendUint16(le.AppendUint16(le.AppendUint32(nil, kind), 2), uint16(8+len(body))), body...)
}

func padded(text string) []byte { return append([]byte(text), make([]byte, 8-len(text)%8)...) }

// Name is a record that names a process.
func Name(pid uint64, name string) []byte { return Record(3, words(pid<<32|pid), padded(name)) }

// Fork is a record that starts a process.
func Fork(pid, parent uint64) []byte { return Record(7, words(parent<<32|pid, parent<<32|pid, 0)) }

// Map is a record that maps a file into a process. The JIT's code has the
// protection 0x4000.
func Map(pid, start, size, offset, protection uint64, path string) []byte {
	return Record(10, words(pid<<32|pid, start, size, offset, 0, 0, 0, protection), padded(path))
}

// The ids of the events in a [PerfData].
const (
	OnCPU  = 1
	OffCPU = 2
)

// Sample is a record of a stack, given from the innermost address.
func Sample(pid, event, period uint64, stack ...uint64) []byte {
	const userMark = 1<<64 - 512
	return Record(9, words(stack[0], pid<<32|pid, 1e9, event, 0, period, uint64(1+len(stack)), userMark), words(stack...))
}

// Compressed is records as "simpleperf record -z" stores them, here in small pieces.
func Compressed(records ...[]byte) (pieces []byte) {
	for piece := range slices.Chunk(zstdOf(slices.Concat(records...)), 100) {
		pieces = append(pieces, Record(81, piece)...)
	}
	return pieces
}

// File is a file that was hit, and its symbols.
type File struct {
	Path string
	// DexOffsets makes it a dex file. Any other is ELF, with the address
	// MinAddress at MinOffset.
	DexOffsets            []uint64
	MinAddress, MinOffset uint64
	Symbols               []Symbol
}

// Symbol is a function in a [File].
type Symbol struct {
	Address, Size uint64
	Name          string
}

func (f *File) kind() uint64 { return uint64(2 + min(1, len(f.DexOffsets))) }

func (f *File) protobuf() []byte {
	b := slices.Concat(Text(1, f.Path), Uint(2, f.kind()), Uint(3, f.MinAddress))
	for _, s := range f.Symbols {
		b = append(b, Message(4, Uint(1, s.Address), Uint(2, s.Size), Text(3, s.Name))...)
	}
	if f.DexOffsets == nil {
		return append(b, Message(6, Uint(1, f.MinOffset))...)
	}
	var packed []byte
	for _, offset := range f.DexOffsets {
		packed = binary.AppendUvarint(packed, offset)
	}
	return append(b, Message(5, Message(1, packed))...)
}

func (f *File) fixed() []byte {
	b := le.AppendUint64(le.AppendUint32([]byte(f.Path+"\x00"), uint32(f.kind())), f.MinAddress)
	b = le.AppendUint32(b, uint32(len(f.Symbols)))
	for _, s := range f.Symbols {
		b = append(le.AppendUint32(le.AppendUint64(b, s.Address), uint32(s.Size)), s.Name+"\x00"...)
	}
	if f.DexOffsets == nil {
		return le.AppendUint64(b, f.MinOffset)
	}
	return append(le.AppendUint32(b, uint32(len(f.DexOffsets))), words(f.DexOffsets...)...)
}

// PerfData is a perf.data file of an app. old picks the older list of files.
func PerfData(pkg string, old bool, files []File, records ...[]byte) []byte {
	const ids, events, eventSize, start, sampleType = 104, 120, 56, 232, 0x1e7
	var list []byte
	for _, f := range files {
		if old {
			list = append(list, sized(f.fixed())...)
		} else {
			list = append(list, sized(f.protobuf())...)
		}
	}
	meta := []byte("app_package_name\x00" + pkg + "\x00android_sdk_version\x0034\x00event_type_info\x00cpu-clock,1,0\nsched:sched_switch,2,91\x00")
	features, first, second := uint64(0b10010), meta, list
	if old {
		features, first, second = 0b11, list, meta
	}
	data := slices.Concat(records...)
	end := uint64(start + len(data) + 32)
	return slices.Concat(
		[]byte("PERFILE2"), words(ids, eventSize, events, 2*eventSize, start, uint64(len(data)), 0, 0, 0, 0, features, 0),
		words(OffCPU, OnCPU), words(2, 91, 1, sampleType, 0, ids, 8), words(1, 0, 1000, sampleType, 0, ids+8, 8), data,
		words(end, uint64(len(first)), end+uint64(len(first)), uint64(len(second))), first, second)
}

// Report is simpleperf's protobuf form, with a record for each message.
func Report(messages ...[]byte) []byte {
	b := []byte("SIMPLEPERF\x01\x00")
	for _, m := range append(messages, nil) {
		b = append(b, sized(m)...)
	}
	return b
}

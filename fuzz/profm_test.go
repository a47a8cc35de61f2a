package fuzz

import (
	"encoding/binary"
	"errors"
	"reflect"
	"testing"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// FuzzProfm checks that an error names a place, and that what decodes survives
// a round trip. The data is tried as a file and as the body of each version,
// which the fuzzer could not reach through the checksum of a zlib stream.
func FuzzProfm(f *testing.F) {
	f.Add([]byte("\x00\x00\x01\x00k\x08\x00\x00\x00\x02\x00\x00\x00\x01\x00"), uint8(1))
	f.Add([]byte("\x01\x00\x01\x00a\x01\x00\x00\x00b\x07\x00"), uint8(2))
	f.Add([]byte("prm\x00002\x00\x00\x00\x00\x00\x00\x00\x08\x00\x00\x00\x78\x01\x03\x00\x00\x00\x00\x01"), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, count uint8) {
		stream := deflate.Zlib(nil, data)
		wrap := func(head ...byte) []byte {
			file := binary.LittleEndian.AppendUint32(append([]byte("prm\x0000"), head...), uint32(len(data)))
			return append(binary.LittleEndian.AppendUint32(file, uint32(len(stream))), stream...)
		}
		for _, file := range [][]byte{data, wrap('1', 0, count), wrap('2', 0, count, 0)} {
			meta, err := codec.DecodeMeta(file)
			if err != nil {
				if _, ok := errors.AsType[*safebuf.FormatError](err); !ok {
					t.Fatalf("the error has no place: %v", err)
				}
				continue
			}
			encoded, err := meta.Encode()
			if err != nil {
				t.Fatal(err)
			}
			if back, err := codec.DecodeMeta(encoded); err != nil || !reflect.DeepEqual(back, meta) {
				t.Fatalf("a round trip gave %+v (error: %v), want %+v", back, err, meta)
			}
		}
	})
}

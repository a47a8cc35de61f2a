package fuzz

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/internal/inflate"
	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// FuzzProfile checks that any bytes either give an error that says where they
// are wrong, or a valid profile that survives encoding unchanged.
//
// A fuzzer cannot forge a zlib checksum, so each input is also tried as the
// uncompressed body of a profile.
func FuzzProfile(f *testing.F) {
	for seed, v := range codec.Versions() {
		data, err := codec.Encode(testprofile.New(int64(seed), v), v)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
		f.Add(uncompressed(f, data, v))
	}
	listed := testprofile.New(1, codec.V015)
	listed.Entries()[0].NoPreload.Add(1)
	listed.Entries()[len(listed.Entries())-1].NoPreloadMarker = true
	data, err := codec.Encode(listed, codec.V015)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(uncompressed(f, data, codec.V015))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkProfile(t, data)
		if at := sizesOffset(data); at > 0 && len(data) >= at {
			checkProfile(t, withZlibBody(data[:at], data[at:]))
		}
	})
}

func checkProfile(t *testing.T, data []byte) {
	p, v, err := codec.Decode(data)
	if err != nil {
		if _, ok := errors.AsType[*safebuf.FormatError](err); !ok {
			t.Fatalf("the error names no place: %v", err)
		}
		return
	}
	if err := p.Validate(); err != nil {
		t.Fatalf("decoded an invalid profile: %v", err)
	}
	if v == codec.NoVersion {
		return
	}
	unknown := slices.DeleteFunc(codec.UnknownSections(data), func(s codec.Section) bool { return s.Stored == nil || s.InflatedSize > len(data) })
	encoded, err := codec.Encoder{Version: v, SizeLimit: codec.BootLimit, Unknown: unknown}.Encode(p)
	if err != nil {
		// Repeated records can add up to more than one field counts, and ART reads
		// a key one byte longer than it writes. Neither fits in a small input.
		if len(data) < 4096 && len(p.Entries()) > 0 && len(p.Entries()[0].Key) < 4096 {
			t.Fatalf("cannot encode what was decoded: %v", err)
		}
		return
	}
	again, _, err := codec.Decode(encoded)
	if err != nil || !again.Equal(p) {
		t.Fatalf("encoding changed the profile (%v)", err)
	}
	if kept := codec.UnknownSections(encoded); len(kept)+len(unknown) > 0 && !reflect.DeepEqual(kept, unknown) {
		t.Fatalf("the unknown sections %v became %v", unknown, kept)
	}
}

// sizesOffset returns where the two sizes lie in a format with one zlib body.
func sizesOffset(data []byte) int {
	switch {
	case bytes.HasPrefix(data, []byte("pro\x00009")), bytes.HasPrefix(data, []byte("pro\x00010")):
		return 9
	case bytes.HasPrefix(data, []byte("pro\x00012")):
		return 10
	}
	return 0
}

func withZlibBody(header, body []byte) []byte {
	le, stream := binary.LittleEndian, deflate.Zlib(nil, body)
	return append(le.AppendUint32(le.AppendUint32(slices.Clone(header), uint32(len(body))), uint32(len(stream))), stream...)
}

// uncompressed returns a profile in the form that mutation can reach into.
func uncompressed(f *testing.F, data []byte, v codec.Version) []byte {
	le := binary.LittleEndian
	expand := func(stream []byte, size uint32) []byte {
		body := make([]byte, size)
		if err := inflate.Zlib(body, stream); err != nil {
			f.Fatal(err)
		}
		return body
	}
	if at := sizesOffset(data); at > 0 {
		return append(slices.Clone(data[:at]), expand(data[at+8:], le.Uint32(data[at:]))...)
	}
	if !v.HasSections() {
		return data
	}
	tableEnd := 12 + 16*int(le.Uint32(data[8:]))
	raw := slices.Clone(data[:tableEnd])
	for at := 12; at < tableEnd; at += 16 {
		content := data[le.Uint32(data[at+4:]):][:le.Uint32(data[at+8:])]
		if size := le.Uint32(data[at+12:]); size > 0 {
			content = expand(content, size)
		}
		le.PutUint32(raw[at+4:], uint32(len(raw)))
		le.PutUint64(raw[at+8:], uint64(len(content)))
		raw = append(raw, content...)
	}
	return raw
}

// FuzzBprof checks that a bprof that decodes keeps its methods when written again.
func FuzzBprof(f *testing.F) {
	f.Add([]byte("\x01a\x01b\x00\x01\x00\x00\x00\x07\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		order, err := codec.DecodeBprof(data)
		if err != nil {
			return
		}
		encoded, err := codec.EncodeBprof(order)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := codec.DecodeBprof(encoded); err != nil || !slices.Equal(again, order) {
			t.Fatalf("%v became %v (%v)", order, again, err)
		}
	})
}

package codec_test

import (
	"bytes"
	"compress/zlib"
	"io"
	"slices"
	"testing"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// Android 17 writes section 5 between the classes and the methods, and marks an
// empty list with the type 0xffff.
func TestNoPreloadLayout(t *testing.T) {
	p := new(profile.Profile)
	for _, key := range []profile.Key{"core.jar", "other.jar"} {
		if _, err := p.AddEntry(profile.DexID{Key: key, NumTypes: 10, NumMethods: 10}); err != nil {
			t.Fatal(err)
		}
	}
	first := p.Entries()[0]
	first.Classes.Add(1)
	first.AddMethod(1, profile.Hot)
	first.NoPreload.Add(3)
	first.NoPreload.Add(7)
	p.Entries()[1].NoPreloadMarker = true

	data, err := codec.Encode(p, codec.V016)
	if err != nil {
		t.Fatal(err)
	}
	if kinds := []byte{data[12], data[28], data[44], data[60]}; !slices.Equal(kinds, []byte{0, 2, 5, 3}) {
		t.Errorf("the sections are %v", kinds)
	}
	parts, err := codec.Parts(data)
	if err != nil {
		t.Fatal(err)
	}
	stream, err := zlib.NewReader(bytes.NewReader(parts[2].Stored))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(stream); !bytes.Equal(got, []byte{0, 0, 2, 0, 3, 0, 4, 0, 1, 0, 1, 0, 0xff, 0xff}) {
		t.Errorf("section 5 holds % x", got)
	}
	if back, _, err := codec.Decode(data); err != nil || !back.Equal(p) {
		t.Errorf("decoding changed the profile (%v)", err)
	}
	if _, err := codec.Encode(p, codec.V012); err == nil {
		t.Error("format 012 took the list")
	}
}

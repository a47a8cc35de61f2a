package fuzz

import (
	"encoding/binary"
	"testing"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// FuzzLineHeader puts any head in a 010 or 012 profile, before data that is all
// zeros. The profile must load exactly when the head's sizes account for every
// byte, and then give the head's values.
func FuzzLineHeader(f *testing.F) {
	f.Add(false, uint16(8), uint16(0), uint32(0), uint32(0x11223344), uint32(10), "base.apk", uint16(3))
	f.Add(true, uint16(1), uint16(2), uint32(8), uint32(0), uint32(8), "k", uint16(27))
	f.Add(false, uint16(1), uint16(0), uint32(4), uint32(0), uint32(0), "k", uint16(4))
	f.Add(false, uint16(0), uint16(0), uint32(0), uint32(0), uint32(0), "", uint16(0))
	f.Add(true, uint16(1), uint16(0xffff), uint32(0xffffffff), uint32(0), uint32(1<<31), "k", uint16(9))
	f.Fuzz(func(t *testing.T, boot bool, keySize, classes uint16, hotSize, checksum, methods uint32, key string, zeros uint16) {
		le := binary.LittleEndian
		// The key is cut to its size, so that the data starts where the zeros do.
		key = key[:min(len(key), int(keySize))]
		rest := append([]byte(key), make([]byte, zeros)...)
		body := le.AppendUint32(le.AppendUint32(le.AppendUint32(le.AppendUint16(le.AppendUint16(nil, keySize), classes), hotSize), checksum), methods)
		body = append(body, rest...)
		file, planes := []byte("pro\x00010\x00\x01"), int64(2)
		if boot {
			file, planes = []byte("pro\x00012\x00\x01\x00"), 15
		}
		file = withZlibBody(file, body)

		size := int64(keySize) + int64(hotSize) + 2*int64(classes) + (planes*int64(methods)+7)/8
		valid := size == int64(len(rest)) && keySize > 0 && keySize <= 4096 && methods <= dex.MaxIDs &&
			hotSize%4 == 0 && (hotSize == 0 || methods > 0)
		p, _, err := codec.Decode(file)
		if valid != (err == nil) {
			t.Fatalf("valid is %v, but the error is %v", valid, err)
		}
		if !valid {
			return
		}
		e := p.Entries()[0]
		want := profile.DexID{Key: profile.Key(rest[:keySize]), Checksum: checksum, NumTypes: profile.Unknown, NumMethods: int(methods)}
		if e.DexID != want || e.Classes.Has(0) != (classes > 0) || e.With(profile.Hot).Has(0) != (hotSize > 0) {
			t.Fatalf("got %+v with %+v, want %+v", e.DexID, p.Counts(), want)
		}
	})
}

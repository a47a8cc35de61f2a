package codec_test

import (
	"encoding/hex"
	"reflect"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/inflate"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// describedProfile has one entry with two classes, of a file with eight types.
func describedProfile(t *testing.T, key profile.Key) *profile.Profile {
	t.Helper()
	p := new(profile.Profile)
	e, err := p.AddEntry(profile.DexID{Key: key, Checksum: 0x11223344, NumTypes: 8, NumMethods: 10})
	if err != nil {
		t.Fatal(err)
	}
	e.Classes.Add(2)
	e.Classes.Add(5)
	e.ClassDefs.Add(1)
	e.ClassDefs.Add(3)
	return p
}

func TestMetaLayouts(t *testing.T) {
	key := hex.EncodeToString([]byte("classes.dex"))
	for version, want := range map[codec.MetaVersion]struct{ head, body string }{
		codec.Meta001: {"70726d00 30303100 01 13000000", "0b00 0200" + key + "0100 0200"},
		codec.Meta002: {"70726d00 30303200 0100 19000000", "0000 0b00" + key + "08000000 0200 0100 0200"},
	} {
		m := codec.MetaOf(describedProfile(t, "classes.dex"))
		if m.Version = version; version == codec.Meta001 {
			m.Entries[0].NumTypes = profile.Unknown
		}
		data, err := m.Encode()
		if err != nil {
			t.Fatal(err)
		}
		head, wantBody := strings.ReplaceAll(want.head, " ", ""), strings.ReplaceAll(want.body, " ", "")
		body := make([]byte, len(wantBody)/2)
		err = inflate.Zlib(body, data[len(head)/2+4:])
		if !strings.HasPrefix(hex.EncodeToString(data), head) || err != nil || hex.EncodeToString(body) != wantBody {
			t.Errorf("%s is %x with the body %x (error: %v), want %+v", version, data, body, err, want)
		}
		if back, err := codec.DecodeMeta(data); err != nil || !reflect.DeepEqual(back, m) {
			t.Errorf("%s decodes to %+v (error: %v), want %+v", version, back, err, m)
		}
		for size := range data {
			if _, err := codec.DecodeMeta(data[:size]); err == nil {
				t.Errorf("%s cut to %d bytes was accepted", version, size)
			}
		}
	}
}

func TestMetaApply(t *testing.T) {
	for _, test := range []struct {
		name   string
		change func(*codec.Meta)
		want   string
	}{
		{"joined by the dex name", func(*codec.Meta) {}, ""},
		{"another key", func(m *codec.Meta) { m.Entries[0].Key = "classes3.dex" }, "no entry for"},
		{"another entry", func(m *codec.Meta) { m.Entries = append(m.Entries, codec.MetaEntry{}) }, "lists 2 dex files"},
		{"another class", func(m *codec.Meta) { m.Entries[0].ClassDefs.Add(4) }, "has 3 classes"},
		{"too few types", func(m *codec.Meta) { m.Entries[0].NumTypes = 5 }, "5 types"},
	} {
		t.Run(test.name, func(t *testing.T) {
			m, p := codec.MetaOf(describedProfile(t, "classes2.dex")), describedProfile(t, "base.apk:classes2.dex")
			e := p.Entries()[0]
			e.NumTypes = profile.Unknown
			e.ClassDefs.Clear()
			test.change(m)
			err := m.Apply(p)
			if test.want == "" && (err != nil || e.NumTypes != 8 || !e.ClassDefs.Has(3)) {
				t.Errorf("got %d types and the error %v", e.NumTypes, err)
			}
			if test.want != "" && (err == nil || !strings.Contains(err.Error(), test.want) || e.NumTypes != profile.Unknown) {
				t.Errorf("got %d types and the error %v, want %q and no change", e.NumTypes, err, test.want)
			}
		})
	}
}

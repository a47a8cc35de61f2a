package codec_test

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

func small() (*profile.Profile, *profile.Entry) {
	p := new(profile.Profile)
	e, _ := p.AddEntry(profile.DexID{Key: "classes.dex", Checksum: 0x11223344, NumTypes: 8, NumMethods: 10})
	e.AddMethod(1, profile.AppFlags)
	e.AddMethod(4, profile.Hot)
	e.AddMethod(7, profile.Startup)
	e.Classes.Add(2)
	e.Classes.Add(5)
	e.ClassDefs.Add(0)
	e.ClassDefs.Add(1)
	return p, e
}

func Example() {
	p := new(profile.Profile)
	e, _ := p.AddEntry(profile.DexID{Key: "base.apk", Checksum: 0xcafe, NumTypes: 20, NumMethods: 50})
	e.AddMethod(7, profile.Hot|profile.Startup)
	data, _ := codec.Encode(p, codec.V015)

	p, version, err := codec.Decode(data)
	fmt.Println(version, p.Find("base.apk").Flags(7), err)
	_, _, err = codec.Decode(data[:20])
	fmt.Println(err)
	// Output:
	// 015 HS <nil>
	// header, offset 0x8: section count: truncated: 2 items do not fit in the 8 bytes left
}

func unhex(t *testing.T, s string) []byte {
	t.Helper()
	s = strings.ReplaceAll(s, "K", hex.EncodeToString([]byte("classes.dex")))
	data, err := hex.DecodeString(strings.ReplaceAll(s, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The bytes were worked out from the formats' descriptions, and not by Encode.
func TestKnownBytes(t *testing.T) {
	for v, want := range map[codec.Version]string{
		codec.V001: "0100 0b00 0300 0200 44332211 K 0100 0400 0700 0000 0100",
		codec.V005: "01 0b00 0200 0c000000 44332211 K 01000000 04000000 07000000 0200 0500",
		codec.V010: "01 2a000000 2c000000 7801e3666062e0606060703156 12e402d2c93989c5c5a9c57a29 a9158c402e33103301c9260e06 00784605ba",
	} {
		p, _ := small()
		if got, err := codec.Encode(p, v); err != nil || string(got) != "pro\x00"+string(v)+"\x00"+string(unhex(t, want)) {
			t.Errorf("%s: got %x, %v", v, got, err)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for _, v := range codec.Versions() {
		data, err := codec.Encode(testprofile.New(1, v), v)
		if err != nil {
			t.Fatal(err)
		}
		for n := 1; n < len(data); n++ {
			if _, _, err := codec.Decode(data[:n]); !errors.Is(err, safebuf.ErrTruncated) {
				t.Errorf("%s cut to %d of %d bytes: %v", v, n, len(data), err)
			}
		}
	}
}

// sections builds a 015 profile of raw sections, each "kind hex".
func sections(t *testing.T, parts ...string) []byte {
	le := binary.LittleEndian
	table := le.AppendUint32([]byte("pro\x00015\x00"), uint32(len(parts)))
	var payloads []byte
	for _, part := range parts {
		content := unhex(t, part[2:])
		for _, field := range []int{int(part[0] - '0'), 12 + 16*len(parts) + len(payloads), len(content), 0} {
			table = le.AppendUint32(table, uint32(field))
		}
		payloads = append(payloads, content...)
	}
	return append(table, payloads...)
}

const oneDex = "0 0100 44332211 08000000 0a000000 0b00 K"

func TestCorruptSections(t *testing.T) {
	for want, parts := range map[string][]string{
		"header, offset 0x8: section count: is 0":                          {},
		"header, offset 0xc: section type: the dex files section must":     {"2 "},
		"header, offset 0x1c: section type: the dex files section must":    {oneDex, oneDex},
		"dex files section, offset 0xa: method count: 2147483648 is more":  {"0 0100 00000000 01000000 00000080 0100 6b"},
		"dex files section, offset 0x10: key: is empty":                    {"0 0100 00000000 01000000 01000000 0000"},
		"dex files section, offset 0x1b: last dex entry: followed by 1":    {oneDex + "00"},
		`dex files section, offset 0x29: key: key "classes.dex" names two`: {"0 0200 44332211 08000000 0a000000 0b00 K 44332211 08000000 0b000000 0b00 K"},
		`extra descriptors section, offset 0x4: descriptor: "[V" is not`:   {oneDex, "1 0100 0200 5b56"},
		"classes section, offset 0x0: dex position: 1 is out of range":     {oneDex, "2 0100 0000"},
		"classes section, offset 0x6: class index: 2 is repeated":          {oneDex, "2 0000 0200 0200 0000"},
		"classes section, offset 0x4: class index: 8 is out of range":      {oneDex, "2 0000 0100 0800", "1 0100 0100 49"},
		"methods section, offset 0x6: flags: 0x8 has boot flags":           {oneDex, "3 0000 04000000 0800 0000"},
		"methods section, offset 0xc: method index: 10 is out of range":    {oneDex, "3 0000 0a000000 0100 0100 0000 0900 0000"},
		"methods section, offset 0x10: method index: 3 is repeated":        {oneDex, "3 0000 0e000000 0100 0100 0000 0200 0000 0000 0000"},
		"methods section, offset 0xe: cache size: 5 is more than 4":        {oneDex, "3 0000 09000000 0100 0100 0100 0000 05"},
		"methods section, offset 0x8: method record: followed by 4":        {oneDex, "3 0000 06000000 0000 0100 0000"},
	} {
		if _, _, err := codec.Decode(sections(t, parts...)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestRepeatsAddUp(t *testing.T) {
	p, _, err := codec.Decode(sections(t,
		"0 0200 44332211 08000000 0a000000 0b00 K 44332211 08000000 0a000000 0b00 K",
		"1 0200 0100 49 0100 49", "7 ffff", "2 0000 0100 0200", "2 0100 0200 0300 0600"))
	if err != nil {
		t.Fatal(err)
	}
	if e := p.Entries()[0]; len(p.Entries()) != 1 || len(p.Descriptors()) != 1 || e.Classes.Len() != 2 || !e.ExtraClasses.Has(0) {
		t.Errorf("got %d entries, descriptors %q and %+v", len(p.Entries()), p.Descriptors(), p.Counts())
	}
}

func TestClaimedSizesAreRefusedBeforeAllocating(t *testing.T) {
	for want, body := range map[string]string{
		"more than the limit of 15000000": "01 ffffffff 02000000 7801",
		"2 bytes cannot hold 1000000":     "01 40420f00 02000000 7801",
	} {
		if _, _, err := codec.Decode(append([]byte("pro\x00010\x00"), unhex(t, body)...)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEncodeLosesNothingSilently(t *testing.T) {
	cached := func(e *profile.Entry, t profile.Type) {
		var c profile.Cache
		c.Add(t)
		e.AddCaches(c)
	}
	for _, test := range []struct {
		version codec.Version
		change  func(*profile.Profile, *profile.Entry)
		want    string
	}{
		{codec.V015, func(_ *profile.Profile, e *profile.Entry) { e.NumTypes = profile.Unknown }, "type count"},
		{codec.V010, func(_ *profile.Profile, e *profile.Entry) { e.NumMethods = profile.Unknown }, "method count"},
		{codec.V001, func(_ *profile.Profile, e *profile.Entry) { e.ClassDefs.Clear() }, "definition indexes"},
		{codec.V010, func(_ *profile.Profile, e *profile.Entry) { e.Classes.Clear() }, "type indexes"},
		{codec.V015, func(_ *profile.Profile, e *profile.Entry) { e.AddMethod(0, profile.DuringBoot) }, "boot flags"},
		{codec.V001, func(_ *profile.Profile, e *profile.Entry) { cached(e, 0) }, "inline caches"},
		{codec.V010, func(p *profile.Profile, e *profile.Entry) {
			i, _ := p.AddDescriptor("[I")
			e.ExtraClasses.Add(i)
		}, "no type id"},
		{codec.V015, func(p *profile.Profile, e *profile.Entry) {
			other, _ := p.AddEntry(profile.DexID{Key: "other", NumTypes: 1})
			cached(e, other.Type(0))
		}, "another dex file"},
		{codec.V015, func(p *profile.Profile, _ *profile.Entry) {
			p.AddEntry(profile.DexID{Key: profile.Key(strings.Repeat("k", 1025))})
		}, "1025 bytes long"},
		{codec.V010, func(p *profile.Profile, _ *profile.Entry) { addDexes(p, 255, 1) }, "dex count: 256"},
		{codec.V010, func(p *profile.Profile, _ *profile.Entry) { addDexes(p, 92, dex.MaxIDs) }, "limit of 1500000"},
		{"011", func(*profile.Profile, *profile.Entry) {}, "not a known profile format"},
	} {
		p, e := small()
		test.change(p, e)
		if _, err := codec.Encode(p, test.version); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s: got %v, want %q", test.version, err, test.want)
		}
	}
}

func addDexes(p *profile.Profile, count, methods int) {
	for i := range count {
		p.AddEntry(profile.DexID{Key: profile.Key(fmt.Sprint(i)), NumMethods: methods})
	}
}

func TestSparseEntriesCannotExhaustMemory(t *testing.T) {
	var list, records strings.Builder
	const count = 9000
	for i := range count {
		fmt.Fprintf(&list, "00000000 01000000 00000100 0400 %x", fmt.Sprintf("%04d", i))
		fmt.Fprintf(&records, "%02x%02x 06000000 0100 ffff 0000", i&0xff, i>>8)
	}
	_, _, err := codec.Decode(sections(t, fmt.Sprintf("0 %02x%02x", count&0xff, count>>8)+list.String(), "3 "+records.String()))
	if !strings.Contains(fmt.Sprint(err), "spans more than the limit") {
		t.Errorf("got %v", err)
	}
}

func TestBprofLocationLimit(t *testing.T) {
	for size, fits := range map[int]bool{0: false, 255: true, 256: false} {
		_, err := codec.EncodeBprof([]codec.OrderedMethod{{Location: dex.Location(strings.Repeat("a", size))}})
		if fits != (err == nil) {
			t.Errorf("a location of %d bytes: %v", size, err)
		}
	}
}

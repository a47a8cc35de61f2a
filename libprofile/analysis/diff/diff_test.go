package diff

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

func compareBytes(a, b []byte) (*Result, error) {
	x, err := input.FromBytes("a", a)
	if err != nil {
		return nil, err
	}
	y, err := input.FromBytes("b", b)
	if err != nil {
		return nil, err
	}
	return Compare(Input{File: x}, Input{File: y})
}

func encoded(t *testing.T, v codec.Version) []byte {
	data, err := codec.Encode(testprofile.New(1, v), v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A changed byte is refused or explained, and is called the same content only
// if the file decodes to the same.
func TestEveryByteIsAccountedFor(t *testing.T) {
	dm, _ := app.EncodeDM(encoded(t, codec.V010), nil)
	for name, original := range map[string][]byte{
		"001": encoded(t, codec.V001), "005": encoded(t, codec.V005), "015": encoded(t, codec.V015), ".dm": dm,
		"rules": []byte("# note\r\nLa/B;\n\nHSLa/B;->f()V+La/C;,La/D; # why\n"),
	} {
		compared := 0
		for at := range min(len(original), 400) {
			if at >= 300 {
				at = len(original) - 1 - (at - 300) // a zip's directory
			}
			changed := slices.Clone(original)
			changed[at] ^= 1
			r, err := compareBytes(original, changed)
			if err != nil {
				continue
			}
			if compared++; r.Verdict == Identical || len(r.Changes)+len(r.Differences) == 0 {
				t.Errorf("%s: nothing is said of byte %d", name, at)
			}
			if codec.HasMagic(original) && r.Verdict == SameContent {
				a, _, _ := codec.Decode(original)
				if b, _, _ := codec.Decode(changed); a.Counts() != b.Counts() {
					t.Errorf("%s: byte %d changes the content, but is reported as %+v", name, at, r.Differences)
				}
			}
		}
		if compared < 10 {
			t.Errorf("%s: only %d changed files could be compared", name, compared)
		}
	}
}

func TestArchiveDifferences(t *testing.T) {
	prof := encoded(t, codec.V010)
	pack := func(edit func(*zip.FileHeader), comment, signature string, names ...string) []byte {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		for _, name := range names {
			header := &zip.FileHeader{Name: name}
			edit(header)
			entry, _ := w.CreateHeader(header)
			entry.Write(prof)
		}
		w.SetComment(comment)
		w.Close()
		data := out.Bytes()
		if signature == "" {
			return data
		}
		const directoryOffsetFromEnd = 6
		field := data[len(data)-directoryOffsetFromEnd:]
		at := binary.LittleEndian.Uint32(field)
		size := binary.LittleEndian.AppendUint64(nil, uint64(len(signature)+24))
		block := slices.Concat(size, []byte(signature), size, []byte("APK Sig Block 42"))
		binary.LittleEndian.PutUint32(field, at+uint32(len(block)))
		return slices.Insert(data, int(at), block...)
	}
	plain := func(*zip.FileHeader) {}
	dated := func(h *zip.FileHeader) { h.ModifiedDate = 0x2221 } //lint:ignore SA1019 Modified adds an extra field too.
	const main = app.DMProfileEntry
	for want, pair := range map[string][2][]byte{
		"zip entries with other times: primary.prof":                    {pack(plain, "", "", main), pack(dated, "", "", main)},
		"the zip's comment":                                             {pack(plain, "", "", main), pack(plain, "x", "", main)},
		"order of the zip entries: A has primary.prof, where B has lib": {pack(plain, "", "", main, "lib"), pack(plain, "", "", "lib", main)},
		"the APK signing block":                                         {pack(plain, "", "one", main), pack(plain, "", "two", main)},
		"an APK signing block: no in A, yes in B":                       {pack(plain, "", "", main), pack(plain, "", "two", main)},
	} {
		r, err := compareBytes(pair[0], pair[1])
		if err != nil || r.Verdict != SameContent || !slices.Contains(r.Differences, Difference{Archive, want}) {
			t.Errorf("got %+v, %v; want %q", r, err, want)
		}
	}
}

// A's only DEX file has moved to second place in B, and a new one has taken its key.
func TestNewDexFileUnderAnOldKey(t *testing.T) {
	withMethod1 := func(checksums ...uint32) []byte {
		p := new(profile.Profile)
		for i, checksum := range checksums {
			key := []profile.Key{"classes.dex", "classes2.dex"}[i]
			e, _ := p.AddEntry(profile.DexID{Key: key, Checksum: checksum, NumTypes: 4, NumMethods: 4})
			e.AddMethod(1, profile.Hot)
		}
		data, err := codec.Encode(p, codec.V015)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	r, err := compareBytes(withMethod1(0xa), withMethod1(0xb, 0xa))
	if err != nil {
		t.Fatal(err)
	}
	if r.Verdict != Different || r.Totals != (Tally{MethodsAdded: 1}) || r.Changes[0].Name != "classes.dex of B: method 1" {
		t.Errorf("got %s with %+v", r.Verdict, r.Totals)
	}
}

func TestSkippedSection(t *testing.T) {
	// A dex section with no entries, and a section of a kind that ART skips.
	with := func(content string) []byte {
		data := []byte("pro\x00015\x00")
		for _, field := range []uint32{2, 0, 44, 2, 0, 4, 46, uint32(len(content)), 0} {
			data = binary.LittleEndian.AppendUint32(data, field)
		}
		return append(data, "\x00\x00"+content...)
	}
	r, err := compareBytes(with("x"), with("yy"))
	want := []Difference{{Layout, "sections that readers skip: section 4 of 1 bytes in A, section 4 of 2 bytes in B"}}
	if err != nil || !slices.Equal(r.Differences, want) {
		t.Errorf("got %+v, %v", r, err)
	}
}

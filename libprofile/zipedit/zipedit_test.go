package zipedit

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// member is an entry of a test archive. One with an alignment is stored.
type member struct {
	name      string
	alignment int
	extra     []byte
}

func build(t *testing.T, comment string, members ...member) []byte {
	t.Helper()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	must(t, w.SetComment(comment))
	for _, m := range members {
		data := []byte("content of " + m.name)
		h := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Extra: m.extra, Comment: "about " + m.name}
		create := w.CreateHeader
		if m.alignment != 0 {
			// An empty raw entry first, so that all before it has reached buf.
			_, err := w.CreateRaw(&zip.FileHeader{Name: m.name + ".before"})
			must(t, err)
			must(t, w.Flush())
			h.Method, h.CRC32, create = zip.Store, crc32.ChecksumIEEE(data), w.CreateRaw
			h.CompressedSize64, h.UncompressedSize64 = uint64(len(data)), uint64(len(data))
			h.Extra = append(h.Extra, make([]byte, -(buf.Len()+localSize+len(m.name)+len(m.extra))&(m.alignment-1))...)
		}
		f, err := create(h)
		must(t, err)
		_, err = f.Write(data)
		must(t, err)
	}
	must(t, w.Close())
	return buf.Bytes()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func rewrite(t *testing.T, in []byte, edit Edit) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, Rewrite(&out, bytes.NewReader(in), int64(len(in)), edit))
	return out.Bytes()
}

func open(t *testing.T, data []byte) *zip.Reader {
	t.Helper()
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	return z
}

func TestEdits(t *testing.T) {
	in := build(t, "a comment with "+endMagic, member{name: "a"}, member{name: "old"}, member{name: "gone"}, member{name: "z"})
	edit := Edit{Put: []File{{"new", []byte("1")}, {"old", []byte("22")}}, Remove: []string{"gone", "absent"}}
	out := rewrite(t, in, edit)
	z := open(t, out)
	var got []string
	for _, f := range z.File {
		data, err := fs.ReadFile(z, f.Name)
		must(t, err)
		got = append(got, fmt.Sprintf("%s %d %s", f.Name, f.Method, data))
	}
	if diff := cmp.Diff([]string{"a 8 content of a", "old 0 22", "z 8 content of z", "new 0 1"}, got); diff != "" {
		t.Error(diff)
	}
	if z.Comment != "a comment with "+endMagic {
		t.Errorf("the comment is %q", z.Comment)
	}
	if !bytes.Equal(rewrite(t, out, edit), out) {
		t.Error("the same edit again changes the archive")
	}
}

func TestNoEditChangesNothing(t *testing.T) {
	in := build(t, "note", member{name: "a"}, member{name: "b", extra: []byte{0xfe, 0xca, 0, 0}})
	if !bytes.Equal(rewrite(t, in, Edit{}), in) {
		t.Error("the copy differs")
	}
}

func TestEntriesKeepBytesAndAlignment(t *testing.T) {
	custom := []byte{0x34, 0x12, 3, 0, 'x', 'y', 'z'}
	crowded := append([]byte{0x34, 0x12, 0xf0, 0xff}, make([]byte, 0xfff0)...)
	in := build(t, "",
		member{name: "first"},
		member{name: "resources.arsc", alignment: 4, extra: custom},
		member{name: "lib/a.so", alignment: 16 << 10},
		member{name: "deflated"},
		member{name: "lib/4k.so", alignment: 4 << 10},
		member{name: "assets/model", alignment: 4 << 10},
		member{name: "lib/64k.so", alignment: 64 << 10},
		member{name: "unaligned", alignment: 1},
		member{name: "lib/crowded.so", alignment: 1, extra: crowded})
	want := map[string]int64{
		"resources.arsc": 4, "lib/a.so": 16 << 10, "lib/4k.so": 16 << 10, "assets/model": 4 << 10,
		"lib/64k.so": 64 << 10, "unaligned": 4, "lib/crowded.so": 16 << 10, "first": 4,
	}
	raw := func(f *zip.File) []byte {
		r, err := f.OpenRaw()
		must(t, err)
		data, err := io.ReadAll(r)
		must(t, err)
		return data
	}
	before := open(t, in).File
	for _, size := range []int{0, 1, 2, 3, 4093, 16383, 70001} {
		out := rewrite(t, in, Edit{Put: []File{{"first", make([]byte, size)}}})
		for i, f := range open(t, out).File {
			offset, err := f.DataOffset()
			must(t, err)
			if alignment := want[f.Name]; alignment != 0 && offset%alignment != 0 {
				t.Errorf("after %d bytes, %s is at %#x: not a multiple of %d", size, f.Name, offset, alignment)
			}
			if i > 0 && (f.Comment != before[i].Comment || !bytes.Equal(f.Extra, before[i].Extra) || !bytes.Equal(raw(f), raw(before[i]))) {
				t.Errorf("after %d bytes, %s has changed", size, f.Name)
			}
		}
		if bytes.Count(out, custom) != 2 {
			t.Errorf("after %d bytes, a local header has lost its extra field", size)
		}
	}
}

func TestSigningBlockIsDropped(t *testing.T) {
	plain := build(t, "", member{name: "a"})
	at := bytes.Index(plain, []byte(centralMagic))
	const length = "\x22\x00\x00\x00\x00\x00\x00\x00"
	const block = length + "signatures" + length + "APK Sig Block 42"
	signed := slices.Insert(slices.Clone(plain), at, []byte(block)...)
	le.PutUint32(signed[len(signed)-6:], uint32(at+len(block)))
	if !bytes.Equal(rewrite(t, signed, Edit{}), plain) {
		t.Error("the result is not the unsigned archive")
	}
	if got, err := SigningBlock(bytes.NewReader(plain), int64(len(plain))); got != nil || err != nil {
		t.Errorf("the unsigned archive gives %v, %v", got, err)
	}
	got, err := SigningBlock(bytes.NewReader(signed), int64(len(signed)))
	if got == nil {
		t.Fatalf("the signed archive gives no block: %v", err)
	}
	if _, offset, size := got.Outer(); offset != int64(at) || size != int64(len(block)) {
		t.Errorf("the block has %d bytes at %d, want %d at %d", size, offset, len(block), at)
	}
}

func TestMoreEntriesThan16BitsCount(t *testing.T) {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	const n = 1 << 16
	for i := range n {
		_, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i)})
		must(t, err)
	}
	must(t, w.Close())
	files := open(t, rewrite(t, buf.Bytes(), Edit{Put: []File{{Name: "last"}}})).File
	if len(files) != n+1 || files[n].Name != "last" {
		t.Errorf("got %d entries, want %d", len(files), n+1)
	}
}

func TestBadArchives(t *testing.T) {
	good := build(t, "", member{name: "a"}, member{name: "b"})
	second := bytes.LastIndex(good, []byte(centralMagic))
	patched := func(at int, value uint32) []byte {
		data := slices.Clone(good)
		le.PutUint32(data[at:], value)
		return data
	}
	for want, in := range map[string][]byte{
		"no zip directory":                      good[:len(good)-1],
		"the zip directory claims":              patched(len(good)-6, 1),
		"a: offset 0x0: no local header":        patched(0, 0),
		"a: offset 0x0: runs into what follows": patched(second+42, 0),
		"missing from the zip64 field of b":     patched(second+20, 0xffffffff),
		"entry: no signature":                   patched(second, 0),
		"holds a twice":                         build(t, "", member{name: "a"}, member{name: "a"}),
	} {
		err := Rewrite(io.Discard, bytes.NewReader(in), int64(len(in)), Edit{Put: []File{{Name: "a"}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := Rewrite(io.Discard, bytes.NewReader(nil), MaxSize+1, Edit{}); err != errTooLarge {
		t.Errorf("got %v, want %v", err, errTooLarge)
	}
}

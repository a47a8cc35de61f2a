package r8map

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// archiveOf stores pairs of name and content.
func archiveOf(t *testing.T, damage *strings.Replacer, pairs ...string) *zip.Reader {
	t.Helper()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for i := 0; i < len(pairs); i += 2 {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: pairs[i]})
		if err != nil {
			t.Fatal(err)
		}
		entry.Write([]byte(pairs[i+1]))
	}
	w.Close()
	data := buf.String()
	if damage != nil {
		data = damage.Replace(data)
	}
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func metadataOf(names, header string) string {
	counted := func(s string) string { return string(binary.BigEndian.AppendUint32(nil, uint32(len(s)))) + s }
	return metadataStart + "\x00\x032.2" + counted(names) + counted("\x00\x02\x00\x00"+counted(header)+"\x00\x01"+counted("\n"))
}

func TestPartitioned(t *testing.T) {
	comment := partitionComment + `,"fileNameMappings":{"` + strings.Repeat("p", 9000) + "\":\"P.kt\"}}\n"
	metadata := metadataOf("a;b", headerFor(firstClass+secondClass))
	for name, c := range map[string]struct {
		first, metadata string
		want            Header
	}{
		"whole":         {comment + firstClass, metadata, Header{"R8", "9.2.14", "", "7ea", Intact}},
		"no newline":    {strings.TrimSuffix(firstClass, "\n"), metadata, Header{"R8", "9.2.14", "", "7ea", Intact}},
		"edited":        {firstClass + "    void x() -> x\n", metadata, Header{"R8", "9.2.14", "", "7ea", Altered}},
		"older version": {firstClass, "\x00\x002.2", Header{}},
	} {
		archive := archiveOf(t, nil, "a", c.first, "b", secondClass, "METADATA", c.metadata)
		m, err := ReadPartitioned("m.prt", archive)
		if err != nil || !IsPartitioned(archive) || m.Header() != c.want {
			t.Fatalf("%s: header %v, error %v", name, m.Header(), err)
		}
		checkOriginals(t, m, map[string]string{"La;->a(Lb;)V": "Lp/One;->f(Lp/Two;)V", "Lb;->b()V": "Lp/Two;->h()V"})
	}

	huge := archiveOf(t, nil, "a", firstClass, "b", secondClass, "METADATA", metadata)
	huge.File[0].UncompressedSize64 = 1 << 30
	for want, archive := range map[string]*zip.Reader{
		"m.prt: not a mapping.prt":                        archiveOf(t, nil, "classes.dex", ""),
		"m.prt: the mapping is empty":                     archiveOf(t, nil, "METADATA", ""),
		`m.prt: incomplete: METADATA lists the class "b"`: archiveOf(t, nil, "a", firstClass, "METADATA", metadata),
		"m.prt: METADATA: unexpected EOF":                 archiveOf(t, nil, "a", firstClass, "METADATA", metadata[:30]),
		`m.prt: b:5: no "->"`:                             archiveOf(t, nil, "a", firstClass, "b", comment+secondClass+"oops", "METADATA", metadata),
		"m.prt: b: zip: checksum error":                   archiveOf(t, strings.NewReplacer("g()", "x()"), "a", firstClass, "b", secondClass, "METADATA", metadata),
		"m.prt: its entries hold more":                    huge,
	} {
		if _, err := ReadPartitioned("m.prt", archive); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// The hash shows that the joined entries are, to the byte, R8's mapping.txt.
func TestPublicPartitioned(t *testing.T) {
	root := os.Getenv("ARTPROF_APPS")
	paths, _ := filepath.Glob(filepath.Join(root, "*", "mapping.prt"))
	if root == "" || len(paths) == 0 {
		t.Skip("ARTPROF_APPS is not set, or holds no mapping.prt")
	}
	for _, path := range paths {
		archive, err := zip.OpenReader(path)
		if err != nil {
			t.Fatal(err)
		}
		defer archive.Close()
		m, err := ReadPartitioned(path, &archive.Reader)
		if h := m.Header(); err != nil || h.Integrity != Intact || h.MapID == "" || len(m.Classes()) != len(archive.File)-1 {
			t.Errorf("%s: header %v, %d classes in %d entries, error %v", path, h, len(m.Classes()), len(archive.File), err)
		}
	}
}

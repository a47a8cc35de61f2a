package dex_test

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io/fs"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/dex"
)

func exampleDex() []byte {
	apk, err := zip.OpenReader("../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	data, err := fs.ReadFile(apk, "classes.dex")
	if err != nil {
		log.Fatal(err)
	}
	return data
}

func Example() {
	files, err := dex.Parse(exampleDex())
	if err != nil {
		log.Fatal(err)
	}
	f := files[0]
	class, _ := f.FindType("Ltide/app/Station;")
	method, _ := f.FindMethod(class, "relay", "Ltide/core/Gauge;Ltide/core/Sink;", "V")
	def, _, _ := f.FindMethodDef(method)
	calls, _ := f.Calls(def)
	for _, call := range calls {
		fmt.Println(call.PC, call.Opcode, f.MethodName(call.Callee))
	}
	// Output:
	// 0 invoke-interface Ltide/core/Gauge;->read()I
	// 4 invoke-static Ltide/core/Units;->toFathoms(I)I
	// 8 invoke-interface Ltide/core/Sink;->accept(I)V
}

func TestEveryIDIsFound(t *testing.T) {
	files, err := dex.Parse(exampleDex())
	if err != nil {
		t.Fatal(err)
	}
	f := files[0]
	for i := range dex.MethodIndex(f.NumMethods()) {
		id := f.Method(i)
		class, _ := f.FindType(f.Type(id.Class))
		params, result, _ := strings.Cut(f.Signature(id.Proto)[1:], ")")
		if got, ok := f.FindMethod(class, f.String(id.Name), params, result); !ok || got != i {
			t.Errorf("%s is found at %d (%v), not %d", f.MethodName(i), got, ok, i)
		}
		if _, ok := f.FindMethod(class, f.String(id.Name), params+"Z", result); ok {
			t.Errorf("%s is found with another parameter", f.MethodName(i))
		}
		name := f.String(id.Name)
		_, toTheEnd, _ := strings.Cut(string(f.Bytes()), string(rune(len(name)))+name+"\x00")
		for _, other := range []string{name[:len(name)-1], name + "~", name + "\x00" + toTheEnd} {
			if got, ok := f.FindMethod(class, other, params, result); ok && f.String(f.Method(got).Name) != other {
				t.Errorf("%q is found as %s", other, f.MethodName(got))
			}
		}
	}
}

func TestMethodRanges(t *testing.T) {
	files, err := dex.Parse(exampleDex())
	if err != nil {
		t.Fatal(err)
	}
	f, want := files[0], 0
	for class := range dex.TypeIndex(f.NumTypes() + 2) {
		wantFirst := want
		for want < f.NumMethods() && f.Method(dex.MethodIndex(want)).Class == class {
			want++
		}
		if first, end := f.MethodRange(class); first != wantFirst || end != want {
			t.Errorf("type %d has the methods %d to %d, want %d to %d", class, first, end, wantFirst, want)
		}
	}
}

func TestCorruptFiles(t *testing.T) {
	good := exampleDex()
	table := func(at int) int { return int(binary.LittleEndian.Uint32(good[at:])) }
	for want, patch := range map[string]struct {
		at    int
		bytes string
	}{
		"dex header, offset 0x4: version":                {4, "036"},
		"dex header, offset 0x20: file_size: truncated":  {0x22, "\x01"},
		"dex header, offset 0x24: header_size":           {0x24, "\x78"},
		"dex header, offset 0x58: method_ids: 16777260":  {0x5b, "\x01"},
		"dex header, offset 0x58: method_ids: runs past": {0x5e, "\x01"},
		"dex string_ids, offset 0x4: string_data_off":    {table(0x3c) + 6, "\x01"},
		"dex type_ids, offset 0x0: descriptor_idx":       {table(0x44) + 2, "\x01"},
		"dex type_ids, offset 0x0: descriptor: ":         {table(0x44), "\x00"},
		"dex class_defs, offset 0x20: class_idx":         {table(0x64) + 32, "\x00"},
		"dex proto_ids, offset 0x0: parameters_off":      {table(0x4c) + 11, "\x01"},
		"dex method_ids, offset 0x8: class_idx":          {table(0x5c) + 9, "\x01"},
		"dex method_ids, offset 0x10: class_idx":         {table(0x5c) + 16 + 3, "\x01"}, // its proto
		"dex method_ids, offset 0x18: class_idx":         {table(0x5c) + 24 + 6, "\x01"}, // its name
		"dex field_ids, offset 0x0: class_idx":           {table(0x54) + 3, "\x01"},      // its type
		"dex proto_ids, offset 0xc: shorty_idx":          {table(0x4c) + 12 + 2, "\x01"},
		"dex proto_ids, offset 0x18: shorty_idx":         {table(0x4c) + 24 + 6, "\x01"}, // its return type
		"dex class_defs, offset 0x40: class_idx":         {table(0x64) + 64 + 9, "\x01"}, // its superclass
		"dex class_defs, offset 0x0: class_idx":          {table(0x64) + 1, "\x01"},
	} {
		data := slices.Clone(good)
		copy(data[patch.at:], patch.bytes)
		if _, err := dex.Parse(data); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
	for n := range len(good) {
		if _, err := dex.Parse(good[:n]); err == nil {
			t.Fatalf("accepted %d of %d bytes", n, len(good))
		}
	}
}

func TestValidDescriptor(t *testing.T) {
	deep := strings.Repeat("[", 255)
	for _, good := range []string{"V", "I", deep + "Z", "La;", "[La/B$-_ 9;", "Lé/潮;", "L\xed\xa0\xb5\xed\xbb\x8c;"} {
		if !dex.ValidDescriptor(good) {
			t.Errorf("%q is refused", good)
		}
	}
	for _, bad := range []string{"", "[", "[V", "X", "II", deep + "[Z", "L;", "La", "La//b;", "La/;", "La.b;", "La;;", "L@;", "L\u200b;", "L\xed\xa0\xb5;"} {
		if dex.ValidDescriptor(bad) {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, names := range [][3]string{
		{"La/B$C;", "a.B$C", "a.B$C"}, {"[[La/B;", "[[La.B;", "a.B[][]"}, {"I", "I", "int"}, {"[Z", "[Z", "boolean[]"},
	} {
		got := [3]string{dex.FromDotName(names[1]), dex.DotName(names[0]), string(dex.AppendJavaType(nil, names[0]))}
		if got != names {
			t.Errorf("got %q, want %q", got, names)
		}
	}
	const plain, modified = "a\x00é\U0001d6cc\xed\xa0\xb5", "a\xc0\x80é\xed\xa0\xb5\xed\xbb\x8c\xed\xa0\xb5"
	if dex.FromUTF8(plain) != modified || dex.FromUTF8(modified) != modified || dex.ToUTF8(modified) != plain {
		t.Errorf("got %q and %q", dex.FromUTF8(plain), dex.ToUTF8(modified))
	}
}

package classfile

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func javacOutput(t *testing.T, name string) []byte {
	t.Helper()
	jar, err := zip.OpenReader("../../conformance/obfuscated/original.jar")
	if err != nil {
		t.Fatal(err)
	}
	defer jar.Close()
	data, err := fs.ReadFile(jar, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestJavacOutput(t *testing.T) {
	for name, want := range map[string]*Class{
		"tea/Thé.class":  {"Ltea/Thé;", []Method{{"<init>", "()V", true}, {"goût", "(I)I", true}}},
		"tea/Leaf.class": {"Ltea/Leaf;", []Method{{"steep", "(I)I", false}}},
		"tea/Main.class": {"Ltea/Main;", []Method{
			{"<init>", "()V", true}, {"main", "([Ljava/lang/String;)V", true}, {"descale", "()V", true},
			{"lambda$descale$1", "()V", true}, {"lambda$main$0", "(Ltea/Kettle;)V", true},
		}},
	} {
		got, err := Parse(javacOutput(t, name))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// withLong has a long constant, which takes indexes 1 and 2, and a class whose
// name holds U+1D6D1 as a surrogate pair.
const withLong = magic + "\x00\x00\x00\x34\x00\x05" +
	"\x05\x00\x00\x00\x00\x00\x00\x00\x07" + "\x07\x00\x04" + "\x01\x00\x06\xed\xa0\xb5\xed\xbb\x91" +
	"\x00\x01\x00\x03\x00\x00" + "\x00\x00\x00\x00\x00\x00"

func TestWideConstantAndSurrogates(t *testing.T) {
	got, err := Parse([]byte(withLong))
	if err != nil || got.Descriptor != "L\xed\xa0\xb5\xed\xbb\x91;" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestErrors(t *testing.T) {
	for data, want := range map[string]string{
		"PK\x03\x04 and more":                                        "not a Java class file",
		strings.Replace(withLong, "\x05\x05", "\x05\x63", 1):         "unknown tag 99",
		strings.Replace(withLong, "\x01\x00\x03", "\x01\x00\x02", 1): "this_class: constant 2 is missing",
		withLong[:len(withLong)-1]:                                   "methods_count: truncated",
	} {
		if _, err := Parse([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

package input_test

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
)

const fixtures = "../../conformance/obfuscated/"

func open(t *testing.T, name string) *input.File {
	t.Helper()
	data, err := os.ReadFile(fixtures + name)
	if err != nil {
		t.Fatal(err)
	}
	return fromBytes(t, data)
}

// fromBytes gives every file one name, since only content may count.
func fromBytes(t *testing.T, data []byte) *input.File {
	t.Helper()
	f, err := input.FromBytes("file.apk", data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestKinds(t *testing.T) {
	for name, want := range map[string]input.Kind{
		"app.apk": input.APK, "app.aab": input.AAB, "original.aar": input.AAR, "original.jar": input.JAR, "rules.txt": input.Rules,
	} {
		if got := open(t, name).Kind; got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	dm, err := app.EncodeDM(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for content, want := range map[string]input.Kind{
		"": input.Empty, "pro\x00": input.Profile, "prm\x00": input.Metadata, string(dm): input.DM,
		"PKCS.Key\n": input.Rules, "\xff\xfeL\x00": input.Rules, "\xca\xfe\xba\xbe": input.Class,
		"\x0aframes.jar\x00\x00\x00\x00\x00\x01\x00\x00\x00": input.Bprof, "\x00": input.Bprof,
		"*version\n3\n": input.MethodTrace, "SLOW\xf3\x00": input.MethodTrace, "SLOWLa/B;": input.Rules, "PERFILE2": input.Simpleperf,
		"\n\x02\x08\x01\n\x02\x10\x01": input.Perfetto, "\n\nLa/B;\n": input.Rules, "\n": input.Rules,
		"PK\x05\x06" + strings.Repeat("\x00", 18): input.Zip,
	} {
		if got := fromBytes(t, []byte(content)).Kind; got != want {
			t.Errorf("%.12q is %s, want %s", content, got, want)
		}
	}
}

func TestOtherFilesAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"\x1f\x8b\x08\x00\x00":    "f is a gzip archive; unpack it first",
		"\x7fELF\x02\x01\x01\x00": "f is an ELF file",
		"L\x00a\x00/\x00":         "UTF-16 without a byte-order mark",
		"La/B;\n\x00":             "f:2: holds a NUL byte, so it is a binary file",
	} {
		if _, err := input.FromBytes("f", []byte(content)); !errors.Is(err, input.ErrUnknown) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave the error %v, want %q", content, err, want)
		}
	}
}

func TestMappingIsNotTakenForRules(t *testing.T) {
	for text, isMapping := range map[string]bool{
		"# compiler: R8\ntea.Kettle -> o.c:\n    int degrees -> a\n": true,
		"\ufeffLegacy -> a:\r\n":                                     true,
		"# compiler: R8\nLa/B; # it was a -> b:\n":                   false,
		"HXLa/B;->f()V\ntea.Kettle -> o.c:\n":                        false,
	} {
		_, err := fromBytes(t, []byte(text)).Rules(rules.Standard)
		if isMapping != (err != nil) || isMapping && err.Error() != "file.apk is an R8 mapping, not rule text or an AAR" {
			t.Errorf("%q gave the error %v", text, err)
		}
	}
}

func TestLibraryClasses(t *testing.T) {
	jar, err := open(t, "original.jar").Classes()
	if err != nil {
		t.Fatal(err)
	}
	aar, err := open(t, "original.aar").Classes()
	if err != nil || len(aar) != len(jar) || len(jar) == 0 {
		t.Errorf("the AAR has %d classes (error: %v), and its JAR %d", len(aar), err, len(jar))
	}
}

func TestProfileFor(t *testing.T) {
	bundle := open(t, "app.aab")
	if _, err := bundle.ProfileFor(nil, nil); !errors.Is(err, input.ErrNoProfile) {
		t.Errorf("a bundle without a profile gave the error %v", err)
	}
	const rule = "HLtea/Kettle;->pour(J)V\n"
	if p, err := fromBytes(t, []byte(rule)).ProfileFor(bundle, nil); err != nil || p.Counts().Hot != 1 {
		t.Errorf("the bundle's mapping was not applied (error: %v)", err)
	}
	for text, want := range map[string]string{rule: "give its mapping.txt", "HXLa;\n": "file.apk:1:2:"} {
		_, err := fromBytes(t, []byte(text)).ProfileFor(open(t, "app.apk"), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave the error %v, want %q", text, err, want)
		}
	}
}

func TestPipe(t *testing.T) {
	if _, err := os.Stat("/dev/fd"); err != nil {
		t.Skip("pipes have no path here")
	}
	data, err := os.ReadFile(fixtures + "app.apk")
	if err != nil {
		t.Fatal(err)
	}
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	go func() {
		w.Write(data)
		w.Close()
	}()
	f, err := input.OpenApp("/dev/fd/" + strconv.Itoa(int(r.Fd())))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if _, err := app.LoadAll(f.App.Dex); err != nil || len(f.App.Dex) != 2 {
		t.Errorf("got %d dex files and the error %v", len(f.App.Dex), err)
	}
}

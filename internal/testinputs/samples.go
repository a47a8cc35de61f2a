package testinputs

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/testapk"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
)

// samples holds sound files by name. All but two are of one obfuscated build.
type samples map[string][]byte

// The samples that the faults refer to.
const (
	apk          = "app.apk"
	mapping      = "mapping.txt"
	otherApp     = "other.apk"
	otherMapping = "other-mapping.txt"
)

// sampleKinds is in the order in which an input of several kinds picks its sample.
var sampleKinds = []struct {
	kind filekind.Kind
	name string
}{
	{filekind.Rules, "rules.txt"},
	{filekind.Profile, "app.prof"},
	{filekind.APK, apk},
	{filekind.Mapping, mapping},
	{filekind.DM, "app.dm"},
	{filekind.Meta, "app.profm"},
	{filekind.Trace, "run.trace"},
	{filekind.Library, "library.aar"},
	{filekind.AAB, "app.aab"},
	{filekind.Dex, "classes.dex"},
	{filekind.ClassList, "classes.txt"},
	{filekind.Text, "dexopt.txt"},
}

func sampleOf(kinds filekind.Kind) string {
	for _, sample := range sampleKinds {
		if kinds&sample.kind != 0 {
			return sample.name
		}
	}
	return kinds.String()
}

func kindOf(name string) filekind.Kind {
	for _, sample := range sampleKinds {
		if sample.name == name {
			return sample.kind
		}
	}
	return filekind.ByName(name)
}

// ruleText names only what R8 kept, so it means the same with the mapping or without.
const ruleText = "Ltea/Main;\nHSPLtea/Main;->main([Ljava/lang/String;)V\n"

func newSamples(t *testing.T, fixtures string) samples {
	must := func(data []byte, err error) []byte {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(fixtures, "obfuscated", name))) }
	code := []testapk.Entry{testapk.Unzip(t, read(apk), "classes.dex"), testapk.Unzip(t, read(apk), "classes2.dex")}
	prof, meta := compile(t, read(apk))
	return samples{
		"rules.txt": []byte(ruleText), "app.prof": prof, "app.profm": meta, "app.dm": must(app.EncodeDM(prof, meta)),
		apk: testapk.Zip(t, append(code, testapk.Manifest("tea.app", 1, ""),
			testapk.Entry{Name: input.APKProfileEntry, Data: prof}, testapk.Entry{Name: input.APKProfileEntry + "m", Data: meta})...),
		otherApp: testapk.Zip(t, code[0], testapk.Manifest("coffee.app", 1, "")),
		mapping:  read(mapping), otherMapping: read("mapping-v2.txt"),
		"app.aab": read("app.aab"), "library.aar": read("original.aar"), "library.jar": read("original.jar"),
		"dexopt.txt":  []byte("[tea.app]\n  path: /data/app/base.apk\n    arm64: [status=speed-profile] [reason=install-dm]\n"),
		"classes.txt": []byte("tea.Main\n"), "empty.prof": nil, "classes.dex": code[0].Data, "run.trace": methodTrace(),
	}
}

func compile(t *testing.T, apk []byte) (prof, meta []byte) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	target, err := input.FromBytes("app.apk", apk)
	check(err)
	text, err := input.FromBytes("rules.txt", []byte(ruleText))
	check(err)
	p, err := text.ProfileFor(target, nil)
	check(err)
	prof, err = codec.Encode(p, codec.V010)
	check(err)
	meta, err = codec.MetaOf(p).Encode()
	check(err)
	return prof, meta
}

// methodTrace returns a trace of version 3 in which main is called once.
func methodTrace() []byte {
	const method, leave = 4, 1
	data := []byte("*version\n3\ndata-file-overflow=false\nclock=dual\nelapsed-time-usec=2\nnum-method-calls=2\nvm=art\n" +
		"*threads\n1\tmain\n*methods\n0x4\ttea.Main\tmain\t([Ljava/lang/String;)V\tMain.java\n*end\n")
	header := make([]byte, 32)
	copy(header, "SLOW\x03\x00\x20\x00")
	header[16] = 14 // the size of a record
	data = append(data, header...)
	for time, action := range []uint32{method, method | leave} {
		data = binary.LittleEndian.AppendUint16(data, 1)
		for _, word := range []uint32{action, uint32(time), uint32(time)} {
			data = binary.LittleEndian.AppendUint32(data, word)
		}
	}
	return data
}

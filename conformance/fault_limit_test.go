//go:build linux

package conformance

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	endian "encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
)

func TestThousandsOfInputs(t *testing.T) {
	const count = 3000
	s := newSandbox(t)
	s.prepareWriters()
	var all []int
	var inputs []string
	for i := range count {
		all, inputs = append(all, i), append(inputs, fmt.Sprintf("%d.prof", i))
		s.write(inputs[i], hotMethods(s, codec.V015, i))
	}
	s.write("ref.prof", nil)
	merge := mergeInto("ref.prof", inputs...)
	s.start(fewDescriptors, merge).want(0)
	s.wantContent("ref.prof", hotMethods(s, codec.V015, all...))

	dump := s.start(fewDescriptors, append(merge, "--dump-only"))
	dump.want(0)
	if got := strings.Count(dump.stdout.String(), "=== profile ==="); got != count {
		t.Errorf("the dump shows %d profiles, want %d", got, count)
	}

	s.write("one.txt", []byte("{pkg}Ltide/core/Units;"))
	s.run(withExampleApp("--create-profile-from=one.txt", "--reference-profile-file=one.prof", "--output-profile-type=boot")...)
	s.start(fewDescriptors, slices.Concat(slices.Repeat([]string{"--profile-file=one.prof"}, count),
		withExampleApp("--generate-boot-image-profile", "--debug-append-uses=true", "--out-profile-path=out"))).want(0)
	s.wantContent("out", []byte("Ltide/core/Units;@pkg"+strings.Repeat(",pkg", count-1)+"\n"))
}

// bomb returns a zip whose entries each inflate to start and a gibibyte of
// zeros, and claim to be of a size.
func (s sandbox) bomb(start []byte, claimed uint64, names ...string) []byte {
	// After a flush, a stream can go on with any other that starts afresh.
	flushed := func(data []byte) []byte {
		var stream bytes.Buffer
		w, err := flate.NewWriter(&stream, flate.BestSpeed)
		s.check(err)
		_, err = w.Write(data)
		s.check(err)
		s.check(w.Flush())
		return stream.Bytes()
	}
	const finalBlock = "\x03\x00"
	stream := slices.Concat(flushed(start), bytes.Repeat(flushed(make([]byte, 1<<20)), 1<<10), []byte(finalBlock))
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range names {
		w, err := archive.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate,
			CompressedSize64: uint64(len(stream)), UncompressedSize64: claimed})
		s.check(err)
		_, err = w.Write(stream)
		s.check(err)
	}
	s.check(archive.Close())
	return data.Bytes()
}

// sectionProfile returns a 015 profile that has only a dex files section.
func sectionProfile(inflated uint32, section []byte) []byte {
	data := []byte("pro\x00015\x00")
	for _, field := range []uint32{1, 0, 28, uint32(len(section)), inflated} {
		data = endian.LittleEndian.AppendUint32(data, field)
	}
	return append(data, section...)
}

// sparse makes a file of four gibibytes that takes no room.
func (s sandbox) sparse(name string, start []byte) {
	s.write(name, start)
	s.check(os.Truncate(s.path(name), 4<<30))
}

func TestOversizedProfiles(t *testing.T) {
	s := newSandbox(t)
	s.prepareWriters()
	old := s.oldOutput("merge")
	// One entry: checksum 1, one type, 2^31 methods, and its key.
	s.write("methods.prof", sectionProfile(0, []byte("\x01\x00"+"\x01\x00\x00\x00"+"\x01\x00\x00\x00"+"\x00\x00\x00\x80"+"\x08\x00base.apk")))
	if size := len(s.read("methods.prof")); size != 52 {
		t.Fatalf("the profile is %d bytes, want 52", size)
	}
	s.write("section.prof", sectionProfile(4_000_000_000, []byte("zlib")))
	s.write("body.prof", []byte("pro\x00010\x00\x01"+"\xff\xff\xff\xff"+"\x04\x00\x00\x00zlib"))
	s.write("honest.dm", s.bomb(old, 1<<30+uint64(len(old)), app.DMProfileEntry))
	s.write("lying.dm", s.bomb(old, uint64(len(old)), app.DMProfileEntry))
	s.sparse("huge.prof", old)

	for name, cause := range map[string]string{
		"methods.prof": "method count", "section.prof": "limit", "body.prof": "limit",
		"honest.dm": "limit", "lying.dm": app.DMProfileEntry, "huge.prof": "limit",
	} {
		for mode, exit := range map[string]int{
			"--dump-only": 255, "--dump-classes-and-methods": 255, "--copy-and-update-profile-key": 24,
			"--generate-boot-image-profile": 252, "--min-new-methods-percent-change=0": 3,
		} {
			s.start(littleMemory, withExampleApp(mode, "--profile-file="+name, "--reference-profile-file=out",
				"--out-profile-path=out")).want(exit, name, cause)
			s.wantContent("out", old)
		}
	}
}

func TestOversizedApps(t *testing.T) {
	s := newSandbox(t)
	s.prepareWriters()
	old := s.oldOutput("merge")
	archive, err := zip.OpenReader(s.path("app.apk"))
	s.check(err)
	defer archive.Close()
	code, err := fs.ReadFile(archive, "classes.dex")
	s.check(err)
	var many []string
	for n := range app.MaxTotalSize/app.MaxDexSize + 1 {
		many = append(many, dex.EntryName(n+1))
	}
	s.write("honest.apk", s.bomb(code, 1<<30+uint64(len(code)), "classes.dex"))
	s.write("lying.apk", s.bomb(code, uint64(len(code)), "classes.dex"))
	s.write("many.apk", s.bomb(code, app.MaxDexSize, many...))
	s.sparse("huge.dex", code)

	for name, cause := range map[string]string{"honest.apk": "limit", "lying.apk": "classes.dex", "many.apk": "limit", "huge.dex": "limit"} {
		for _, mode := range []string{"--create-profile-from=annotated.txt", "--generate-test-profile=out"} {
			s.start(littleMemory, []string{mode, "--apk=" + name, exampleLocation, "--reference-profile-file=out"}).want(255, name, cause)
			s.wantContent("out", old)
		}
	}
}

func TestOversizedText(t *testing.T) {
	s := newSandbox(t)
	s.prepareWriters()
	old := s.oldOutput("merge")
	s.sparse("huge.txt", bytes.Repeat([]byte("Ltide/core/Units;\n"), 1000))
	s.start(littleMemory, withExampleApp("--create-profile-from=huge.txt", "--reference-profile-file=out")).want(255, "huge.txt", "limit")
	s.start(littleMemory, withExampleApp("--generate-boot-image-profile", "--profile-file=boot.prof", "--out-profile-path=out",
		"--out-preloaded-classes-path=classes", "--preloaded-classes-denylist=huge.txt")).want(252, "huge.txt", "limit")
	s.wantContent("out", old)
}

// TestOversizedResult merges two profiles that each fit, and together do not.
func TestOversizedResult(t *testing.T) {
	s := newSandbox(t)
	for _, seed := range []string{"1", "2"} {
		s.run("--compat=android11", "--generate-test-profile="+seed+".prof", "--generate-test-profile-seed="+seed,
			"--generate-test-profile-num-dex=40", "--generate-test-profile-method-percentage=7", "--generate-test-profile-class-percentage=0")
	}
	old := s.read("1.prof")
	s.start(littleMemory, append(mergeInto("1.prof", "2.prof"), "--compat=android11")).want(4, "limit")
	s.wantContent("1.prof", old)
}

func TestOversizedTestProfile(t *testing.T) {
	s := newSandbox(t)
	s.write("out", []byte("old"))
	s.start(littleMemory, []string{"--generate-test-profile=out", "--generate-test-profile-num-dex=65000"}).want(255, "limit")
	s.wantContent("out", []byte("old"))
}

// TestTruncatedProfiles gives a forced merge every truncation of a profile. It
// must skip each, and say so.
func TestTruncatedProfiles(t *testing.T) {
	for version, flags := range map[codec.Version][]string{
		codec.V010: {"--compat=android11"}, codec.V012: {"--compat=android11", "--boot-image-merge"},
		codec.V015: nil, codec.V016: {"--boot-image-merge"},
	} {
		t.Run(string(version), func(t *testing.T) {
			s := newSandbox(t)
			whole, old := hotMethods(s, version, 1, 20, 300), hotMethods(s, version, 2)
			var inputs []string
			for size := 1; size < len(whole); size++ {
				inputs = append(inputs, fmt.Sprintf("first-%d.prof", size))
				s.write(inputs[size-1], whole[:size])
			}
			s.write("ref.prof", old)
			s.start(littleMemory, append(mergeInto("ref.prof", inputs...), flags...)).want(0, inputs...)
			s.wantContent("ref.prof", old)
		})
	}
}

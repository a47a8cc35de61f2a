package fuzz

import (
	"archive/zip"
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
)

// FuzzInput checks that every error about a file of any kind names it, and that
// an app's DEX files have distinct names. The data is also tried as each entry,
// named one to a line, of a sound zip.
func FuzzInput(f *testing.F) {
	for name, entries := range map[string]string{
		"app.apk":      "base.apk\nsplit_a.apk\nstandalones/b.apk",
		"app.aab":      "splits/base-master.apk",
		"original.jar": "classes.jar\nlibs/a.jar\nbaseline-prof.txt",
		"original.aar": "primary.prof\nprimary.profm",
		"mapping.txt":  "BundleConfig.pb\nBUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map",
	} {
		data, err := os.ReadFile("../conformance/obfuscated/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, entries)
		if file, err := input.FromBytes(name, data); err == nil && file.Kind == input.APK {
			code, err := file.Blob("classes.dex")
			if err != nil {
				f.Fatal(err)
			}
			f.Add(code.Data, "base/dex/classes.dex\na/dex/classes.dex\na/dex/classes3.dex")
		}
	}
	f.Add([]byte("\x05a.jar\x00\x00\x00\x00\x00\x01\x00\x00\x00"), "METADATA\na.b")
	f.Add([]byte("\n\x02\x08\x01\n\x02\x10\x01"), "a.apk")
	f.Add([]byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x03\x00"), "AndroidManifest.xml\nclasses.dex")
	f.Fuzz(func(t *testing.T, data []byte, entries string) {
		checkInput(t, data)
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		for _, name := range strings.SplitN(entries, "\n", 8) {
			if entry, err := w.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
				entry.Write(data)
			}
		}
		if w.Close() == nil {
			checkInput(t, archive.Bytes())
		}
	})
}

func checkInput(t *testing.T, data []byte) {
	const name = "the-file"
	check := func(_ any, err error) {
		if err != nil && !strings.Contains(err.Error(), name) {
			t.Fatalf("the error does not name the file: %v", err)
		}
	}
	file, err := input.FromBytes(name, data)
	if check(file, err); err != nil {
		return
	}
	if file.Kind.Noun() == "" {
		t.Fatalf("the kind %q is unknown", file.Kind)
	}
	check(file.Profile())
	check(file.Meta())
	check(file.Rules(rules.Standard))
	check(file.Mapping())
	check(file.Classes())
	check(file.Order())
	if !file.HasDex() {
		return
	}
	check(app.LoadAll(file.App.Dex))
	seen := map[string]bool{}
	for _, d := range file.App.Dex {
		if seen[d.Name] {
			t.Fatalf("two dex files are named %s", d.Name)
		}
		seen[d.Name] = true
	}
}

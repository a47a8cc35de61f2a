package conformance

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// damagedGoldens are the inputs that are corrupt on purpose.
var damagedGoldens = []string{
	"dump-truncated/in.prof",
	"merge-force-and-analyze-changed/cur1.prof",
	"merge-invalid-input/cur2.prof",
	"rekey-cannot-load/in.prof",
}

func TestGoldenProfilesRoundTrip(t *testing.T) {
	for _, name := range findProfiles(t, "cases") {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("cases", name)
			if !slices.Contains(damagedGoldens, name) {
				checkRoundTrip(t, path)
				return
			}
			_, _, err := app.ReadProfile(path)
			if _, ok := errors.AsType[*safebuf.FormatError](err); !ok {
				t.Errorf("got %v, want a format error", err)
			}
		})
	}
}

func TestCorpusRoundTrip(t *testing.T) {
	corpus := os.Getenv("ARTPROF_CORPUS")
	if corpus == "" {
		t.Skip("set ARTPROF_CORPUS to the absolute path of a folder of profiles")
	}
	for _, name := range findProfiles(t, corpus) {
		t.Run(name, func(t *testing.T) { checkRoundTrip(t, filepath.Join(corpus, name)) })
	}
}

// findProfiles returns the .prof and .dm files under a folder, relative to it.
func findProfiles(t *testing.T, folder string) (names []string) {
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(name); err == nil && !entry.IsDir() && (ext == ".prof" || ext == ".dm") {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("no profiles in %s: %v", folder, err)
	}
	return names
}

// checkRoundTrip checks that a profile decodes, and that encoding keeps its content.
func checkRoundTrip(t *testing.T, path string) {
	p, file, err := app.ReadProfile(path)
	if err != nil {
		t.Fatal(err)
	}
	if file.Version == codec.NoVersion {
		// An empty file, or a .dm without a profile, has no format to be encoded in.
		if len(p.Entries()) > 0 {
			t.Errorf("%d entries but no version", len(p.Entries()))
		}
		return
	}
	want := contentOf(p, file.Version)
	encoded, err := codec.Encode(p, file.Version)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, decodeContent(t, encoded)); diff != "" {
		t.Errorf("content (-before +after):\n%s", diff)
	}
}

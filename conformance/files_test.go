package conformance

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// glob returns the paths that match, and fails the test if none does.
func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// putFile writes an executable file, and makes its folder.
func putFile(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o777)); err != nil {
		t.Fatal(err)
	}
}

// hotMethods returns a profile of one DEX file, in which the given methods are hot.
func hotMethods(t testing.TB, version codec.Version, methods ...int) []byte {
	t.Helper()
	var p profile.Profile
	e, err := p.AddEntry(profile.DexID{Key: "base.apk", Checksum: 1, NumTypes: 10, NumMethods: 5000})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range methods {
		e.AddMethod(dex.MethodIndex(m), profile.Hot)
	}
	data, err := codec.Encode(&p, version)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Release builds the archives of a release. Run it at the top of the repository:
//
//	go run ./scripts/release [-o DIR] VERSION [OS/ARCH...]
//
// The same source, version and Go toolchain give the same bytes on any machine.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var platforms = []string{
	"android/arm64",
	"darwin/amd64", "darwin/arm64",
	"linux/amd64", "linux/arm64",
	"windows/amd64", "windows/arm64",
}

var versionPattern = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	out := flag.String("o", "dist", "write the archives into `DIR`/VERSION")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./scripts/release [-o DIR] VERSION [OS/ARCH...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(*out, flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

// release writes out/version, with an archive for each target and their checksums.
func release(out, version string, targets []string) error {
	if !versionPattern.MatchString(version) {
		return fmt.Errorf("version %q is not of the form v1.2.3 or v1.2.3-rc.1", version)
	}
	for _, target := range targets {
		if !slices.Contains(platforms, target) {
			return fmt.Errorf("unknown platform %q (want %s)", target, strings.Join(platforms, ", "))
		}
	}
	// Adding to an earlier run would leave archives that SHA256SUMS does not list.
	out = filepath.Join(out, version)
	if _, err := os.Stat(out); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is in the way: remove it, or choose another folder with -o", out)
	}

	work, err := os.MkdirTemp("", "artprof-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	b := builder{version: version, work: work}
	common, err := b.commonFiles()
	if err != nil {
		return err
	}

	var archives []file
	var sums []byte
	for _, target := range platforms {
		if len(targets) > 0 && !slices.Contains(targets, target) {
			continue
		}
		log.Println("building", target)
		archive, err := b.archive(target, common)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		archives = append(archives, archive)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
	}

	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	for _, f := range append(archives, file{name: "SHA256SUMS", data: sums}) {
		path := filepath.Join(out, f.name)
		if err := os.WriteFile(path, f.data, 0o666); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

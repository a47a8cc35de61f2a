// Package differential gives our profman and AOSP's the same random work, and
// compares what they do. README.md says how to run it.
package differential

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/artprof/artprof/libprofile/codec"
)

// release is an Android release whose profman we stand in for.
type release struct {
	name      string
	variable  string   // names the peer's binary
	ourFlags  []string // make ours behave as this release
	app, boot codec.Version
}

var releases = []release{
	{"android11", "ARTPROF_PEER11", []string{"--compat=android11"}, codec.V010, codec.V012},
	{"android16", "ARTPROF_PEER16", nil, codec.V015, codec.V016},
}

// modes each fill in one round's files and command line.
var modes = []struct {
	name  string
	build func(*round)
}{
	{"create", (*round).create},
	{"bprof", (*round).createBprof},
	{"dump", (*round).dumpOnly},
	{"text", (*round).dumpText},
	{"merge", (*round).merge},
	{"threshold", (*round).mergeAtThreshold},
	{"rekey", (*round).rekey},
	{"bootimage", (*round).bootImage},
	{"testprofile", (*round).testProfile},
}

func TestAgainstAOSP(t *testing.T) {
	for _, rel := range releases {
		t.Run(rel.name, func(t *testing.T) {
			if os.Getenv(rel.variable) == "" {
				t.Skipf("set %s to that release's profman", rel.variable)
			}
			peer := []string{absolute(t, os.Getenv(rel.variable))}
			ours := append([]string{buildProfman(t)}, rel.ourFlags...)
			apk := loadInventory(t, absolute(t, cmp.Or(os.Getenv("ARTPROF_DIFF_APK"), "../app/app.apk")))
			first, rounds := setting(t, "ARTPROF_DIFF_SEED", 1), setting(t, "ARTPROF_DIFF_ROUNDS", 50)
			for _, mode := range modes {
				t.Run(mode.name, func(t *testing.T) {
					exits := map[int]int{}
					for seed := first; seed < first+rounds; seed++ {
						r := &round{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, release: rel, apk: apk, files: map[string][]byte{}}
						mode.build(r)
						exit, err := r.compare(ours, peer)
						if err != nil {
							t.Fatalf("ARTPROF_DIFF_SEED=%d: %v", seed, err)
						}
						exits[exit]++
					}
					t.Logf("rounds by exit code: %v", exits)
				})
			}
		})
	}
}

func setting(t *testing.T, variable string, fallback int) uint64 {
	n, err := strconv.ParseUint(cmp.Or(os.Getenv(variable), fmt.Sprint(fallback)), 10, 32)
	if err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return n
}

func absolute(t *testing.T, path string) string { return must(filepath.Abs(path))(t) }

func buildProfman(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "profman")
	if out, err := exec.Command("go", "build", "-o", path, "../../profman").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return path
}

// must(f())(t) is f's result, or the end of the test.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

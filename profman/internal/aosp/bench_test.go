package aosp_test

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/artprof/artprof/profman/internal/aosp"
)

// BenchmarkModes times each mode in this process, for profiling. It uses the APK
// in ARTPROF_LARGE_APK, or else the small example.
func BenchmarkModes(b *testing.B) {
	apk, err := filepath.Abs(cmp.Or(os.Getenv("ARTPROF_LARGE_APK"), "../../../conformance/app/app.apk"))
	if err != nil {
		b.Fatal(err)
	}
	b.Chdir(b.TempDir())
	run := func(b *testing.B, stdout io.Writer, args ...string) {
		if code := aosp.Main(append(args, "--apk="+apk, "--dex-location=base.apk"), stdout, io.Discard); code != 0 {
			b.Fatalf("%q: exit %d", args, code)
		}
	}
	run(b, io.Discard, "--generate-test-profile=app.prof", "--generate-test-profile-seed=1",
		"--generate-test-profile-method-percentage=30", "--generate-test-profile-class-percentage=30")
	var rules bytes.Buffer
	run(b, &rules, "--dump-classes-and-methods", "--profile-file=app.prof")
	if err := os.WriteFile("rules.txt", rules.Bytes(), 0o644); err != nil {
		b.Fatal(err)
	}
	run(b, io.Discard, "--create-profile-from=rules.txt", "--output-profile-type=boot", "--reference-profile-file=boot.prof")

	for _, mode := range [][]string{
		{"create", "--create-profile-from=rules.txt", "--reference-profile-file=out"},
		{"dump", "--dump-classes-and-methods", "--profile-file=app.prof"},
		{"boot", "--generate-boot-image-profile", "--profile-file=boot.prof", "--out-profile-path=out"},
		{"rekey", "--copy-and-update-profile-key", "--profile-file=app.prof", "--reference-profile-file=out"},
	} {
		b.Run(mode[0], func(b *testing.B) {
			for b.Loop() {
				run(b, io.Discard, mode[1:]...)
			}
		})
	}
}

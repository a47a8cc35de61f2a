package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkWithProfile times the commands on an app whose profile has all its
// code: the APK that ARTPROF_LARGE_APK names, or else the example app.
func BenchmarkWithProfile(b *testing.B) {
	run := func(b *testing.B, args ...string) {
		var stderr strings.Builder
		if code := Main(args, io.Discard, &stderr); code != 0 {
			b.Fatalf("%q: exit code %d: %s", args, code, &stderr)
		}
	}
	original, dir := cmp.Or(os.Getenv("ARTPROF_LARGE_APK"), "../../../conformance/app/app.apk"), b.TempDir()
	rules, prof, apk := filepath.Join(dir, "rules.txt"), filepath.Join(dir, "baseline.prof"), filepath.Join(dir, "app.apk")
	if err := os.WriteFile(rules, []byte("L**;\nHSPL**->**(**)**\n"), 0o666); err != nil {
		b.Fatal(err)
	}
	run(b, "compile", rules, "--apk", original, "-o", prof)
	run(b, "embed", original, prof, "-o", apk)
	for _, args := range [][]string{
		{"check", apk},
		{"embed", original, prof, "-o", filepath.Join(dir, "out.apk")},
		{"report", apk, "-o", filepath.Join(dir, "report.html")},
	} {
		b.Run(args[0], func(b *testing.B) {
			for b.Loop() {
				run(b, args...)
			}
		})
	}
}

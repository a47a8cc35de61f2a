package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/codec"
)

func runWanting(b *testing.B, want int, args ...string) {
	var stderr strings.Builder
	if code := Main(args, io.Discard, &stderr); code != want {
		b.Fatalf("%q: exit code %d: %s", args, code, &stderr)
	}
}

func writeFile(b *testing.B, path string, data []byte) string {
	if err := os.WriteFile(path, data, 0o666); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkWithProfile times the commands on an app whose profile has all its
// code: the APK that ARTPROF_LARGE_APK names, or else the example app. The two
// copies for diff differ in the flags of every method.
func BenchmarkWithProfile(b *testing.B) {
	original, dir := cmp.Or(os.Getenv("ARTPROF_LARGE_APK"), "../../../conformance/app/app.apk"), b.TempDir()
	profiled := func(flags string) (prof, apk string) {
		name := filepath.Join(dir, flags)
		rules := writeFile(b, name+".txt", []byte("L**;\n"+flags+"L**->**(**)**\n"))
		runWanting(b, cmdline.ExitOK, "compile", rules, "--apk", original, "-o", name+".prof")
		runWanting(b, cmdline.ExitOK, "embed", original, name+".prof", "-o", name+".apk")
		return name + ".prof", name + ".apk"
	}
	prof, apk := profiled("HSP")
	_, other := profiled("SP")
	// Test apps tend to be debuggable, which is a finding.
	checked := min(Main([]string{"check", apk}, io.Discard, io.Discard), cmdline.ExitFinding)
	for _, c := range []struct {
		want int
		args []string
	}{
		{checked, []string{"check", apk}},
		{cmdline.ExitFinding, []string{"diff", apk, other}},
		{cmdline.ExitOK, []string{"embed", original, prof, "-o", filepath.Join(dir, "out.apk")}},
		{checked, []string{"report", apk, "-o", filepath.Join(dir, "report.html")}},
	} {
		b.Run(c.args[0], func(b *testing.B) {
			for b.Loop() {
				runWanting(b, c.want, c.args...)
			}
		})
	}
}

// BenchmarkMerge shows whether time keeps in proportion to the number of inputs.
func BenchmarkMerge(b *testing.B) {
	dir, list := b.TempDir(), ""
	for seed := range 100 {
		data, err := codec.Encode(testprofile.New(int64(seed), codec.V015), codec.V015)
		if err != nil {
			b.Fatal(err)
		}
		list += writeFile(b, filepath.Join(dir, fmt.Sprint(seed)), data) + "\n"
	}
	for _, n := range []int{1_000, 100_000} {
		path := writeFile(b, filepath.Join(dir, "list"), []byte(strings.Repeat(list, n/100)))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				runWanting(b, cmdline.ExitOK, "merge", "@"+path, "-o", filepath.Join(dir, "out.prof"))
			}
		})
	}
}

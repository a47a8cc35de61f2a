package conformance

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// corpusFolder returns the folder of that name in the corpus, or skips the test.
func corpusFolder(t *testing.T, name string) string {
	corpus := os.Getenv("ARTPROF_CORPUS")
	folder := filepath.Join(corpus, filepath.FromSlash(name))
	if _, err := os.Stat(folder); corpus == "" || err != nil {
		t.Skipf("set ARTPROF_CORPUS to the absolute path of a folder that holds %s", name)
	}
	return folder
}

// profmanIn runs profman in a folder, and returns its standard output.
func profmanIn(t *testing.T, folder string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(binary(t, "profman"), args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("profman %q: %v\n%s", args, err, &stderr)
	}
	return out
}

// profgen's own tests hold one profile in four formats.
func TestCorpusConvertsAsProfgen(t *testing.T) {
	folder, out := corpusFolder(t, "binary/profgen/multidex"), filepath.Join(t.TempDir(), "out.prof")
	for want, flags := range map[string][]string{
		"baseline-multidex-n.prof":     {"--api=24", "--meta=baseline-multidex.profm"},
		"baseline-multidex-o.prof":     {"--api=26", "--installed-as=base.apk"},
		"baseline-multidex-o-mr1.prof": {"--api=27", "--installed-as=base.apk"},
	} {
		profmanIn(t, folder, append([]string{"convert", "baseline-multidex.prof", "-o", out}, flags...)...)
		if !bytes.Equal(readFile(t, out), readFile(t, filepath.Join(folder, want))) {
			t.Errorf("convert %q does not give %s", flags, want)
		}
	}
}

func TestCorpusRulesGiveTheirProfile(t *testing.T) {
	const text, apk = "com.example.countdown-hrp.txt", "--apk=app-release.apk"
	folder, out := corpusFolder(t, "apps/profgen-countdown"), filepath.Join(t.TempDir(), "out.prof")
	want := profmanIn(t, folder, "show", "com.example.countdown.prof", apk, "--rules")
	for _, args := range [][]string{
		{"compile", text, apk, "-o", out},
		{"--create-profile-from=" + text, apk, "--dex-location=base.apk", "--reference-profile-file=" + out},
	} {
		profmanIn(t, folder, args...)
		if got := profmanIn(t, folder, "show", out, apk, "--rules"); len(got) == 0 || !bytes.Equal(got, want) {
			t.Errorf("%s selects other classes or methods than the app's profile has", args[0])
		}
	}
}

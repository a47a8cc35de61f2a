package conformance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/internal/filelock"
	"github.com/artprof/artprof/libprofile/codec"
)

// The fault tests need Linux. These hold locking and replacement on any system.

func TestLockedMergesOnAnySystem(t *testing.T) {
	t.Parallel()
	const merges = 8
	dir := t.TempDir()
	reference := filepath.Join(dir, "ref.prof")
	putFile(t, reference, string(hotMethods(t, codec.V015, 0)))
	held, err := filelock.Open(reference, filelock.Wait)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()

	all, ended := []int{0}, make(chan error)
	for i := 1; i <= merges; i++ {
		input := filepath.Join(t.TempDir(), "in.prof")
		putFile(t, input, string(hotMethods(t, codec.V015, i)))
		cmd := exec.Command(binary(t, "profman"), mergeInto(reference, input)...)
		cmd.Stderr = t.Output()
		all = append(all, i)
		go func() { ended <- cmd.Run() }()
	}

	// A key update does not wait, so it shows that another process sees the lock.
	rekey := exec.Command(binary(t, "profman"), "--copy-and-update-profile-key", "--apk=app/app.apk", "--dex-location=base.apk",
		"--profile-file="+reference, "--reference-profile-file="+filepath.Join(dir, "new.prof"))
	if out, _ := rekey.CombinedOutput(); rekey.ProcessState.ExitCode() != 24 {
		t.Errorf("on a locked file, %s: %s", rekey.ProcessState, out)
	}
	if err := filelock.Unlock(held); err != nil {
		t.Error(err)
	}
	held.Close()
	for range merges {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
	wantOnly(t, dir, "ref.prof", hotMethods(t, codec.V015, all...))
}

func TestReplacementOnAnySystem(t *testing.T) {
	t.Parallel()
	dir, inputs := t.TempDir(), t.TempDir()
	out, old, good := filepath.Join(dir, "out.prof"), hotMethods(t, codec.V015, 1), hotMethods(t, codec.V015, 2)
	putFile(t, out, string(old))
	for _, c := range []struct {
		input, want []byte
		exit        int
	}{{good[:len(good)-1], old, 2}, {good, good, 0}} {
		input := filepath.Join(inputs, fmt.Sprintf("in%d.prof", c.exit))
		putFile(t, input, string(c.input))
		cmd := exec.Command(binary(t, "profman"), "convert", input, "--api=34", "-o", out)
		if said, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != c.exit {
			t.Errorf("%s, want exit code %d: %s", cmd.ProcessState, c.exit, said)
		}
		wantOnly(t, dir, "out.prof", c.want)
	}
}

// wantOnly checks that a folder holds one file, and what is in it.
func wantOnly(t *testing.T, dir, name string, want []byte) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
	if diff := cmp.Diff(decodeContent(t, want), decodeContent(t, readFile(t, filepath.Join(dir, name)))); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func mergeInto(reference string, inputs ...string) []string {
	args := []string{"--force-merge", "--reference-profile-file=" + reference}
	for _, input := range inputs {
		args = append(args, "--profile-file="+input)
	}
	return args
}

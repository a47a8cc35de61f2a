package conformance

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/artprof/artprof/internal/testdevice"
	"github.com/artprof/artprof/libprofile/manifest"
)

// The other tests of "profman device" run in its own package, where they can
// skip its pauses. This one is about the process: its environment and signals.
func TestDeviceRecordCleansUpAfterCtrlC(t *testing.T) {
	t.Parallel()
	server, launched := testdevice.StartServer(t), make(chan bool, 1)
	other := server.Plug(&testdevice.Device{API: 36})
	phone := server.Plug(&testdevice.Device{API: 34, Behaviour: testdevice.Behaviour{Runs: func(n int) string {
		if n == 0 {
			launched <- true
		}
		return ""
	}}})
	m := manifest.Manifest{Package: "tide.app", Launcher: "tide.app.Main", InstallerReceiver: true}
	phone.Preinstall(map[string][]byte{"base.apk": testdevice.APK(m, testdevice.Entries("app/app.apk"))})

	folder := t.TempDir()
	var stderr bytes.Buffer
	cmd := exec.Command(binary(t, "profman"), "device", "record", "tide.app", "-o", filepath.Join(folder, "out.txt"))
	cmd.Env = append([]string{"ANDROID_SERIAL=" + phone.Serial}, append(server.Env, "TMPDIR="+folder)...)
	cmd.Stderr, cmd.SysProcAttr = &stderr, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		t.Fatalf("it ended before the launch: %v\n%s", err, &stderr)
	case <-launched:
	}
	syscall.Kill(-cmd.Process.Pid, syscall.SIGINT) // as a terminal does
	<-ended

	if code := cmd.ProcessState.ExitCode(); code != 2 || strings.TrimSpace(stderr.String()) != "profman device record: interrupted" {
		t.Errorf("exit code %d:\n%s", code, &stderr)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left on the computer: %v", left)
	}
	phone.Do(func() {
		if a := phone.App; a.SkipFile || len(a.Processes) > 0 || len(phone.Files) > 0 {
			t.Errorf("left on the phone: skip file %v, %d processes, %d files", a.SkipFile, len(a.Processes), len(phone.Files))
		}
	})
	if ran := other.Ran(""); len(ran) > 0 {
		t.Errorf("the other device ran %q", ran)
	}
}

// Package testdevice is a stand-in for an Android device, and a private adb
// server to reach it through. The stand-in speaks adb's wire protocol on
// loopback, and answers commands as Android's source says that a device does.
package testdevice

import (
	"bufio"
	"bytes"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/artprof/artprof/internal/testenv"
)

// Server is a real adb server that knows only the stand-ins plugged into it.
type Server struct {
	// ADB is the path of adb, and Env the whole environment that a client of
	// this server runs in.
	ADB string
	Env []string
	t   testing.TB
}

// StartServer starts a server for the length of a test. It has a loopback port
// and keys of its own, and looks for no device on USB, among emulators or by
// mDNS, so that it never meets a contributor's phone.
func StartServer(t testing.TB) *Server {
	t.Helper()
	s := &Server{ADB: testenv.Tool(t, "adb"), t: t}
	var log string
	for range 5 { // another program may take the port first
		home, listener := t.TempDir(), listen(t)
		port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
		listener.Close()
		s.Env = []string{
			"ADB=" + s.ADB, "ANDROID_ADB_SERVER_PORT=" + port, "ADB_SERVER_SOCKET=tcp:localhost:" + port,
			"HOME=" + home, "TMPDIR=" + home, "ANDROID_USER_HOME=" + home,
			"ADB_USB=0", "ADB_EMU=0", "ADB_MDNS=0",
		}
		var started bool
		if log, started = s.start(); started {
			return s
		}
	}
	t.Fatalf("the adb server did not start:\n%s", log)
	return nil
}

// start waits for the server's own word that it listens. Probing the port could
// find some other server.
func (s *Server) start() (log string, started bool) {
	ready, reply, err := os.Pipe()
	if err != nil {
		s.t.Fatal(err)
	}
	defer ready.Close()
	ready.SetReadDeadline(time.Now().Add(time.Minute))
	var stderr bytes.Buffer
	// This is how a client starts a server. It does not fork again.
	cmd := exec.Command(s.ADB, "fork-server", "server", "--reply-fd", "3")
	cmd.Env, cmd.ExtraFiles, cmd.Stderr = s.Env, []*os.File{reply}, &stderr
	endWithParent(cmd)
	err = cmd.Start()
	if reply.Close(); err != nil {
		s.t.Fatal(err)
	}
	stop := func() {
		cmd.Process.Kill()
		cmd.Wait()
	}
	if line, _ := bufio.NewReader(ready).ReadString('\n'); line != "OK\n" {
		stop()
		return stderr.String(), false
	}
	s.t.Cleanup(stop)
	return "", true
}

// Run runs adb against the server, and returns what it printed.
func (s *Server) Run(args ...string) string {
	cmd := exec.Command(s.ADB, args...)
	cmd.Env = s.Env
	out, _ := cmd.CombinedOutput() // callers judge by the text
	return string(out)
}

// Plug connects a stand-in to the server, and gives it its serial.
func (s *Server) Plug(d *Device) *Device {
	s.t.Helper()
	d.listener = listen(s.t)
	d.Serial = d.listener.Addr().String()
	d.boot()
	go d.accept()
	s.t.Cleanup(d.Unplug)
	if out := s.Run("connect", d.Serial); !strings.Contains(out, "connected to") && !d.Unauthorized {
		s.t.Fatalf("adb connect: %s", out)
	}
	return d
}

func listen(t testing.TB) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener
}

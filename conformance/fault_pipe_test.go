//go:build linux

package conformance

import (
	"bytes"
	"os"
	"testing"
)

// An endless pipe must be refused within one and a half times the limit of 1 GiB.
// A process that needed more would end here with Go's stack dump.
func TestEndlessPipeIsRefused(t *testing.T) {
	const memory = "-d 1572864" // KiB
	s := newSandbox(t)
	for exit, args := range map[int][]string{
		2:   {"compile", "/dev/fd/3", "--apk=app.apk", "-o", "out.prof"},
		255: withExampleApp("--create-profile-from=/dev/fd/3", "--reference-profile-file=out.prof"),
	} {
		r, w, err := os.Pipe()
		s.check(err)
		go func() {
			defer w.Close()
			lines := bytes.Repeat([]byte("La/B;\n"), 1<<16)
			for err := error(nil); err == nil; {
				_, err = w.Write(lines)
			}
		}()
		p := s.start(memory, args, r)
		r.Close()
		p.want(exit, "than the limit of")
	}
}

package testdevice

import (
	"strings"
	"testing"
)

func TestServerKnowsOnlyWhatIsPlugged(t *testing.T) {
	s := StartServer(t)
	const heading = "List of devices attached"
	if got := strings.TrimSpace(s.Run("devices")); got != heading {
		t.Fatalf("a new server lists:\n%s", got)
	}
	d := s.Plug(&Device{API: 34})
	if got := strings.TrimSpace(s.Run("devices")); got != heading+"\n"+d.Serial+"\tdevice" {
		t.Errorf("with one device it lists:\n%s", got)
	}
	if got := s.Run("shell", "getprop", "ro.build.version.sdk"); got != "34\n" {
		t.Errorf("getprop gives %q", got)
	}
}

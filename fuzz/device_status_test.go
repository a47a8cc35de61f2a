package fuzz

import (
	"reflect"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/device"
)

// FuzzDeviceStatus checks that a dump of the compiler's state means the same
// with other line endings and indentation, as after pasting.
func FuzzDeviceStatus(f *testing.F) {
	f.Add("[a.b]\n  path: /data/app/x/base.apk\n    arm64: [status=speed-profile] [reason=install-dm] [primary-abi]\n      [location is /x]\n")
	f.Add("Dexopt state:\n  [a.b]\n    path: /base.apk\n      arm: [status=verify] [reason=install]\n    known secondary dex files:\n")
	f.Fuzz(func(t *testing.T, text string) {
		status, err := device.ParseStatus(text, "")
		pasted, pastedErr := device.ParseStatus(strings.ReplaceAll(text, "\n", " \r\n\n\t"), "")
		if (err == nil) != (pastedErr == nil) || !reflect.DeepEqual(status, pasted) {
			t.Fatalf("%+v, %v; pasted, %+v, %v", status, err, pasted, pastedErr)
		}
		if err == nil && !status.Main().Primary {
			t.Fatalf("no main code in %+v", status)
		}
	})
}

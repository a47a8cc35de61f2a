package cli

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/artprof/artprof/internal/testdevice"
	"github.com/artprof/artprof/libprofile/device"
)

func (d *desk) measureArgs(rounds int, flags ...string) []string {
	return append([]string{"measure", d.write("app.apk", tideAPK(tideManifest, nil)), "--rounds", fmt.Sprint(rounds),
		"--profile", d.write("rules.txt", []byte(mainRule))}, flags...)
}

// idealMillis has no noise. A compiled method saves 200 ms, and each unfair
// advantage would show too.
func idealMillis(l testdevice.Launch) int {
	millis := 1000 - 200*l.Compiled
	if l.RuntimeImage && l.Compiled == 0 {
		millis -= 150
	}
	if !l.PagesDropped {
		millis -= 70
	}
	return millis
}

func TestDeviceMeasureIsFair(t *testing.T) {
	for name, c := range map[string]struct {
		phone *testdevice.Device
		flags []string
	}{
		"11 with root":           {phone: &testdevice.Device{API: 30, Root: true}},
		"13, updated, erasing":   {&testdevice.Device{API: 33, ART: art16}, []string{"--erase-data"}},
		"14 with root":           {phone: &testdevice.Device{API: 34, ART: art14, Root: true}},
		"14, updated, may erase": {&testdevice.Device{API: 34, ART: art15}, []string{"--erase-data"}},
	} {
		t.Run(name, func(t *testing.T) {
			var order []int
			c.phone.Millis = func(l testdevice.Launch) int {
				order = append(order, l.Compiled)
				return idealMillis(l)
			}
			d := newDesk(t, c.phone)
			d.preinstall(tideAPK(tideManifest, nil))
			d.contains(d.succeeds(d.measureArgs(6, c.flags...)...), `, in 6 rounds
  median   fastest  slowest
  1000 ms  1000 ms  1000 ms  no profile
  800 ms   800 ms   800 ms   rules.txt
rules.txt: 200 ms (20%) faster than no profile (95% confidence interval: 200 to 200 ms)
`)
			d.phone.Do(func() { d.equal("order", fmt.Sprint(order), "[0 1 1 0 0 1 1 0 0 1 1 0]") })
			d.equal("compiled afterwards", d.compiled(""), 1)
			if c.phone.API != 33 {
				d.unharmed()
			}
		})
	}
}

func TestDeviceMeasureKnownDistributions(t *testing.T) {
	// The first profile changes nothing, and the second saves 100 ms.
	random := rand.New(rand.NewPCG(1, 2))
	d := newDesk(t, &testdevice.Device{API: 36, ART: art16, Behaviour: testdevice.Behaviour{Millis: func(l testdevice.Launch) int {
		return 900 - 100*(l.Compiled/2) + int(15*random.NormFloat64())
	}}})
	var m device.Measurement
	d.decode(d.succeeds(d.measureArgs(8, "--json", "--profile", d.write("better.txt", []byte(mainRule+berthRule)))...), &m)
	for name, c := range map[string]struct {
		got  *device.Difference
		want float64
	}{"equal": {m.Series[1].AgainstNone, 0}, "better": {m.Series[2].AgainstNone, -100}, "better than the first": {m.Series[2].AgainstFirst, -100}} {
		if c.got.Clear != (c.want != 0) || c.got.Low > c.want || c.got.High < c.want || c.got.High-c.got.Low > 100 {
			t.Errorf("%s: got %+v, for a true %v ms", name, *c.got, c.want)
		}
	}
	d.equal("launches", len(m.Series[2].Millis), 8)
}

func TestDeviceMeasureDiscardsFlawedLaunches(t *testing.T) {
	const own = "\nActivity: tide.app/.Main\n"
	d := newDesk(t, &testdevice.Device{API: 30, Behaviour: testdevice.Behaviour{Report: func(launch int) string {
		return map[int]string{
			0: "Status: ok\nLaunchState: WARM" + own + "TotalTime: 90",
			1: "Status: ok\nLaunchState: COLD\nActivity: com.android.permissioncontroller/.Grant\nTotalTime: 70",
			4: "Status: timeout\nLaunchState: COLD" + own + "TotalTime: 9000",
			7: "Status: ok\nLaunchState: COLD" + own,
		}[launch]
	}}})
	d.contains(d.succeeds(d.measureArgs(6)...), `
  500 ms  500 ms   500 ms   no profile
  500 ms  500 ms   500 ms   rules.txt
rules.txt: no clear difference from no profile (95% confidence interval: +0 to +0 ms)
Discarded and repeated 4 launches; for the first, its launch state was WARM.
This device would not drop its page cache`)
}

func TestDeviceMeasureRefusals(t *testing.T) {
	const compiledWhole = "[tide.app]\npath: /base.apk\narm64: [status=speed] [reason=cmdline]"
	for want, phone := range map[string]*testdevice.Device{
		"only root or erasing the app's data removes it":       {API: 34, ART: art14},
		"is not running after its launch":                      {API: 36, Behaviour: testdevice.Behaviour{Crashes: true}},
		"3 launches in a row were not cold starts":             {API: 36, Locked: true},
		`should be uncompiled, but the device reports "speed"`: {API: 36, Faults: []testdevice.Fault{{Text: "art dump", Answer: compiledWhole}}},
	} {
		t.Run(want, func(t *testing.T) {
			d := newDesk(t, phone)
			d.preinstall(tideAPK(tideManifest, nil))
			_, stderr := d.run(2, d.measureArgs(6)...)
			d.contains(stderr, want)
			d.unharmed()
			if len(phone.Faults) > 0 {
				d.equal("launches in the wrong state", len(phone.Ran("am start")), 0)
			}
		})
	}
}

package report

import (
	"slices"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/android"
)

// DeviceTable is what each Android version compiles, in words. The page, the
// terminal and a comment all show it.
type DeviceTable struct {
	Header []string
	Rows   [][]string // none for libraries
	Legend []string   // sentences
}

// NewDeviceTable joins the ranges of versions that read the same.
func NewDeviceTable(r *check.Result) (t DeviceTable) {
	if len(r.Devices) == 0 {
		return t
	}
	t.Header = []string{"Compiled on"}
	for _, install := range r.Devices[0].Installs {
		t.Header = append(t.Header, map[check.Route]string{
			check.Store: "From a store or with a .dm", check.Sideloaded: "Sideloaded", check.System: "In the system image",
		}[install.Route])
	}
	var first int
	var compiles, later, updated bool
	for _, d := range r.Devices {
		var cells []string
		for _, install := range d.Installs {
			cells = append(cells, cell(install, r.OwnKnown))
			compiles = compiles || install.Total.CompiledMethods > 0
			later = later || install.Via == check.ViaInstaller && install.Total.CompiledMethods > 0
			updated = updated || install.Via != "" && (d.LastAPI == 0 || d.LastAPI >= android.FirstModuleAPI)
		}
		if last := len(t.Rows) - 1; last >= 0 && slices.Equal(t.Rows[last][1:], cells) {
			t.Rows = t.Rows[:last]
		} else {
			first = d.FirstAPI
		}
		t.Rows = append(t.Rows, append([]string{android.Span(first, d.LastAPI)}, cells...))
	}
	if compiles {
		t.Legend = append(t.Legend, "Each figure is the share of the bytecode that is compiled ahead of time.")
	}
	if later {
		t.Legend = append(t.Legend, `"Later" is once the app has run and the device is idle.`)
	}
	if updated {
		t.Legend = append(t.Legend, "From Android 12 this holds for phones with an updated ART. Others, and low-RAM ones, compile only hot (H) methods.")
	}
	return t
}

func cell(install check.Install, ownKnown bool) string {
	if install.Total.CompiledMethods == 0 {
		return "none: " + install.Reason
	}
	text := Percent(install.Total) + " of all code"
	if ownKnown {
		if text = "own " + Percent(install.Own); install.Libraries.Methods > 0 {
			text += ", libraries " + Percent(install.Libraries)
		}
	}
	if install.Via == check.ViaInstaller {
		text += ", later"
	}
	if install.Reason != "" {
		text += " (" + install.Reason + ")"
	}
	return text
}

package render

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/device"
)

// Recorded is what "device record" reports.
type Recorded struct {
	Device   device.Info   `json:"device"`
	Package  string        `json:"package"`
	Baseline *recordedFile `json:"baseline"`
	Startup  *recordedFile `json:"startup,omitempty"`
}

type recordedFile struct {
	Output  string `json:"output"`
	Methods int    `json:"methods"`
	Classes int    `json:"classes"`
	Rounds  int    `json:"rounds"`
	Stable  bool   `json:"stable"`
}

// NewRecorded describes a recording and the files that it went to.
func NewRecorded(r *device.Recorded, baselinePath, startupPath string) Recorded {
	file := func(part *device.Part, path string) *recordedFile {
		if part == nil {
			return nil
		}
		counts := part.Rules.Counts()
		return &recordedFile{path, counts.Methods, counts.Classes, part.Rounds, part.Stable}
	}
	return Recorded{r.Device, r.Package, file(r.Baseline, baselinePath), file(r.Startup, startupPath)}
}

// DeviceRecord prints the result of "device record".
func DeviceRecord(out *cmdline.Printer, r Recorded) error {
	out.Printf("Recorded %s on %s\n", r.Package, r.Device)
	for _, f := range []*recordedFile{r.Baseline, r.Startup} {
		if f == nil {
			continue
		}
		how := "not yet stable after"
		if f.Stable {
			how = "stable after"
		} else if f.Rounds == 1 {
			how = "from"
		}
		out.Printf("Wrote %s: %s; %s %s\n", f.Output, methodsAndClasses(f.Methods, f.Classes), how, cmdline.Plural(f.Rounds, "round"))
	}
	return out.Flush()
}

func methodsAndClasses(methods, classes int) string {
	return cmdline.Plural(methods, "method") + ", " + cmdline.Plural(classes, "class", "classes")
}

// DeviceInstall prints the result of "device install".
func DeviceInstall(out *cmdline.Printer, r *device.Installed) error {
	out.Printf("Installed %s on %s\n", r.Status.Package, r.Status.Device)
	if r.Profile == "" {
		out.Printf("It has no profile, and is not compiled (%s)\n", r.Status.Main().Filter)
	} else {
		out.Printf("Compiled with the profile from %s: %s (%s)\n", r.Profile, methodsAndClasses(r.Methods, r.Classes), r.Status.Main().Filter)
		printOldStatusNote(out, *r.Status.Device)
	}
	return out.Flush()
}

func printOldStatusNote(out *cmdline.Printer, d device.Info) {
	if d.API < android.FirstHonestStatusAPI {
		out.Printf("This Android reports speed-profile even if the profile was empty or did not fit.\n")
	}
}

// DeviceStatus prints the result of "device status".
func DeviceStatus(out *cmdline.Printer, s *device.Status) error {
	headline, why, advice := explainStatus(s)
	out.Printf("%s %s\n", s.Package, headline)
	var rows [][]any
	for _, c := range s.Code {
		if c.Primary {
			rows = append(rows, []any{path.Base(c.APK), c.ISA, c.Filter, "reason: " + c.Reason})
		}
	}
	out.Table("  ", rows)
	out.Printf("%s\n", why)
	if s.Verdict == device.WithProfile && s.Device != nil {
		printOldStatusNote(out, *s.Device)
	}
	if advice != "" {
		out.Printf("%s\n", advice)
	}
	return out.Flush()
}

func explainStatus(s *device.Status) (headline cmdline.Styled, why, advice string) {
	const (
		install = `To compile it with a profile now, run "profman device install APP --profile FILE".`
		measure = `To time a profile alone, run "profman device measure APP --profile FILE".`
	)
	uncompiled := cmdline.Bad("does not run compiled code")
	reason, withDM := strings.CutSuffix(s.Main().Reason, "-dm")
	atInstall, byCommand := strings.HasPrefix(reason, "install"), reason == "cmdline"
	switch s.Verdict {
	case device.WithProfile:
		headline = cmdline.Good("runs code compiled from a profile")
		switch {
		case atInstall && withDM:
			return headline, "It was compiled as it was installed, with the profile in its .dm.", ""
		case atInstall:
			return headline, "It was compiled as it was installed, with a profile in or beside its APK.", ""
		case byCommand:
			return headline, "A command compiled it, with all that the device had recorded for it by then.", measure
		}
		return headline, "Android compiled it after its install, with all that it had recorded for it by then.", measure
	case device.Whole:
		return cmdline.Caution("runs compiled code, but not from a profile"), "All its methods are compiled, which is not what users get. A profile changes nothing in this state.", measure
	case device.Partly:
		return cmdline.Caution("runs compiled code only in some of its APKs"), "Each split with code needs a profile of its own, and not all have one.", install
	case device.Unproven:
		return cmdline.Caution("may not run compiled code"), "It was installed without a .dm. Android 11 and older then report speed-profile, although the profile is empty.", install
	case device.Unknown:
		return cmdline.Caution("is in a state that profman does not know"), "The device may have failed to read its compiled files.", install
	}
	switch {
	case len(s.Bans) > 0:
		return uncompiled, "It sets android:" + strings.Join(s.Bans, " and android:") + ", and Android never compiles such an app.", "Install a release build without that."
	case atInstall && withDM:
		return uncompiled, "It was installed with a .dm, but that gave no profile which fits this APK and this Android version.", install
	case atInstall:
		return uncompiled, "It was installed without a .dm. A profile in assets/dexopt takes effect only after a launch, once the device is idle and charging.", install
	case byCommand:
		return uncompiled, "A command asked for this state, or asked for speed-profile when there was no profile.", install
	case reason == "inactive":
		return uncompiled, "Android dropped its compiled code to save space, since it was not in use.", install
	case slices.Contains([]string{"bg-dexopt", "ab-ota"}, reason):
		return uncompiled, "Android tried to compile it in the background, and had no profile to go by.", install
	}
	return uncompiled, "It has not been compiled since it, Android or ART was last updated. Android does that once the device is idle and charging.", install
}

// DeviceMeasure prints the result of "device measure".
func DeviceMeasure(out *cmdline.Printer, m *device.Measurement) error {
	none := m.Series[0]
	out.Printf("Cold start of %s on %s, in %s\n", m.Package, m.Device, cmdline.Plural(len(none.Millis), "round"))
	rows := [][]any{{"median", "fastest", "slowest"}}
	var discarded []string
	for _, s := range m.Series {
		rows = append(rows, []any{millis(s.Median), millis(float64(slices.Min(s.Millis))), millis(float64(slices.Max(s.Millis))), seriesName(s)})
		discarded = append(discarded, s.Discarded...)
	}
	out.Table("  ", rows)
	for _, s := range m.Series[1:] {
		printDifference(out, s, none, s.AgainstNone)
		if s.AgainstFirst != nil {
			printDifference(out, s, m.Series[1], s.AgainstFirst)
		}
	}
	if len(discarded) > 0 {
		out.Printf("Discarded and repeated %s; for the first, %s.\n", cmdline.Plural(len(discarded), "launch", "launches"), discarded[0])
	}
	if !m.ColdPageCache {
		out.Printf("This device would not drop its page cache, so all launches read less from storage than a user's would.\n")
	}
	if m.Device.Emulator {
		out.Printf("These are an emulator's times, which say little about a phone's.\n")
	}
	return out.Flush()
}

func seriesName(s device.Series) string {
	if s.Profile == "" {
		return "no profile"
	}
	return s.Profile
}

func millis(ms float64) string { return fmt.Sprintf("%g ms", math.Round(ms*10)/10) }

func printDifference(out *cmdline.Printer, s, base device.Series, d *device.Difference) {
	interval := fmt.Sprintf("%g%% confidence interval", 100*device.Confidence)
	if !d.Clear {
		out.Printf("%s: %s from %s (%s: %+g to %+g ms)\n", s.Profile, cmdline.Caution("no clear difference"), seriesName(base), interval, d.Low, d.High)
		return
	}
	size, near, far := math.Abs(d.Estimate), math.Abs(d.Low), math.Abs(d.High)
	amount := fmt.Sprintf("%s (%.0f%%)", millis(size), 100*size/base.Median)
	verdict := cmdline.Bad(amount + " slower")
	if d.Estimate < 0 {
		verdict, near, far = cmdline.Good(amount+" faster"), far, near
	}
	out.Printf("%s: %s than %s (%s: %g to %g ms)\n", s.Profile, verdict, seriesName(base), interval, near, far)
}

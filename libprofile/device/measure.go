package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/artprof/artprof/libprofile/android"
)

// Limits of a measurement.
const (
	DefaultRounds = 12
	MaxRounds     = 200
	MaxProfiles   = 8
	// maxAttempts is how many launches in a row may be discarded.
	maxAttempts = 3
)

// MeasureOptions are the settings of [Device.Measure].
type MeasureOptions struct {
	Consent
	// Setups are compared with no profile, and with the first of them.
	Setups []Setup
	// Rounds is the number of cold starts of each; 0 means [DefaultRounds].
	Rounds int
	// Activity is launched in place of the launcher's.
	Activity string
}

// Check returns an error if o could give no answer on any device.
func (o MeasureOptions) Check() error {
	if len(o.Setups) == 0 || len(o.Setups) > MaxProfiles {
		return fmt.Errorf("a measurement takes 1 to %d profiles, not %d", MaxProfiles, len(o.Setups))
	}
	for _, s := range o.Setups {
		if s.profile == nil {
			return errors.New("a setup to measure has no profile")
		}
	}
	if rounds, fewest := cmp.Or(o.Rounds, DefaultRounds), fewestRounds(o.comparisons()); rounds < fewest || rounds > MaxRounds {
		return fmt.Errorf("this measurement takes %d to %d rounds, not %d", fewest, MaxRounds, rounds)
	}
	return nil
}

func (o MeasureOptions) comparisons() int { return 2*len(o.Setups) - 1 }

// Measurement is the outcome of [Device.Measure].
type Measurement struct {
	Device    Info   `json:"device"`
	Package   string `json:"package"`
	Component string `json:"component"`
	// ColdPageCache is whether the page cache was dropped before each launch.
	ColdPageCache bool    `json:"cold_page_cache"`
	Confidence    float64 `json:"confidence"`
	// Series starts with the one that has no profile.
	Series []Series `json:"series"`
}

// Series is the cold starts of one setup.
type Series struct {
	Profile string `json:"profile"` // the setup's name; "" for no profile
	// Millis has each round's time to the first frame.
	Millis []int   `json:"launches_ms"`
	Median float64 `json:"median_ms"`
	// Discarded says what was wrong with each launch that did not count.
	Discarded []string `json:"discarded"`
	// AgainstNone is nil without a profile, and AgainstFirst for the first profile too.
	AgainstNone  *Difference `json:"against_none,omitempty"`
	AgainstFirst *Difference `json:"against_first,omitempty"`
}

// Measure times cold starts with no profile and with each setup.
//
// Each round launches every setup once, and the order turns from round to
// round. Before each launch the app is installed again, keeping its data, and
// its compiler state is confirmed. So every launch is the first after an
// update, and none profits from what an earlier one taught ART. However the job
// ends, it leaves the app as [Device.Install] would with the first setup.
func (d *Device) Measure(ctx context.Context, a *App, o MeasureOptions) (*Measurement, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	m := &measurer{job: o, result: &Measurement{Device: d.Info, Package: a.Package, Confidence: Confidence}}
	for _, s := range append([]Setup{{}}, o.Setups...) {
		k, err := a.kitFor(s, d.API)
		if err != nil {
			return nil, err
		}
		m.kits, m.result.Series = append(m.kits, k), append(m.result.Series, Series{Profile: s.Name, Discarded: []string{}})
	}
	release, err := d.becomeRoot(ctx, o.Consent)
	defer release()
	if err != nil {
		return nil, err
	}
	if m.installer, err = d.newInstaller(a); err != nil {
		return nil, err
	}
	defer m.close()
	if err := m.prepare(ctx); err != nil {
		return nil, err
	}
	defer m.restore(ctx)

	rounds := cmp.Or(o.Rounds, DefaultRounds)
	for round := range rounds {
		for turn := range m.kits {
			i := (round + turn) % len(m.kits)
			d.progress("round %d of %d: %s", round+1, rounds, cmp.Or(m.kits[i].Name, "no profile"))
			if err := m.sample(ctx, m.kits[i], &m.result.Series[i]); err != nil {
				return nil, err
			}
		}
	}
	series := m.result.Series
	for i := range series {
		series[i].Median = median(series[i].Millis)
		if i > 0 {
			series[i].AgainstNone = new(difference(series[0].Millis, series[i].Millis, o.comparisons()))
		}
		if i > 1 {
			series[i].AgainstFirst = new(difference(series[1].Millis, series[i].Millis, o.comparisons()))
		}
	}
	return m.result, nil
}

type measurer struct {
	*installer
	job    MeasureOptions
	kits   []kit
	result *Measurement
	// keepsImage is whether compiling leaves the app's runtime image in place.
	keepsImage bool
}

// prepare finds out what the device needs and can do, before the app is touched.
func (m *measurer) prepare(ctx context.Context) error {
	module, err := m.artModule(ctx)
	if err != nil {
		return err
	}
	if m.keepsImage = android.KeepsRuntimeImage(m.API, module); m.keepsImage && !m.root && !m.job.EraseData {
		return fail(RuntimeImage, "on %s with this ART, an uncompiled app saves a runtime image that speeds up its later launches, and only root or erasing the app's data removes it", android.Span(m.API, m.API))
	}
	if !m.root && m.API < android.FirstDropCachesAPI {
		return nil
	}
	// A device that cannot drop the cache still treats all setups alike.
	err = m.dropPageCache(ctx)
	if problem := ProblemOf(err); problem == TimedOut || problem == Unexpected {
		return nil
	}
	m.result.ColdPageCache = true
	return err
}

// artModule returns the version code of the ART module, or 0.
func (d *Device) artModule(ctx context.Context) (int64, error) {
	if d.API < android.FirstModuleAPI {
		return 0, nil
	}
	text, err := d.shell(ctx, "pm", "list", "packages", "--apex-only", "--show-versioncode", "art")
	for _, name := range []string{"com.google.android.art", "com.android.art", "com.google.android.go.art", "com.android.go.art"} {
		if version, notNumber := strconv.ParseInt(valueOf(text, "package:"+name+" versionCode:"), 10, 64); notNumber == nil {
			return version, err
		}
	}
	return 0, err
}

func (m *measurer) restore(ctx context.Context) {
	if m.installed {
		m.undo(ctx, undoStep{m.app.Package + " may be left uncompiled", func(ctx context.Context) error {
			_, err := m.apply(ctx, m.kits[1])
			return err
		}})
	}
}

// sample adds one cold start to a series.
func (m *measurer) sample(ctx context.Context, k kit, s *Series) error {
	pkg := m.app.Package
	for attempt := 1; ; attempt++ {
		if err := m.makeCold(ctx, k); err != nil {
			return err
		}
		l, err := m.start(ctx, m.result.Component)
		if err != nil {
			return err
		}
		if _, err := m.alive(ctx, pkg, "after its launch"); err != nil {
			return err
		}
		flaw := l.flaw(pkg)
		if flaw == "" {
			s.Millis = append(s.Millis, l.millis)
			return nil
		}
		if s.Discarded = append(s.Discarded, flaw); attempt == maxAttempts {
			return fail(NotCold, "%d launches in a row were not cold starts of %s; for the last, %s", attempt, pkg, flaw)
		}
	}
}

// makeCold leaves the app stopped, and compiled as k says.
func (m *measurer) makeCold(ctx context.Context, k kit) (err error) {
	pkg := m.app.Package
	if err := m.update(ctx, k); err != nil {
		return err
	}
	if m.result.Component == "" {
		if m.result.Component, err = m.component(ctx, pkg, m.job.Activity); err != nil {
			return err
		}
	}
	if err := m.cancelBackgroundDexopt(ctx); err != nil {
		return err
	}
	// The device gets over the install, and whatever that started.
	if err := m.options.Sleep(ctx, 2*time.Second); err != nil {
		return err
	}
	if err := m.stop(ctx, pkg); err != nil {
		return err
	}
	if err := m.removeRuntimeImage(ctx); err != nil {
		return err
	}
	if _, err := m.settle(ctx, k); err != nil {
		return err
	}
	if m.result.ColdPageCache {
		if err := m.dropPageCache(ctx); err != nil {
			return err
		}
	}
	return m.options.Sleep(ctx, time.Second)
}

func (m *measurer) removeRuntimeImage(ctx context.Context) error {
	pkg := m.app.Package
	switch {
	case m.keepsImage && m.root:
		user, err := m.currentUser(ctx)
		if err != nil {
			return err
		}
		return m.silent(ctx, commandLine("rm", "-rf", "/data/user/"+user+"/"+pkg+"/cache/oat_primary"))
	case m.keepsImage:
		return m.expect(ctx, "Success", "pm", "clear", pkg)
	}
	return nil // compiling removes it
}

// cancelBackgroundDexopt stops a run that is under way, and leaves the schedule alone.
func (d *Device) cancelBackgroundDexopt(ctx context.Context) (err error) {
	if d.API >= android.FirstARTServiceAPI {
		_, err = d.shell(ctx, "pm", "bg-dexopt-job", "--cancel")
	} else if d.API >= android.FirstShellDumpAPI {
		_, err = d.shell(ctx, "pm", "cancel-bg-dexopt-job")
	}
	return err
}

func (d *Device) dropPageCache(ctx context.Context) error {
	if d.root {
		return d.silent(ctx, "echo 3 > /proc/sys/vm/drop_caches")
	}
	if err := d.silent(ctx, "setprop perf.drop_caches 3"); err != nil {
		return err
	}
	return d.await(ctx, "the page cache to be dropped", func() (bool, error) {
		value, err := d.shell(ctx, "getprop", "perf.drop_caches")
		return value == "0", err
	})
}

// currentUser returns the id of the Android user in the foreground.
func (d *Device) currentUser(ctx context.Context) (string, error) {
	user, err := d.shell(ctx, "am", "get-current-user")
	if err == nil && (user == "" || strings.Trim(user, "0123456789") != "") {
		return "", unexpected("am get-current-user", user)
	}
	return user, err
}

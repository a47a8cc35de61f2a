package device

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
)

const (
	// DefaultMaxRounds is when a recording gives up waiting for a stable result.
	DefaultMaxRounds = 15
	// StableRounds is how many rounds in a row must give the same rules.
	StableRounds = 3
	// An earlier flush would lose the start-up flags and classes.
	startupTime = android.StartupTime
)

// RecordOptions are the settings of [Device.Record].
type RecordOptions struct {
	Consent
	// Mapping is R8's mapping for the installed build, or nil.
	Mapping *input.File
	// KeepObfuscated allows rules in the names that R8 made up, which fit only
	// this build.
	KeepObfuscated bool
	// Activity is launched in place of the launcher's.
	Activity string
	// Journey uses the app, which is running, in each round. It may be nil.
	// What the app runs is lost if the journey kills it.
	Journey func(context.Context) error
	// Once runs the journey only one time, as suits a person.
	Once bool
	// Startup asks for the rules of the launch alone as well.
	Startup bool
	// MaxRounds bounds the rounds of each part; 0 means [DefaultMaxRounds].
	MaxRounds int
	// Keep adds to the profile that the device has, in place of resetting it.
	Keep bool
}

// Recorded is the outcome of [Device.Record]. Its rules are as Gradle takes them.
type Recorded struct {
	Device  Info
	Package string
	// Baseline is all that ran, and Startup the launch alone or nil.
	Baseline, Startup *Part
}

// Part is the result of some rounds.
type Part struct {
	Rules  *rules.Set
	Rounds int
	// Stable is whether the last [StableRounds] gave the same rules.
	Stable bool
}

// Record resets an installed app's profile, launches the app until the profile
// stops changing, and returns that. The profile that the device had gathered is
// gone afterwards. The app is left compiled with the filter that it had.
func (d *Device) Record(ctx context.Context, pkg string, o RecordOptions) (*Recorded, error) {
	if o.Keep && o.Startup {
		return nil, errors.New("a profile that is kept does not show the launch alone")
	}
	release, err := d.becomeRoot(ctx, o.Consent)
	defer release()
	if err != nil {
		return nil, err
	}
	if d.API < android.FirstShellDumpAPI && !d.root {
		return nil, fail(NeedsRoot, "on %s only root can read an app's profile", android.Span(d.API, d.API))
	}
	app, err := d.pull(ctx, pkg, o.Mapping)
	if err != nil {
		return nil, err
	}
	defer app.remove()
	r := &recorder{profiles: profiles{Device: d, app: app}, job: o}
	defer r.restore(ctx)
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}

	result := &Recorded{Device: d.Info, Package: pkg}
	if o.Startup && o.Journey != nil {
		if result.Startup, err = r.repeat(ctx, "launch", nil); err != nil {
			return nil, err
		}
	}
	if result.Baseline, err = r.repeat(ctx, "round", o.Journey); err != nil {
		return nil, err
	}
	if o.Startup && o.Journey == nil {
		result.Startup = result.Baseline
	}
	return result, nil
}

type recorder struct {
	profiles
	job       RecordOptions
	component string
	original  func(rules.Rule) []rules.Rule

	// What there is to undo.
	dumped, skipping bool
	formerFilter     string
}

// prepare makes every check that it can before it changes anything, and then
// leaves the app stopped, with an empty profile.
func (r *recorder) prepare(ctx context.Context) error {
	pkg := r.app.Package
	r.progress("reading the app")
	names, err := r.app.Build.Names()
	if err != nil {
		return err
	}
	if lacks, err := r.app.Build.LacksMapping(); err != nil {
		return err
	} else if lacks && !r.job.KeepObfuscated {
		return fail(Obfuscated, "%s is obfuscated, so its names would mean other code in the next build", pkg)
	}
	r.original = names.OriginalRules
	if r.component, err = r.Device.component(ctx, pkg, r.job.Activity); err != nil {
		return err
	}
	status, err := r.compilerState(ctx, pkg)
	if err != nil {
		return err
	}
	seeded := fail(Seeded, "%s was installed with a profile, whose rules outlive a reset and would pass for recorded ones", pkg)
	// Where the state shows it, the owner's profile is not erased for nothing.
	if base := status.Main(); !r.job.Keep && r.API >= android.FirstARTServiceAPI && base.Verdict == WithProfile && strings.HasPrefix(base.Reason, "install") {
		return seeded
	}
	r.dumped = true
	gathered, err := r.dump(ctx)
	if err != nil {
		return err
	}
	if !r.artFlushes && !r.root && !r.hasReceiver() {
		return fail(CannotFlush, "nothing can make %s save its profile: it lacks androidx.profileinstaller, this device's ART does not do it, and adb is not root", pkg)
	}
	canClear := r.root || r.API >= android.FirstARTServiceAPI
	mustReinstall := !r.job.Keep && !canClear && len(gathered) > 0
	if mustReinstall && !r.job.EraseData {
		return fail(CannotReset, "%s has a profile already, and on %s without root only installing it again resets that", pkg, android.Span(r.API, r.API))
	}

	r.progress("resetting the profile")
	if r.formerFilter = status.Main().Filter; !status.Main().Verdict.Compiled() {
		r.formerFilter = filterVerify
	}
	if err := r.stop(ctx, pkg); err != nil {
		return err
	}
	switch {
	case mustReinstall:
		err = r.reinstall(ctx)
	case canClear && !r.job.Keep:
		err = r.clear(ctx)
	default:
		// Code that is compiled whole is not profiled.
		err = r.compile(ctx, pkg, filterVerify)
	}
	if err != nil {
		return err
	}
	if !r.job.Keep {
		if left, err := r.dump(ctx); err != nil {
			return err
		} else if len(left) > 0 {
			return seeded
		}
	}
	return r.keepShippedOut(ctx)
}

func (r *recorder) keepShippedOut(ctx context.Context) error {
	if !r.hasReceiver() {
		return r.checkNothingShipped(errors.New("its manifest has no receiver for profileinstaller"))
	}
	r.skipping = true
	err := r.skipFile(ctx, "WRITE_SKIP_FILE", skipFileWritten)
	if ProblemOf(err) == Unexpected {
		r.skipping, err = false, r.checkNothingShipped(err)
	}
	if err != nil {
		return err
	}
	return r.stop(ctx, r.app.Package) // the broadcast started it
}

// checkNothingShipped is for an app that could not be told to hold back its
// profile. That matters only if it would install one.
func (r *recorder) checkNothingShipped(cause error) error {
	base := r.app.apks[0]
	if shipped, _ := base.Archive.Find(input.APKProfileEntry); shipped == nil || !base.StartsInstaller || r.job.Keep {
		return nil
	}
	return fail(Unstoppable, "%s would add the profile that it ships to the recording, and cannot be told not to: %v", r.app.Package, cause)
}

// repeat runs rounds until their result is stable.
func (r *recorder) repeat(ctx context.Context, label string, journey func(context.Context) error) (*Part, error) {
	limit := cmp.Or(r.job.MaxRounds, DefaultMaxRounds)
	if journey != nil && r.job.Once {
		limit = 1
	}
	part := new(Part)
	var list []rules.Rule
	var last []byte
	for same := 0; !part.Stable && part.Rounds < max(limit, 1); {
		part.Rounds++
		r.progress("%s %d of at most %d", label, part.Rounds, limit)
		err := r.round(ctx, journey)
		if err == nil {
			list, err = r.dump(ctx)
		}
		if err != nil {
			return nil, err
		}
		part.Rules = r.forGradle(list)
		text := part.Rules.Text()
		if !bytes.Equal(text, last) {
			same, last = 0, text
		}
		same++
		part.Stable = same == StableRounds
	}
	if part.Rules.Len() == 0 {
		return nil, fail(EmptyDump, "the device recorded nothing for %s in %d launches", r.app.Package, part.Rounds)
	}
	return part, nil
}

func (r *recorder) forGradle(list []rules.Rule) *rules.Set {
	var named []rules.Rule
	for _, rule := range list {
		rule.Flags = rules.HotIfStartup(rule.Flags)
		named = append(named, r.original(rule)...)
	}
	return rules.GradleSet(named)
}

// round launches the stopped app, saves what it ran, and stops it.
func (r *recorder) round(ctx context.Context, journey func(context.Context) error) error {
	pkg := r.app.Package
	l, err := r.start(ctx, r.component)
	if err != nil {
		return err
	}
	if err := r.save(ctx, "after its launch"); err != nil {
		return err
	}
	if err := r.checkDrawn(ctx, pkg, l); err != nil {
		return err
	}
	if journey != nil {
		if err := journey(ctx); err != nil {
			return err
		}
		if err := r.save(ctx, "after the journey"); err != nil {
			return err
		}
	}
	if err := r.stop(ctx, pkg); err != nil {
		return err
	}
	return r.compile(ctx, pkg, filterProfile)
}

// save waits for start-up to end, even after a journey, which may have
// restarted the app.
func (r *recorder) save(ctx context.Context, when string) error {
	if err := r.options.Sleep(ctx, startupTime); err != nil {
		return err
	}
	running, err := r.alive(ctx, r.app.Package, when)
	if err != nil {
		return err
	}
	return r.flush(ctx, running)
}

func (r *recorder) restore(ctx context.Context) {
	pkg := r.app.Package
	var steps []undoStep
	if r.skipping {
		steps = append(steps, undoStep{pkg + " will not install its own profile until its next update", func(ctx context.Context) error {
			return r.skipFile(ctx, "DELETE_SKIP_FILE", skipFileDeleted)
		}})
	}
	if r.formerFilter != "" {
		steps = append(steps, undoStep{pkg + " may not be compiled as it was (" + r.formerFilter + ")", func(ctx context.Context) error {
			if err := r.stop(ctx, pkg); err != nil {
				return err
			}
			return r.compile(ctx, pkg, r.formerFilter)
		}})
	}
	if r.dumped && r.API >= android.FirstShellDumpAPI {
		steps = append(steps, undoStep{"a dump stays in /data/misc/profman", r.removeDumps})
	}
	r.undo(ctx, steps...)
}

package aosp

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/resolve"
)

// merger is a merge in progress. It holds one lock at a time, so it cannot
// deadlock with another tool, and any number of inputs needs few descriptors.
type merger struct {
	*command
	dexes  []*app.Dex // if there are any, only their entries are kept
	format codec.Version
	reads  []app.ProfileFile // of each input
}

func (c *command) merge() error {
	switch {
	case !c.reference.given():
		return usagef("no mode is given, and a merge needs --reference-profile-file")
	case len(c.profiles) == 0 && c.android11:
		return usagef("a merge needs --profile-file")
	case len(c.profiles) > 0 && c.profiles[0].isFD != c.reference.isFD:
		return usagef("a merge takes its profiles and its reference either all as paths or all as descriptors")
	}
	dexes, err := c.openAPKs()
	if err != nil {
		return withCode(exitIO, err)
	}
	c.merging = true
	m := merger{command: c, dexes: dexes}
	err = m.run()
	if exit, ok := errors.AsType[*exitError](err); ok && (exit.code == exitBadProfiles || exit.code == exitDifferentVersions) {
		// AOSP opens everything first, so a missing file outranks a bad one.
		for _, in := range c.profiles {
			if _, err := in.stat(); err != nil {
				return withCode(exitCannotLock, err)
			}
		}
	}
	return err
}

func (m *merger) run() error {
	named := m.reference.isFD && hasName(m.reference.fd)
	// A first look at the reference fails early, and settles the format.
	ref, err := m.lockReference()
	if err != nil {
		return err
	}
	ref.release()
	inputs, inputErr := m.mergeInputs()

	// The reference may have changed meanwhile. From here on it cannot.
	if ref, err = m.lockReference(); err != nil {
		return err
	}
	defer ref.release()
	// A merge by path replaces the file, and a descriptor cannot follow it.
	if named && !hasName(m.reference.fd) {
		return withCode(exitCannotLock, fmt.Errorf("the file behind %s was replaced or deleted during the merge; open it again and repeat the merge", m.reference))
	}
	merged := ref.kept.Clone()
	if err := merged.Merge(inputs); err != nil {
		return withCode(exitBadProfiles, fmt.Errorf("the inputs do not fit %s: %w; give --apk to drop what is for other builds", m.reference, err))
	}
	if err := cmp.Or(inputErr, merged.Validate()); err != nil {
		return withCode(exitBadProfiles, err)
	}

	if len(merged.Entries()) == 0 && ref.dropped != "" {
		if m.force {
			return withCode(exitBadProfiles, fmt.Errorf("the APK matches nothing, so the merge would empty %s, which is unchanged: %s", m.reference, ref.dropped))
		}
		m.warnf("the APK matches nothing in %s: %s", m.reference, ref.dropped)
	}
	code := m.decide(ref.kept, merged)
	if code == exitSuccess || code == exitCompile {
		m.warnOfUnknown(m.reference, ref.read)
		for i, read := range m.reads {
			m.warnOfUnknown(m.profiles[i], read)
		}
		if err := m.save(m.reference, merged, m.format); err != nil {
			return withCode(exitIO, err)
		}
	}
	return result(code)
}

func (m *merger) decide(before, after *profile.Profile) int {
	if m.force {
		return exitSuccess
	}
	decide := m.thresholds.Decide
	if m.forceAndAnalyze {
		decide = aggregate.DecideOnAnyChange
	}
	switch decision := decide(before, after); {
	case decision == aggregate.Compile:
		return exitCompile
	case decision == aggregate.Empty && !m.android11:
		return exitEmptyProfiles
	}
	return exitSmallChange
}

// reference is the locked reference profile.
type reference struct {
	opened
	kept    *profile.Profile
	read    app.ProfileFile
	dropped string // why data was filtered out, if any was
}

func (m *merger) lockReference() (reference, error) {
	f, err := m.reference.lock()
	if err != nil {
		return reference{}, withCode(exitCannotLock, err)
	}
	ref := reference{opened: f, kept: new(profile.Profile)}
	read, err := m.readProfile(f, new(app.ProfileReader), ref.kept)
	if ref.read = read; m.format == codec.NoVersion {
		// In Android 11, a boot reference makes a boot merge without the flag.
		m.format = m.version(m.bootMerge || m.android11 && read.Version.IsBoot())
	}
	if err = cmp.Or(err, m.checkFormat(m.reference, read.Version)); err != nil {
		f.release()
		return reference{}, withCode(exitBadProfiles, err)
	}
	for _, e := range ref.kept.Entries() {
		if e.HasData() && !m.keeps(e) && ref.dropped == "" {
			ref.dropped = resolve.ExplainUnmatched(e, m.dexes)
		}
	}
	ref.kept.Filter(m.keeps)
	return ref, nil
}

func (m *merger) keeps(e *profile.Entry) bool { return len(m.dexes) == 0 || matchesAny(e, m.dexes) }

func (m *merger) checkFormat(f file, v codec.Version) error {
	if v == codec.NoVersion || v == m.format {
		return nil
	}
	return fmt.Errorf("%s is in format %s, but this merge is in %s; app and boot profiles do not mix, and the latter need --boot-image-merge", f, v, m.format)
}

// mergeInputs returns the inputs up to the first that fails, and its error.
func (m *merger) mergeInputs() (*profile.Profile, error) {
	m.reads = make([]app.ProfileFile, len(m.profiles))
	passedOver := make([]error, len(m.profiles))
	merged, err := aggregate.Merge(len(m.profiles), func(i int, reader *app.ProfileReader, into *profile.Profile) error {
		f, err := m.profiles[i].lock()
		if err != nil {
			return withCode(exitCannotLock, err)
		}
		read, err := m.readProfile(f, reader, into)
		if f.release(); err == nil {
			err = withCode(exitDifferentVersions, m.checkFormat(m.profiles[i], read.Version))
		}
		if err != nil && (m.force || m.forceAndAnalyze) {
			passedOver[i], err = err, nil
			into.Reset()
		} else if err == nil {
			into.Filter(m.keeps)
			m.reads[i] = read
		}
		return err
	})
	if misfit, ok := errors.AsType[*aggregate.MergeError](err); ok {
		err = fmt.Errorf("%s does not fit the inputs before it: %w; give --apk to drop what is for other builds", m.profiles[misfit.Input], err)
	}
	for _, why := range passedOver {
		if why != nil && err == nil {
			m.warnf("passed over an input: %v", why)
		}
	}
	return merged, err
}

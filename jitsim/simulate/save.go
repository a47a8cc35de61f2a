package simulate

import (
	"io"
	"slices"

	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/ship"
)

// SaveOptions say which file ART's profile is to become.
type SaveOptions struct {
	// Name is the file's, for messages. One that ends in .dm makes it such an archive.
	Name string
	// Format is 010 or 015. By default it is the old file's, or else the modelled ART's.
	Format codec.Version
	// InstalledAs keys the entries for an APK with this name or path on the device.
	InstalledAs string
}

// Saved is a profile that has been added to.
type Saved struct {
	*ship.File
	Before profile.Counts // what the old file held
}

// MergeError is an old file that cannot be added to.
type MergeError struct{ Err error }

func (e *MergeError) Error() string { return "cannot merge into the existing file: " + e.Err.Error() }
func (e *MergeError) Unwrap() error { return e.Err }

// CheckSave returns the error, [ErrNeedsApp] or a [*MergeError], that
// [Simulation.Save] would give whatever runs.
func (s *Simulation) CheckSave(old *io.SectionReader, o SaveOptions) error {
	_, _, err := s.resume(old, o)
	return err
}

func (s *Simulation) resume(old *io.SectionReader, o SaveOptions) (p *profile.Profile, target ship.Target, err error) {
	if s.code == nil {
		return nil, target, ErrNeedsApp
	}
	p, target = new(profile.Profile), ship.Target{Format: o.Format, DM: ship.IsDM(o.Name), InstalledAs: o.InstalledAs, App: s.code.App, AsRecorded: true}
	if old != nil {
		if p, err = target.Resume(o.Name, old); err != nil {
			return nil, target, &MergeError{err}
		}
	}
	if target.Format == codec.V010 || target.Format == codec.NoVersion && s.config.Version == jit.ART11 {
		_, last := android.APIs(codec.V010)
		target.Format, target.API = codec.V010, last
	} else {
		target.Format = codec.V015
	}
	return p, target, nil
}

// Save adds what ART's saver would record from the launches to the profile in old,
// which may be nil or empty. It also fails as [recording.Run.Reliable] does, and
// with [recording.ErrNothingRan] if the profile would be empty.
func (s *Simulation) Save(old *io.SectionReader, o SaveOptions) (*Saved, error) {
	p, target, err := s.resume(old, o)
	if err != nil {
		return nil, err
	}
	if err := s.run.Reliable(); err != nil {
		return nil, err
	}
	saved := &Saved{Before: p.Counts()}
	for _, rt := range s.saved {
		if err := s.code.Save(rt, p, target.Format); err != nil {
			return nil, err
		}
	}
	// A trace does not show the classes that start-up code only names. An execution does.
	if slices.ContainsFunc(s.launches, func(l Launch) bool { return l.Kind != Executed }) {
		var classes []string
		for _, c := range s.run.Classes() {
			if c.Startup {
				classes = append(classes, c.Residual)
			}
		}
		if err := s.code.SaveClasses(classes, p); err != nil {
			return nil, err
		}
	}
	if !p.HasData() {
		return nil, recording.ErrNothingRan
	}
	if saved.File, err = ship.Encode(p, target); err != nil {
		return nil, err
	}
	return saved, nil
}

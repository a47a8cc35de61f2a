package aggregate

import (
	"errors"
	"fmt"
	"os"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/ship"
)

// RuleText stands for rule files among the formats of a [Result].
const RuleText codec.Version = "rules"

// Options are those of [MergeFiles].
type Options struct {
	// Target is what profiles are merged into. Its App, if it has one, is what every
	// input must be for. Its Format and Extras come from the inputs.
	Target   ship.Target
	MinShare Share
	// SkipBad leaves out and counts the inputs that would give an [*InputError].
	SkipBad bool
	// Output is the path that the result is meant for, if any. That file is never
	// taken as an input.
	Output string
	// Progress, if it is not nil, is told how many inputs have been read.
	Progress func(read int)
}

// Result is a merge of files.
type Result struct {
	Data   []byte
	Format codec.Version // may be [RuleText]
	Counts profile.Counts
	File   *ship.File // nil for rule text

	Inputs  map[codec.Version]int // by format
	Empty   int                   // further inputs, which held nothing
	Skipped Sample                // bad inputs, each with its fault
	Ignored Sample                // other files in the folders
	Rare    Rare
	Losses  []convert.Loss
	Lists   []string // the @lists that were read
}

// NothingLeft reports whether the minimum share dropped all that the inputs held.
func (r *Result) NothingLeft() bool { return r.Counts == profile.Counts{} && r.Rare != Rare{} }

// InputError is an input that cannot be read, or is not for the app.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }

func (e *InputError) Unwrap() error { return e.Err }

// MixedError is rule text among binary profiles.
type MixedError struct{ Text string }

func (e *MixedError) Error() string {
	return e.Text + " is rule text, and other inputs are binary profiles"
}

// ErrRulesHaveNoTarget is a merge of rule files with a [ship.Target] that is not zero.
var ErrRulesHaveNoTarget = errors.New("the inputs are rules, which merge into text")

// MergeFiles merges profiles of any formats, or rule files. A name is that of a
// file, of a folder of either kind, or "@" and that of a text file with one path
// on each line. The order of the inputs never changes the result, and memory does
// not grow with their number.
func MergeFiles(names []string, o Options) (*Result, error) {
	m := &loader{Options: o, mix: NewMix(o.Target.App, o.MinShare), skipped: newSample()}
	found := sources{take: m.take, ignored: newSample()}
	found.output, _ = os.Stat(o.Output) // nil if it is new
	for _, name := range names {
		if err := found.addArgument(name); err != nil {
			return nil, err
		}
	}
	err := m.flush()
	if err != nil {
		return nil, err
	}

	r := &Result{Inputs: m.mix.Formats(), Empty: m.empty, Skipped: m.skipped, Ignored: found.ignored, Losses: []convert.Loss{}, Lists: found.lists}
	switch profiles, texts := len(r.Inputs) > 0, m.text.Count > 0; {
	case m.read == 0:
		return nil, errors.New("the lists name no input")
	case !profiles && !texts && m.skipped.Count > 0:
		return nil, fmt.Errorf("no input is usable; the first: %s", m.skipped.First[0])
	case profiles && texts && !o.SkipBad:
		return nil, &MixedError{m.text.First[0]}
	case profiles:
		r.Skipped.join(m.text, ": text, among binary profiles")
		err = m.encodeProfile(r)
	default:
		err = m.encodeRules(r)
	}
	if err != nil {
		return nil, err
	}
	return r, found.checkReplace(o.Output, r.Data)
}

func (m *loader) encodeProfile(r *Result) error {
	target := m.Target
	target.Format, target.Extras = m.mix.Format(), m.extras
	if err := target.Check(); err != nil {
		return err
	}
	mixed, err := m.mix.Result(target.Version())
	if err != nil {
		return err
	}
	if r.File, err = ship.Encode(mixed.Profile, target); err != nil {
		return err
	}
	r.Data, r.Format, r.Counts = r.File.Data, r.File.Format, r.File.Profile.Counts()
	r.Rare, r.Losses = mixed.Rare, append(mixed.Losses, r.File.Losses...)
	return nil
}

// encodeRules also serves if every input is empty, as no bytes are valid both
// as rules and as a profile.
func (m *loader) encodeRules(r *Result) error {
	switch set := &m.rules; {
	case set.Files() == 0 && m.Target.DM:
		return errors.New("every input is empty, and a .dm cannot be")
	case set.Files() > 0 && m.Target != ship.Target{}:
		return ErrRulesHaveNoTarget
	default:
		r.Rare, r.Inputs = set.DropRare(m.MinShare), map[codec.Version]int{RuleText: set.Files()}
		r.Data, r.Format, r.Counts = set.Text(), RuleText, set.Counts()
		return nil
	}
}

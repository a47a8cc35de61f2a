package recording

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/inline"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Options say how to take recordings.
type Options struct {
	// Package picks the app's processes. By default it is the one in the build's
	// manifest, or else the only app of the first recording that names one.
	Package string
	// Partial lets a recording that is cut short give rules and verdicts.
	Partial bool
}

// Run is what one build ran, over any number of recordings. It is not safe for
// concurrent use.
type Run struct {
	// Recordings are those that were added, in order.
	Recordings []*Recording

	build   *build.Build
	code    code
	program *inline.Program
	options Options

	methods map[r8map.Method]*RanMethod
	loaded  map[string]bool // the classes that a recording names
	unnamed Work            // in the app's code, but in no method that is known
	sorted  []*RanMethod    // nil until needed, as is classes
	classes []*RanClass
}

// RanMethod is what one method did in all the recordings.
type RanMethod struct {
	// Residual is the name in the DEX files and Original that in the source. Without
	// the app, both lack a Proto if the recording did.
	Residual, Original r8map.Method
	Shown              string // Original as rules spell it, in UTF-8
	// Platform says that the method is not the app's bytecode: it is Android's,
	// native, or from code that the build lacks.
	Platform       bool
	Total, Startup Work
	// Flags are those of a rule for the method.
	Flags profile.Flags

	def   definedMethod // its class is nil if the app does not define it
	shape android.Method
	// watched says that a source other than a dump saw it. A dump lists its own classes.
	watched bool
}

// Position returns where the build defines the method: the position of its DEX
// file in the app, and its id.
func (m *RanMethod) Position() (d int, index dex.MethodIndex, defined bool) {
	if m.def.class == nil {
		return 0, 0, false
	}
	return m.def.class.dex, m.def.Index, true
}

// NewRun returns an empty run of a build, which may be nil, or a mapping alone.
// Without DEX files, the app's code is told from Android's by its name.
func NewRun(b *build.Build, options Options) (*Run, error) {
	if b == nil {
		b = build.New(nil)
	}
	names, err := b.Names()
	if err != nil {
		return nil, err
	}
	if b.App != nil && options.Package == "" {
		// A bare DEX file has no manifest, and then the recording has to tell.
		manifest, _ := b.App.Manifest()
		options.Package = manifest.Package
	}
	return &Run{
		build: b, code: code{names, map[string]*definedClass{}}, program: inline.NewProgram(names.Files, nil), options: options,
		methods: map[r8map.Method]*RanMethod{}, loaded: map[string]bool{},
	}, nil
}

// Match is [NewRun] and [Run.Add] for each recording. It returns the warnings,
// each after its recording's name.
func Match(b *build.Build, options Options, recordings ...*Recording) (run *Run, warnings []string, err error) {
	if run, err = NewRun(b, options); err != nil {
		return nil, nil, err
	}
	for _, r := range recordings {
		found, err := run.Add(r)
		if err != nil {
			return nil, nil, err
		}
		for _, warning := range found {
			warnings = append(warnings, r.Name+": "+warning)
		}
	}
	return run, warnings, nil
}

// Methods returns every method that ran, sorted by the names shown.
func (r *Run) Methods() []*RanMethod {
	if r.sorted == nil {
		r.sorted = slices.SortedFunc(maps.Values(r.methods), func(a, b *RanMethod) int {
			if a.Shown != b.Shown {
				return cmp.Compare(a.Shown, b.Shown)
			}
			return cmp.Compare(a.Residual.String(), b.Residual.String())
		})
	}
	return r.sorted
}

// CountsCalls reports whether every recording has every call.
func (r *Run) CountsCalls() bool {
	return !slices.ContainsFunc(r.Recordings, func(rec *Recording) bool { return !rec.CountsCalls() })
}

// Ranking returns the measure that ranks methods. Recordings that measure
// different things have only [Methods] in common.
func (r *Run) Ranking() Measure {
	if len(r.Recordings) == 0 || slices.ContainsFunc(r.Recordings, func(rec *Recording) bool { return rec.Measure != r.Recordings[0].Measure }) {
		return Methods
	}
	return cmp.Or(r.Recordings[0].Measure, Methods)
}

// Measure returns the measure of coverage. It prefers calls to time, since they
// are the same in every run, and tracing distorts times.
func (r *Run) Measure() Measure {
	if r.Ranking() == Time && r.CountsCalls() {
		return Calls
	}
	return r.Ranking()
}

// Package returns the app whose processes the run takes, or "" if nothing has
// named it so far.
func (r *Run) Package() string { return r.options.Package }

// Files returns what each of the run's recordings is.
func (r *Run) Files() []File {
	files := make([]File, len(r.Recordings))
	for i, rec := range r.Recordings {
		files[i] = rec.File()
	}
	return files
}

// Gaps returns a warning for each recording that is cut short.
func (r *Run) Gaps() []string {
	warnings := []string{}
	for _, rec := range r.Recordings {
		if rec.CutShort != "" {
			warnings = append(warnings, (&CutShortError{rec.Name, rec.CutShort}).Error())
		}
	}
	return warnings
}

// Blind returns what the recordings cannot show, without repeats.
func (r *Run) Blind() (sentences []string) {
	for _, rec := range r.Recordings {
		for _, s := range rec.Blind {
			if !slices.Contains(sentences, s) {
				sentences = append(sentences, s)
			}
		}
	}
	return sentences
}

// Reliable returns an error if a gate must not pass on this run, nor rules be made
// from it. That is a [*CutShortError] unless [Options.Partial] is set, or an
// [*ObfuscatedError] for a mapping that comes without its app and lacks names.
func (r *Run) Reliable() error {
	for _, rec := range r.Recordings {
		if rec.CutShort != "" && !r.options.Partial {
			return &CutShortError{rec.Name, rec.CutShort}
		}
	}
	if r.build.App != nil || !r.code.Mapped() {
		return nil
	}
	mapping, err := r.build.Mapping()
	if err != nil {
		return err
	}
	for _, m := range r.Methods() {
		if !m.Platform && unexplained(m.Residual, mapping) {
			return &ObfuscatedError{dex.ToUTF8(m.Residual.String()), true}
		}
	}
	return nil
}

// unexplained reports whether a method has a made-up name that the mapping lacks.
func unexplained(m r8map.Method, mapping *r8map.Mapping) bool {
	class := mapping.Class(m.Class)
	if class == nil {
		// The desugared library is shrunk apart from the app, and is in no mapping.
		return r8map.IsObfuscatedClass(m.Class) && !strings.HasPrefix(m.Class, "Lj$/")
	}
	return len(m.Name) == 1 && m.Proto != "" && class.Member(m.Name, m.Proto) == nil
}

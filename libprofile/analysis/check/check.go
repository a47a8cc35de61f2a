// Package check says, without a device, whether an app's profile will take
// effect, on which Android versions, and whether its rules are out of date.
package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/rules"
)

// Options are what to check beside the app, and how strictly.
type Options struct {
	DM *input.File // a .dm to be installed with the app, or nil
	// Beside is the profile that lies beside a JAR in a system image, or nil.
	Beside *input.File
	API    int      // the one API level to judge for; 0 for all that the app runs on
	Own    []string // the packages of the app's own code; without any they are inferred

	Rules   []*rules.File // without any, those of AARs are checked
	Startup []*rules.File // the startup profile, to judge the dex layout by
	Old     *build.Build  // an earlier build to compare with, or nil

	Recordings []*recording.Recording // of this build, to hold against its profile
	Take       recording.Options      // how to take them

	MinMatch float64 // the least percentage of the rules that must match; see [RuleResult.Gated]
	MinOwn   float64 // the least percentage of the own code that [Result.Coverage] must have compiled
	// TotalsOnly saves time by leaving the packages out of [Result.Coverage].
	TotalsOnly bool
	FailOn     []Code // notes that count as findings
}

// Result is what a check found.
type Result struct {
	App    string     `json:"app"`
	Kind   input.Kind `json:"kind"`
	AppID  string     `json:"app_id"` // "" without a readable manifest
	MinAPI int        `json:"min_api"`
	OK     bool       `json:"ok"` // there are no findings
	// Devices is empty for libraries and bare DEX files.
	Devices []Devices `json:"devices"`
	// OwnKnown is false if the own code could not be told from the libraries', so
	// that only the totals in Devices mean anything.
	OwnKnown  bool        `json:"own_known"`
	Profiles  []Profile   `json:"profiles"`
	Findings  []Finding   `json:"findings"`
	Notes     []Finding   `json:"notes"`
	Rules     *RuleResult `json:"rules"`     // nil if no rules were checked
	Startup   *Layout     `json:"startup"`   // nil without a startup profile
	R8        *R8Record   `json:"r8"`        // nil unless a bundle has one
	Since     *Changes    `json:"since"`     // nil without an earlier build
	Recording *Recorded   `json:"recording"` // nil without a recording

	// Coverage is what gets compiled on the latest release that is judged,
	// with a .dm that takes effect or else in the best way, and API is that release. It is nil for libraries.
	Coverage *coverage.Coverage `json:"-"`
	API      int                `json:"-"`
	// Measured is the profile that Coverage comes from, or nil if none takes effect.
	Measured *Profile `json:"-"`
	// Entries has, for each of the app's DEX files, the entry that Coverage comes from, or nil.
	Entries []*profile.Entry `json:"-"`
	// Mapped is whether names went through a mapping.
	Mapped bool `json:"-"`
	// Inputs has the files that messages may name, as the caller spelled them.
	Inputs []string `json:"-"`
}

// Profile is one profile that was checked.
type Profile struct {
	Name     string        `json:"name"`
	Format   codec.Version `json:"format"`
	Size     int64         `json:"size"` // uncompressed
	DexFiles int           `json:"dex_files"`
	Methods  int           `json:"methods"`
	Classes  int           `json:"classes"`
}

type checker struct {
	*Result
	o     Options
	build *build.Build
	file  *input.File

	manifest    manifest.Manifest
	hasManifest bool
	system      bool // the file is part of a system image, and no app
	owners      *build.Owners
	code        *coverage.Code
	releases    []android.Release                // those to judge for, oldest first
	barred      *refusal                         // why no release compiles the app, whatever its profile
	fates       *stale.Judgement                 // of o.Rules, once they are judged
	judging     func() (*stale.Judgement, error) // waits for those
	sources
}

// Run is [RunBuild] for one file, with an app bundle's own mapping or none.
func Run(file *input.File, o Options) (*Result, error) { return RunBuild(build.New(nil, file), o) }

// RunBuild checks an app (an APK, an AAB or split APKs), a system JAR, or the
// rules of libraries (AARs and JARs). A damaged profile is a finding. An error
// means that the check could not be made.
func RunBuild(b *build.Build, o Options) (*Result, error) {
	if b.File == nil {
		return nil, fmt.Errorf("a check %w, or libraries", build.ErrNoApp)
	}
	c := newChecker(b, o)
	var err error
	switch kind := c.file.Kind; {
	case b.App != nil:
		err = c.app()
	case kind == input.AAR || kind == input.JAR:
		err = c.libraries()
	case kind == input.APK || kind == input.AAB || kind == input.Splits:
		err = fmt.Errorf("%s holds no classes.dex; of split APKs, name the base or the folder with all of them", b.Name)
	default:
		err = isNot(c.file, WantCode)
	}
	if err != nil {
		return nil, err
	}
	return c.conclude(o.FailOn), nil
}

func newResult(name string, kind input.Kind) *Result {
	return &Result{App: name, Kind: kind, Devices: []Devices{}, Profiles: []Profile{}, Findings: []Finding{}, Notes: []Finding{}, Inputs: []string{name}}
}

func newChecker(b *build.Build, o Options) *checker {
	c := &checker{Result: newResult(b.Name, b.File.Kind), o: o, build: b, file: b.File}
	files := slices.Concat(b.Libraries, []*input.File{b.File, o.DM, o.Beside})
	if o.Old != nil {
		files = append(files, o.Old.File)
	}
	for _, f := range files {
		if f != nil {
			c.Inputs = append(append(c.Inputs, f.Name), f.Paths...)
		}
	}
	for _, f := range slices.Concat(o.Rules, o.Startup) {
		c.Inputs = append(c.Inputs, f.Name)
	}
	for _, r := range o.Recordings {
		c.Inputs = append(c.Inputs, r.Name)
	}
	return c
}

// load reads the DEX files, so that a damaged one cannot pass by its header,
// and the manifest. What is wrong with a manifest is for other tools to say.
func (c *checker) load() (err error) {
	c.manifest, err = c.file.App.Manifest()
	c.AppID, c.MinAPI, c.hasManifest = c.manifest.Package, c.manifest.MinAPI, err == nil
	c.releases = android.Since(c.MinAPI)
	if c.o.API != 0 {
		release, err := android.ForAPI(c.o.API)
		if err != nil {
			return err
		}
		if release.API < c.MinAPI {
			return fmt.Errorf("%s cannot be installed on %s: its minSdkVersion is %d", c.App, release, c.MinAPI)
		}
		c.releases = []android.Release{release}
	}
	_, err = c.build.Dex()
	return err
}

func (c *checker) app() error {
	c.system = c.o.Beside != nil || IsSystemJAR(c.file)
	if err := c.load(); err != nil {
		return err
	}
	c.startJudging()
	if err := c.list(); err != nil {
		return err
	}
	for _, name := range c.file.App.Unreachable {
		c.note(UnreachableDex, byHand("Number the dex files without gaps."), "Android never loads %s, because a dex file before it is missing.", name)
	}
	for _, step := range []func() error{c.findProfiles, c.devices, c.minOwn, c.rules, c.r8Record, c.layout, c.since, c.recorded} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// list reads the app's code under its source names.
func (c *checker) list() (err error) {
	_, err = c.build.Mapping()
	needsNames := c.build.MappingGiven() || len(c.o.Rules) > 0 || len(c.o.Startup) > 0 || c.o.Old != nil
	if errors.Is(err, baseline.ErrWrongMapping) && !needsNames {
		// The profile can still be judged, and is likely to be stale for the same reason.
		c.note(WrongMapping, fix{"Use the mapping of the tool that wrote the dex files last.", GiveMapping}, "The bundle's own mapping is not used: %v.", err)
		c.build, err = c.build.Unmapped(), nil
	}
	if err != nil {
		return err
	}
	c.Mapped = c.build.HasMapping()
	if c.owners, err = c.build.Owners(c.o.Own...); err != nil {
		return err
	}
	if c.code, err = coverage.List(c.build, c.owners, IsSystemJAR(c.file)); err != nil {
		return err
	}
	if len(c.o.Own) > 0 && c.code.Totals(nil, android.Compiler{}).Own.Methods == 0 {
		return fmt.Errorf("%s has no code in %s", c.App, strings.Join(c.owners.Packages, " or "))
	}
	return nil
}

// needOwnCode returns an error unless the own code is known.
func (c *checker) needOwnCode() error {
	switch {
	case c.Coverage.NeedsMapping():
		return fmt.Errorf("%s %w, so its own code is unknown", c.App, ErrNeedsMapping)
	case !c.Coverage.OwnKnown():
		return fmt.Errorf("%s: %w", c.App, ErrNoOwnCode)
	}
	return nil
}

func (c *checker) minOwn() error {
	if c.o.MinOwn == 0 {
		return nil
	}
	if err := c.needOwnCode(); err != nil {
		return err
	}
	if own := c.Coverage.Own; below(own.CompiledBytes, own.Bytes, c.o.MinOwn) {
		c.fail(LittleOwnCode, fixOwnCode,
			"Only %g%% of the app's own code is compiled on %s, less than %g%%.", percent(own.CompiledBytes, own.Bytes), android.Release{API: c.API}, c.o.MinOwn)
	}
	return nil
}

// percent rounds down to a tenth, so that a figure never reaches a goal that was missed.
func percent(part, whole int) float64 { return float64(1000*int64(part)/int64(max(whole, 1))) / 10 }

func below(part, whole int, goal float64) bool {
	return 100*float64(part)/float64(max(whole, 1)) < goal
}

// reading returns the releases to judge for that read any of the formats.
func (c *checker) reading(formats ...codec.Version) []android.Release {
	return c.releasesWhere(func(r android.Release) bool { return slices.Contains(formats, r.Version) })
}

func (c *checker) releasesWhere(keep func(android.Release) bool) []android.Release {
	return slices.DeleteFunc(slices.Clone(c.releases), func(r android.Release) bool { return !keep(r) })
}

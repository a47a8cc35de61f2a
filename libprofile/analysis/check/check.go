// Package check says, without a device, whether an app's profile will take
// effect, and what to do if it will not.
package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Options are what to check beside the app.
type Options struct {
	DM  *input.File // a .dm to be installed with the app, or nil
	API int         // the one API level to judge for; 0 for all that the app runs on

	Rules    []*rules.File
	MinMatch float64 // the least percentage of the rules that must match
	// Mapping returns the app's R8 mapping, or nil. It is called only if the
	// rules need it, and may itself be nil.
	Mapping func() (*r8map.Mapping, error)
}

// Result is what a check found.
type Result struct {
	App      string      `json:"app"`
	Kind     input.Kind  `json:"kind"`
	AppID    string      `json:"app_id"` // "" without a readable manifest
	MinAPI   int         `json:"min_api"`
	OK       bool        `json:"ok"` // there are no findings
	Profiles []Profile   `json:"profiles"`
	Findings []Finding   `json:"findings"`
	Notes    []Finding   `json:"notes"`
	Rules    *RuleResult `json:"rules"` // nil if no rules were checked

	// Entries has, for each of the app's DEX files, the entry that fits it in
	// the profile that a device would use, or nil. A .dm outranks the app's own.
	Entries []*profile.Entry `json:"-"`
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
	Options
	*Result
	file *input.File
}

// Run checks an app (an APK, an AAB or split APKs), or the rules of a library
// (an AAR or a JAR). A damaged profile is a finding. An error means that the
// check could not be made.
func Run(file *input.File, o Options) (*Result, error) {
	c := newChecker(file, o)
	if o.API != 0 {
		if _, err := android.ForAPI(o.API); err != nil {
			return nil, err
		}
	}
	var err error
	switch {
	case file.Kind == input.AAR || file.Kind == input.JAR:
		err = c.library()
	case file.HasDex():
		err = c.app()
	case file.Kind == input.DM:
		err = fmt.Errorf("%s is a .dm archive; name the APK, and give this as --dm", file.Name)
	case file.Kind == input.APK || file.Kind == input.AAB || file.Kind == input.Splits:
		err = fmt.Errorf("%s holds no classes.dex; of split APKs, name the base or the folder with all of them", file.Name)
	default:
		err = fmt.Errorf("%s is %s; name an APK, an AAB, or a library's AAR or JAR", file.Name, file.Kind.Noun())
	}
	if err != nil {
		return nil, err
	}
	c.OK = len(c.Findings) == 0
	return c.Result, nil
}

// Candidate judges a profile that is to be put into an app. The findings are the
// ways in which it does not fit the DEX files, whatever its format and keys. The
// notes are what would then still keep it from taking effect.
func Candidate(file *input.File, s *input.Stored) (findings, notes []Finding, err error) {
	c := newChecker(file, Options{})
	if err := c.load(); err != nil {
		return nil, nil, err
	}
	if !c.empty(s) {
		c.fit(s, slices.DeleteFunc(file.App.Pair(s.Profile), func(pair app.Pair) bool { return !pair.Entry.HasData() }), ignoresEntry)
	}
	if len(c.Findings) > 0 {
		return c.Findings, c.Notes, nil
	}
	shipped := &input.Stored{Blob: s.Blob, Profile: s.Profile.Clone()}
	if _, err := convert.ToShipped(shipped.Profile, file.App); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	if c.empty(shipped) {
		return c.Findings, c.Notes, nil
	}
	shipped.Info = codec.Info{Version: codec.V010, Size: c.convertedSize(shipped, codec.V010)}
	c.size(shipped, c.releases())
	if file.Kind != input.AAB {
		c.installer()
	}
	return []Finding{}, append(c.Findings, c.Notes...), nil
}

func newChecker(file *input.File, o Options) *checker {
	return &checker{Options: o, file: file, Result: &Result{
		App: file.Name, Kind: file.Kind, Profiles: []Profile{}, Findings: []Finding{}, Notes: []Finding{},
	}}
}

// load reads the DEX files, so that a damaged one cannot pass by its header,
// and the manifest.
func (c *checker) load() error {
	m := readManifest(c.file)
	c.AppID, c.MinAPI = m.Package, m.MinAPI
	_, err := app.LoadAll(c.file.App.Dex)
	return err
}

func (c *checker) app() error {
	if err := c.load(); err != nil {
		return err
	}
	for _, name := range c.file.App.Unreachable {
		c.note(UnreachableDex, "Number the dex files without gaps.", "Android never loads %s, because a dex file before it is missing.", name)
	}

	found, err := c.shipped()
	if err == nil && c.DM != nil {
		found, err = true, c.dm()
	}
	if err != nil {
		return err
	}
	switch places := c.file.Kind.ProfileEntries(); {
	case found:
	case places != nil:
		c.noProfile(places[0])
	case len(c.Options.Rules) == 0:
		return fmt.Errorf("%s is %s, which cannot hold a profile; name the APK, or give --rules", c.file.Name, c.file.Kind.Noun())
	}
	if c.Entries == nil {
		c.Entries = make([]*profile.Entry, len(c.file.App.Dex))
	}
	return c.appRules()
}

// readManifest returns what it can. A manifest only narrows the check, and what
// is wrong with one is for other tools to say.
func readManifest(file *input.File) (m manifest.Manifest) {
	name := "AndroidManifest.xml"
	if file.Kind == input.AAB {
		name = "base/manifest/" + name
	}
	if archive := file.App.Archive; archive != nil {
		if entry, _ := archive.Find(name); entry != nil {
			data, _ := archive.Read(entry, manifest.MaxSize)
			m, _ = manifest.Parse(data)
		}
	}
	return m
}

// releases returns the Android versions to judge for, oldest first.
func (c *checker) releases() []android.Release {
	first := cmp.Or(c.API, max(c.MinAPI, android.MinAPI))
	var all []android.Release
	for api := first; api <= cmp.Or(c.API, max(first, android.LatestAPI)); api++ {
		release, _ := android.ForAPI(api) // none is below the minimum
		all = append(all, release)
	}
	return all
}

// reading returns those of [checker.releases] that read any of the formats.
func (c *checker) reading(formats ...codec.Version) []android.Release {
	return slices.DeleteFunc(c.releases(), func(r android.Release) bool { return !slices.Contains(formats, r.Version) })
}

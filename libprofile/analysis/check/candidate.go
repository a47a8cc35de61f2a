package check

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
)

// Candidate judges a profile that is to be put into an app. The findings are the
// ways in which it does not fit the DEX files, whatever its format and keys. The
// notes are what would then still keep it from taking effect. withARTProfile
// says whether the app will also hold it at [input.ARTProfileEntry].
func Candidate(file *input.File, s *input.Stored, withARTProfile bool) (findings, notes []Finding, err error) {
	c := newChecker(build.New(nil, file), Options{})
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
	c.size(new(source), shipped, c.releases)
	c.banned()
	if !hasFlags(shipped.Profile.Entries(), android.Compiler{}) {
		c.note(NothingCompiled, fixMethods, "%s has no method with a flag that current Android compiles.", s.Name)
	}
	if old, _ := file.Blob(input.ARTProfileEntry); withARTProfile || old != nil { // one that it has is replaced
		c.artProfile = new(source)
	}
	if fault := c.installerFault(); fault != nil && !fault.harmless && file.Kind != input.AAB {
		c.Notes = append(c.Notes, fault.note)
	}
	return []Finding{}, append(c.Findings, c.Notes...), nil
}

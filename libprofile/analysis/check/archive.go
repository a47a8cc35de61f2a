package check

import (
	"errors"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/input"
)

// Unopened returns the result for an app that could not be opened because it
// holds a DEX file twice, which is a finding. For any other error it returns nil.
func Unopened(name string, err error) *Result {
	twice, ok := errors.AsType[*app.DuplicateError](err)
	if !ok {
		return nil
	}
	r := newResult(name, input.APK)
	if strings.Contains(twice.Entry, "/dex/") { // in a module
		r = newResult(name, input.AAB)
	}
	r.duplicate(name, twice.Entry)
	return r
}

func (r *Result) duplicate(name, entry string) {
	r.fail(DuplicateEntry, byHand("Whatever added the second entry must replace the first."),
		"%s holds %s twice, so Android refuses to install it.", name, entry)
}

// duplicates reports the names that two zip entries share, and whether there are any.
func (c *checker) duplicates() (found bool) {
	apks := c.file.App.Parts
	if apks == nil && c.file.App.Archive != nil {
		apks = []*app.App{c.file.App}
	}
	for _, apk := range apks {
		archive := apk.Archive
		seen := make(map[string]int, len(archive.File))
		for _, f := range archive.File {
			if seen[f.Name]++; seen[f.Name] == 2 {
				c.duplicate(apk.Name, f.Name)
				found, c.barred = true, &refusal{code: DuplicateEntry, reason: "Android refuses the APK"}
			}
		}
	}
	return found
}

// banned reports a manifest that keeps ART from compiling the app.
func (c *checker) banned() {
	if bans := strings.Join(c.manifest.CompilationBans(), " and "); bans != "" {
		c.fail(NeverCompiled, byHand("Use a release build without that attribute."), "The manifest sets %s, so ART compiles nothing, whatever the profile says.", bans)
		c.barred = &refusal{code: NeverCompiled, reason: "the manifest sets " + bans}
	}
}

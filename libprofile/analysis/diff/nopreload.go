package diff

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// compareNoPreload compares Android 17's lists of classes that must not be
// preloaded. They change what a device does, so they are content.
func (c *comparison) compareNoPreload(namers [2][]namer) {
	var classes [2]map[string]bool
	var listed [2]bool
	for i, s := range c.sides() {
		classes[i] = map[string]bool{}
		listed[i] = slices.ContainsFunc(s.profile.Entries(), (*profile.Entry).ListsNoPreload)
		for k, e := range s.profile.Entries() {
			for t := range e.NoPreload.All() {
				classes[i][dex.ToUTF8(namers[i][k].class(t).text)] = true
			}
		}
	}
	before := len(c.Differences)
	for i, s := range c.sides() {
		var only []string
		for class := range classes[i] {
			if !classes[1-i][class] {
				only = append(only, class)
			}
		}
		slices.Sort(only)
		c.list(NoPreload, "classes not to preload, only in "+s.label, only)
	}
	if len(c.Differences) == before {
		c.contrast(NoPreload, "an empty list of classes not to preload", yesOrNo(listed[0]), yesOrNo(listed[1]))
	}
	if len(c.Differences) > before {
		c.Verdict = Different
	}
}

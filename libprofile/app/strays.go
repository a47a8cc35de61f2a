package app

import (
	"fmt"
	"path"

	"github.com/artprof/artprof/libprofile/dex"
)

// AddStrays adds DEX files that ART would not load, each under its own file
// name, for a zip that a build has yet to make into an APK. Those are the files
// in [App.Unreachable] or, if the root holds no DEX file, those in any folder.
func (a *App) AddStrays() error {
	if a.Layout != Plain {
		return nil
	}
	anywhere := len(a.Dex) == 0 && len(a.Unreachable) == 0
	taken := map[string]string{}
	for _, d := range a.Dex {
		taken[d.Name] = d.Name
	}
	for _, f := range a.Archive.File {
		name := path.Base(f.Name)
		if !dex.IsEntryName(name) || !anywhere && (name != f.Name || taken[name] != "") {
			continue
		}
		if other := taken[name]; other != "" {
			return fmt.Errorf("%s: a profile cannot tell %s from %s; give them different names", a.Name, f.Name, other)
		}
		first := len(a.Dex)
		if err := a.addEntry(f); err != nil {
			return fmt.Errorf("%s: %w", a.Name, err)
		}
		a.Dex[first].Name, taken[name] = name, f.Name
	}
	a.Unreachable = nil
	return nil
}

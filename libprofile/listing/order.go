package listing

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// A Step is one method of a bprof.
type Step struct {
	Location dex.Location    `json:"location"`
	Index    dex.MethodIndex `json:"index"`
	// Name is in UTF-8, and "" if the method's DEX file is not at hand.
	Name string `json:"name,omitempty"`
}

// Order names the methods of a bprof, as far as b has their DEX files. A bprof
// holds no checksums, so those are found by the names of their archives.
func Order(methods []codec.OrderedMethod, b *build.Build) ([]Step, error) {
	names, err := b.Names()
	if err != nil {
		return nil, err
	}
	steps := make([]Step, len(methods))
	for i, m := range methods {
		steps[i] = Step{Location: m.Location, Index: m.Index}
	}
	if b.App == nil {
		return steps, nil
	}
	numbers := dexNumbers(methods, b.App)
	for i, m := range methods {
		d := numbers[m.Location]
		if d < 0 {
			continue
		}
		if int(m.Index) >= names.Files[d].NumMethods() {
			return nil, fmt.Errorf("it is for another build: it names method %d of %s, and the app's %s has only %d",
				m.Index, m.Location, b.App.Dex[d].Name, names.Files[d].NumMethods())
		}
		steps[i].Name = dex.ToUTF8(names.Method(d, m.Index).String())
	}
	return steps, nil
}

// dexNumbers gives each location's position in a.Dex, or -1. If all are in one
// archive, that is taken for the app whatever its name.
func dexNumbers(methods []codec.OrderedMethod, a *app.App) map[dex.Location]int {
	numbers, archives := map[dex.Location]int{}, map[string]bool{}
	for _, m := range methods {
		archive, _, _ := profile.KeyOf(m.Location).Parts()
		numbers[m.Location], archives[archive] = -1, true
	}
	for location := range numbers {
		key := profile.KeyOf(location)
		_, name, _ := key.Parts()
		numbers[location] = slices.IndexFunc(a.Dex, func(d *app.Dex) bool { return d.Key == key || len(archives) == 1 && d.Name == name })
	}
	return numbers
}

package diff

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/profile"
)

// A namedBuild is a build whose names have been loaded.
type namedBuild struct {
	*build.Build
	names *build.Names
}

// loadBuilds returns each side's build, or nil if there is no app. A side
// without one borrows the other's, and the same DEX files are loaded once.
func (c *comparison) loadBuilds() (map[*side]*namedBuild, error) {
	appA, appB := cmp.Or(c.a.App, c.b.App), cmp.Or(c.b.App, c.a.App)
	if appA == nil {
		return nil, nil
	}
	list := []*namedBuild{{Build: build.New(c.a.Mapping, appA)}, {Build: build.New(c.b.Mapping, appB)}}
	if slices.EqualFunc(appA.App.Dex, appB.App.Dex, func(x, y *app.Dex) bool { return x.SameDex(y.DexID) }) {
		if !list[0].MappingGiven() && list[1].HasMapping() {
			list[0] = list[1]
		} else if c.b.Mapping != c.a.Mapping {
			// B's goes unused, but a wrong one must not pass for a right one.
			if err := list[1].Check(); err != nil {
				return nil, err
			}
		}
		list = list[:1]
	}
	// A bundle's original names on one side alone would make every name differ.
	if slices.ContainsFunc(list, func(b *namedBuild) bool { return !b.HasMapping() }) {
		for _, b := range list {
			if !b.MappingGiven() {
				b.Build = b.Unmapped()
			}
		}
	}
	errs := make([]error, len(list))
	parallel.Each(len(list), func(i int) { list[i].names, errs[i] = list[i].Names() })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return map[*side]*namedBuild{c.a: list[0], c.b: list[len(list)-1]}, nil
}

// owners tells own code from libraries', by B's app if there is one.
func (c *comparison) owners() (*build.Owners, error) {
	if c.builds == nil {
		return build.InferOwners(nil, "", false), nil
	}
	return c.builds[c.b].Owners()
}

func (b *namedBuild) lacksMapping() bool {
	lacks, _ := b.LacksMapping() // the DEX files loaded with the names
	return lacks
}

// misfit says why a profile is not for an app, or returns "". Entries for DEX
// files that are absent are allowed, as a base APK lacks its feature modules.
func misfit(p *profile.Profile, a *app.App) string {
	pairs := a.Pair(p)
	fits := slices.ContainsFunc(pairs, func(pair app.Pair) bool { return pair.Fit == app.Exact })
	for _, pair := range pairs {
		if pair.Entry.HasData() && (pair.Fit == app.Stale || !fits) {
			return pair.Misfit()
		}
	}
	return ""
}

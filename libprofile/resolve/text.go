package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/arena"
	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// WithData returns the bindings that match a DEX file and hold a class or a
// method, after loading those files in parallel.
func WithData(bindings []Binding) ([]Binding, error) {
	var kept []Binding
	var dexes []*app.Dex
	for _, b := range bindings {
		if b.NamesData() {
			if kept = append(kept, b); !slices.Contains(dexes, b.Dex) {
				dexes = append(dexes, b.Dex)
			}
		}
	}
	_, err := app.LoadAll(dexes)
	return kept, err
}

// Lines returns the rules that the bindings hold, in modified UTF-8 and without
// annotations, as one set sorted by bytes. Flags of different entries are not
// joined. showCaches says whose inline caches to include.
func Lines(bindings []Binding, showCaches func(Binding) bool) ([]string, error) {
	// Each file is loaded and named as one task, the largest first, so that the
	// small ones are done by the time that it is inflated.
	bindings = slices.DeleteFunc(slices.Clone(bindings), func(b Binding) bool { return !b.NamesData() })
	slices.SortStableFunc(bindings, func(a, b Binding) int { return b.Dex.NumMethods - a.Dex.NumMethods })
	runs, errs := make([][]lineGroups, len(bindings)), make([]error, len(bindings))
	parallel.Each(len(bindings), func(i int) { runs[i], errs[i] = bindings[i].lines(showCaches(bindings[i])) })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	groups, count := slices.Concat(runs...), 0
	for _, b := range bindings {
		count += b.Entry.NumClasses() + b.Entry.Methods(profile.AppFlags).Len()
	}
	// A DEX file's order is nearly that of its names. Lines that are grouped by
	// flags therefore lie in long sorted runs, which a merge sort only has to join.
	const h, s, p = profile.Hot, profile.Startup, profile.PostStartup
	lines := make([]string, 0, count)
	for _, flags := range [...]profile.Flags{h, h | p, h | s, h | s | p, 0, p, s, s | p} {
		for i := range groups {
			lines = append(lines, groups[i][flags]...)
		}
	}
	slices.SortStableFunc(lines, strings.Compare)
	return slices.Compact(lines), nil
}

// lineGroups is lines by their flags; classes have none.
type lineGroups [profile.AppFlags + 1][]string

// lines returns the entry's lines in runs of neighbouring methods, one for each
// core, since most of an app's code can lie in one DEX file.
func (b Binding) lines(withCaches bool) ([]lineGroups, error) {
	f, err := b.Dex.Load()
	var receivers Receivers
	if err == nil && withCaches {
		err = receivers.Add(b)
	}
	if err != nil {
		return nil, err
	}
	methods := slices.Collect(b.Entry.Methods(profile.AppFlags).All())
	runs := parallel.Runs(len(methods), 512, func(start, end int) (groups lineGroups) {
		var text arena.Strings
		for _, m := range methods[start:end] {
			flags := b.Entry.Flags(m) & profile.AppFlags
			line := f.AppendMethod(append(text.Start(), flags.String()...), m)
			groups[flags] = append(groups[flags], text.Keep(rules.AppendCaches(line, receivers.Of(m))))
		}
		return groups
	})
	runs[0][0] = slices.Collect(b.Classes(f))
	return runs, nil
}

// ClassList returns the bindings' classes as a class list spells them, in UTF-8,
// as one set sorted by bytes.
func ClassList(bindings []Binding) ([]string, error) {
	bindings, err := WithData(bindings)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, b := range bindings {
		f, err := b.Dex.Load()
		if err != nil {
			return nil, err
		}
		for descriptor := range b.Classes(f) {
			names = append(names, dex.ToUTF8(dex.DotName(descriptor)))
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

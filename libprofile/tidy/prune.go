package tidy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/rules"
)

// ErrNeedsMapping is wrapped by the error for pruning against an app that R8
// made, without its mapping.
var ErrNeedsMapping = errors.New("only its mapping can tell a dead rule from one for code that R8 renamed or inlined")

// ErrOtherApp is wrapped by the error for pruning against an app that shares only
// libraries with the rules.
var ErrOtherApp = errors.New("the rules seem to be another app's")

// prune returns the rules that are not dead in b, and counts the others in result.
func prune(b *build.Build, file *rules.File, result *Result) (kept []rules.Rule, _ error) {
	if b == nil || b.App == nil && b.Libraries == nil {
		return nil, fmt.Errorf("pruning %w", build.ErrNoApp)
	}
	if shrunk, err := b.Shrunk(); err != nil {
		return nil, err
	} else if shrunk && !b.HasMapping() {
		return nil, fmt.Errorf("%s is shrunk, and %w", b.Name, ErrNeedsMapping)
	}
	fates, err := judge(b, file)
	if err != nil {
		return nil, err
	}
	for i, r := range file.Rules {
		switch fate := fates[i]; fate.Kind {
		case stale.Dead:
			result.Pruned++
			continue
		case stale.Renamed:
			r.Name = fate.Now.Name
			result.Respelled++
		case stale.Inlined, stale.Synthetic:
			result.Spared++
		}
		kept = append(kept, r)
	}
	return kept, nil
}

func judge(b *build.Build, file *rules.File) ([]stale.Fate, error) {
	judged := &rules.File{Name: file.Name, Rules: file.Rules}
	if b.App == nil {
		// A library's share of a profile has only the arrays of its own classes.
		judged.Rules = slices.Clone(file.Rules)
		for i := range judged.Rules {
			judged.Rules[i].Class = dex.ElementType(judged.Rules[i].Class)
		}
	}
	j, err := stale.Judge(b, []*rules.File{judged})
	switch {
	case err != nil:
		return nil, err
	case j.WrongNames != "":
		return nil, fmt.Errorf("%s against %s: %s", file.Name, b.Name, j.WrongNames)
	case !slices.ContainsFunc(j.Fates[0], func(f stale.Fate) bool { return f.Kind == stale.Matched }):
		return nil, fmt.Errorf("%s: no rule matches anything in %s, so %w", file.Name, b.Name, ErrNothingLeft)
	}
	if b.App != nil {
		err = checkSameApp(b, file, j.Fates[0])
	}
	return j.Fates[0], err
}

// checkSameApp refuses rules that are mostly dead, and that name some app's own
// code but none of this one's. Any two apps share enough libraries for some to match.
func checkSameApp(b *build.Build, file *rules.File, fates []stale.Fate) error {
	owners, err := b.Owners()
	if err != nil {
		return err
	}
	anyApp := build.InferOwners(nil, "", true)
	dead, example := 0, ""
	for i, r := range file.Rules {
		class := dex.ElementType(r.Class)
		named := strings.HasPrefix(class, "L") && !android.LooksLikePlatform(class)
		if fates[i].Kind == stale.Dead {
			if dead++; example == "" && named && anyApp.Of(class) == build.Own {
				example = class
			}
		} else if named && fates[i].Kind != stale.Synthetic && owners.Of(class) == build.Own {
			return nil
		}
	}
	if example == "" || 2*dead <= len(file.Rules) {
		return nil
	}
	return fmt.Errorf("%s: %d of %d rules are dead in %s, such as that for %s, and none is for its own code, so %w",
		file.Name, dead, len(file.Rules), b.Name, dex.ToUTF8(dex.DotName(example)), ErrOtherApp)
}

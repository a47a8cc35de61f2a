package tidy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/rules"
)

// A scope is a package or a class, with all below it.
type scope struct {
	name    string // as it was given
	prefix  string // of descriptors: "Lcom/example"
	include bool
	isClass bool
}

func newScope(name string, include bool, list []rules.Rule) (scope, error) {
	path := strings.Trim(name, " ./*")
	isDescriptor := strings.HasSuffix(path, ";")
	if strings.Contains(name, "/") || isDescriptor { // as copied from a rule
		path = strings.TrimSuffix(strings.TrimPrefix(path, "L"), ";")
	}
	path = strings.ReplaceAll(path, ".", "/")
	s := scope{name: name, prefix: "L" + dex.FromUTF8(path), include: include}
	if !dex.ValidDescriptor(s.prefix+";") || strings.ContainsAny(path, "*?, ") {
		return s, fmt.Errorf("%q is not a package or a class, such as com.example", name)
	}
	// A package's name lacks capital letters, but so do those of some classes.
	last := path[strings.LastIndexByte(path, '/')+1:]
	s.isClass = isDescriptor || last != strings.ToLower(last) || slices.ContainsFunc(list, func(r rules.Rule) bool {
		class := dex.ElementType(r.Class)
		return s.holds(class) && class[len(s.prefix)] != '/'
	})
	return s, nil
}

// holds reports whether all descriptors that start so are in the scope.
func (s scope) holds(start string) bool {
	rest, ok := strings.CutPrefix(start, s.prefix)
	return ok && rest != "" && strings.IndexByte("/$;", rest[0]) >= 0
}

// mayCross reports whether a class pattern could match on both sides of the
// scope's border.
func (s scope) mayCross(pattern string) bool {
	at := strings.IndexAny(pattern, "*?")
	if at < 0 {
		return false
	}
	rest, ok := strings.CutPrefix(s.prefix, pattern[:at])
	if tail := pattern[at:]; ok && !strings.Contains(tail, "**") && !strings.Contains(tail, "/") {
		// The pattern stays in one package, so it can only reach a class of that.
		return !strings.Contains(rest, "/") && s.isClass
	}
	return ok
}

// filterPackages returns the rules that stay, and counts the others in result.
func filterPackages(list []rules.Rule, include, exclude []string, result *Result) (kept []rules.Rule, _ error) {
	var scopes []scope
	for i, name := range slices.Concat(exclude, include) {
		s, err := newScope(name, i >= len(exclude), list)
		if err != nil {
			return nil, err
		}
		scopes = append(scopes, s)
		if !slices.ContainsFunc(list, func(r rules.Rule) bool { return s.holds(dex.ElementType(r.Class)) }) {
			result.Unused = append(result.Unused, name)
		}
	}
	slices.SortStableFunc(scopes, func(a, b scope) int { return len(b.prefix) - len(a.prefix) })
	for _, r := range list {
		class, stays := dex.ElementType(r.Class), len(include) == 0
		if at := slices.IndexFunc(scopes, func(s scope) bool { return s.holds(class) }); at >= 0 {
			stays = scopes[at].include
		}
		for _, s := range scopes {
			if s.include != stays && s.mayCross(class) {
				return nil, fmt.Errorf("line %d: %s can match classes both in %s and outside it; write narrower rules in its place",
					r.Line, dex.ToUTF8(r.String()), s.name)
			}
		}
		if stays {
			kept = append(kept, r)
		}
	}
	result.Filtered = len(list) - len(kept)
	return kept, nil
}

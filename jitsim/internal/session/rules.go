package session

import (
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// ruleFlags marks every method hot, since up to Android 14 nothing else has it compiled.
func (m *ranMethod) ruleFlags() profile.Flags { return profile.Hot | m.phases }

// buildRules returns the methods that ran, and their classes, as sorted rules.
func (s *Session) buildRules() ([]byte, string, error) {
	list := s.traceRules
	if s.Code != nil {
		list = s.appRules
	}
	all, err := list()
	if err != nil {
		return nil, "", err
	}
	lines := map[string]rules.Kind{}
	for _, r := range all {
		if line := dex.ToUTF8(r.String()); meansItself(line) {
			lines[line] = r.Kind
		} else {
			s.warn("--rules-out leaves out %s, which Gradle would reject or misread", line)
		}
	}
	if len(lines) == 0 {
		return nil, "", errNothingRan
	}
	var count [rules.AllMethodsRule + 1]int
	for _, kind := range lines {
		count[kind]++
	}
	content := "rules for " + cmdline.Plural(count[rules.MethodRule], "method") + " and " + cmdline.Plural(count[rules.ClassRule], "class", "classes")
	if s.Code == nil {
		content += ", Android's included (--apk keeps only the app's)"
	}
	return []byte(strings.Join(slices.Sorted(maps.Keys(lines)), "\n") + "\n"), content, nil
}

// meansItself reports whether a line reads back as one exact rule with that text.
func meansItself(line string) bool {
	for _, dialect := range []rules.Dialect{rules.Profgen, rules.Standard} {
		parsed := rules.Parse("", line, dialect).Rules
		if len(parsed) != 1 || parsed[0].HasWildcard() || dex.ToUTF8(parsed[0].String()) != line {
			return false
		}
	}
	return true
}

// appRules lists the app's own methods.
func (s *Session) appRules() ([]rules.Rule, error) {
	var p profile.Profile
	for name, m := range s.methods {
		found, ok := s.Code.Find(name.Class, name.Name, name.Proto)
		if !ok {
			continue
		}
		entry, err := p.AddEntry(s.App.App.Dex[found.Dex].DexID)
		if err != nil {
			return nil, err
		}
		entry.Classes.Add(s.Code.Files[found.Dex].Method(found.Index).Class)
		if found.HasCode() {
			entry.AddMethod(found.Index, m.ruleFlags())
		}
	}
	return s.index.Rules(&p)
}

// traceRules lists every method that has a name.
func (s *Session) traceRules() ([]rules.Rule, error) {
	var list []rules.Rule
	flags := map[r8map.Method]profile.Flags{}
	ran := slices.DeleteFunc(s.ranMethods(), func(m namedMethod) bool { return m.residual.Class == replay.UnnamedClass })
	for _, m := range ran {
		flags[m.original] |= m.ruleFlags()
	}
	for _, m := range ran {
		params, result := dex.CutSignature(m.original.Proto)
		list = append(list,
			rules.Rule{Kind: rules.ClassRule, Class: m.original.Class},
			rules.Rule{Kind: rules.MethodRule, Flags: flags[m.original], Class: m.original.Class, Name: m.original.Name, Params: params, Return: result})
	}
	return list, nil
}

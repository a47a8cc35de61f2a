// Package tidy keeps a rule file healthy. It rewrites the file as Gradle takes
// it, and on request renames, filters and prunes its rules.
package tidy

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/recording/dump"
	"github.com/artprof/artprof/libprofile/rules"
)

// Options is what to do besides mending, joining and sorting. The zero value
// changes nothing in what the rules select.
type Options struct {
	// Build may be nil. If it was given a mapping, rules in its obfuscated names
	// get their original ones.
	Build *build.Build
	// Prune drops the rules that are dead in Build.
	Prune bool
	// Include and Exclude are packages or classes, dotted or with slashes, each
	// with all that lies below it. The longest that holds a rule decides, and
	// Exclude wins a tie. If Include is empty, every other rule stays.
	Include, Exclude []string
	// Hot adds H to start-up methods.
	Hot bool
}

// Result is a tidy file, and how it differs from the original.
type Result struct {
	Name string `json:"name"`
	Text []byte `json:"-"`
	// Rules counts those in Text.
	Rules int `json:"rules"`
	// HandWritten says that the file keeps its comments, groups and order.
	HandWritten bool `json:"hand_written"`
	// Changed says whether a rule or their order changed. Line endings, trailing
	// blanks and the encoding do not count.
	Changed bool `json:"changed"`
	// Recoded is the original's encoding if Gradle cannot read that, or else "".
	Recoded string `json:"recoded,omitempty"`

	Mended   map[rules.Fault]int `json:"mended"`
	Joined   int                 `json:"joined"`
	Moved    int                 `json:"moved"`
	Renamed  int                 `json:"renamed"`  // from obfuscated names
	Filtered int                 `json:"filtered"` // out
	Pruned   int                 `json:"pruned"`
	// Respelled counts the rules that now have this build's Kotlin variant suffix.
	Respelled int `json:"respelled"`
	Heated    int `json:"heated"`
	// Spared counts the rules that select nothing now, and that pruning keeps
	// because the next build may need them.
	Spared int `json:"spared"`
	// Unused lists the names in Include and Exclude that hold no rule.
	Unused []string `json:"unused,omitempty"`
}

// ErrNothingLeft is wrapped by the error for options that drop every rule.
var ErrNothingLeft = errors.New("no rule would be left")

// ErrDump is wrapped by the error for a device's dump that is not in the form of rules.
var ErrDump = errors.New("this is a device's dump of a profile, not a rule file")

// ErrWordList is wrapped by the error for a list of words, such as "numpy" or
// "1.2.3". Each would pass for a dotted class name, and be mended into a rule.
var ErrWordList = errors.New("no line is a rule or a class name such as com.example.Main, so this is not a rule file")

// File tidies a rule file, or the rules in an AAR. Tidying the result changes nothing.
func File(f *input.File, o Options) (*Result, error) {
	file, err := read(f)
	if err != nil {
		return nil, err
	}
	result := &Result{Name: f.Name}
	if f.Kind == input.Rules { // an AAR's rules are not saved again
		result.Recoded = file.Encoding
	}
	list, err := o.apply(file, result)
	if err != nil {
		return nil, err
	}
	out := rules.Rewrite(file, list)
	if out.Rules == 0 && result.Filtered+result.Pruned > 0 {
		return nil, fmt.Errorf("%s: %w", f.Name, ErrNothingLeft)
	}
	result.Text, result.Rules, result.HandWritten = out.Text, out.Rules, out.HandWritten
	result.Mended, result.Joined, result.Moved = out.Mended, out.Joined, out.Moved
	result.Changed = len(out.Mended)+out.Joined+out.Moved+
		result.Renamed+result.Filtered+result.Pruned+result.Respelled+result.Heated > 0
	return result, nil
}

// read returns the rules, and refuses text that only passes for them.
func read(f *input.File) (*rules.File, error) {
	file, err := f.Rules(rules.Standard)
	if err != nil {
		return nil, err
	} else if file == nil {
		return nil, fmt.Errorf("%s holds no rules", f.Name)
	}
	if content := f.Bytes(); content != nil && f.Kind == input.Rules {
		const enough = 4 << 10
		start, _ := textfile.Read(f.Name, io.NewSectionReader(content, 0, enough), enough) // it was read whole above
		if dump.IsRaw(start) {
			return nil, fmt.Errorf("%s: %w", f.Name, ErrDump)
		}
	}
	if err := rules.BadLines(file); err != nil {
		return nil, err
	}
	if isWordList(file) {
		return nil, fmt.Errorf("%s: %w", f.Name, ErrWordList)
	}
	return file, nil
}

func isWordList(file *rules.File) bool {
	for l := range file.Lines() {
		if !l.HasRule {
			continue
		}
		text, _, _ := strings.Cut(l.Text, "#")
		name := []rune(text[strings.LastIndexByte(text, '.')+1:])
		if strings.ContainsAny(text, ";/*[") || strings.Contains(text, ".") && len(name) > 0 && unicode.IsUpper(name[0]) {
			return false
		}
	}
	return len(file.Rules) > 0
}

// apply returns the rules that are to take the place of the file's, and counts
// the changes in result.
func (o Options) apply(file *rules.File, result *Result) ([]rules.Rule, error) {
	list := make([]rules.Rule, 0, len(file.Rules))
	for _, r := range file.Rules {
		list = append(list, rules.ForGradle(r)...)
	}
	var err error
	if o.Build != nil && o.Build.MappingGiven() {
		if list, result.Renamed, err = originalNames(o.Build, list); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	if list, err = filterPackages(list, o.Include, o.Exclude, result); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	if o.Prune && len(list) > 0 {
		if list, err = prune(o.Build, &rules.File{Name: file.Name, Rules: list}, result); err != nil {
			return nil, err
		}
	}
	if o.Hot {
		result.Heated = heat(list)
	}
	return list, nil
}

// heat adds H to the start-up methods that no rule gives it, and counts those.
func heat(list []rules.Rule) (heated int) {
	var set rules.Set
	for _, r := range list {
		set.Add(r)
	}
	for i, r := range list {
		if joined := set.Find(r.Subject()); joined.Flags != rules.HotIfStartup(joined.Flags) {
			joined.Flags = rules.HotIfStartup(joined.Flags)
			list[i].Flags, heated = joined.Flags, heated+1
		}
	}
	return heated
}

package rules

import (
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// A Fault is a reason why Gradle refuses or drops a line that [Standard] reads.
// One refused line fails the build of the app, and of every app that uses a
// library with that line.
type Fault string

// The faults. All but [InlineCaches] make Gradle refuse the file.
const (
	LeadingBlank    Fault = "leading-blank"
	InvisibleText   Fault = "invisible-character"
	TrailingComment Fault = "trailing-comment"
	DottedName      Fault = "dotted-name"
	NotAClass       Fault = "not-a-class"
	Annotated       Fault = "annotation"
	NoFlags         Fault = "no-flags"
	BareStar        Fault = "bare-star"
	FinalStar       Fault = "final-star"
	BareArrow       Fault = "bare-arrow"
	InlineCaches    Fault = "inline-caches"
)

// Refused reports whether Gradle fails on the line, as opposed to dropping it.
func (f Fault) Refused() bool { return f != InlineCaches }

// Noun says what the line has, as in "a line with a trailing comment".
func (f Fault) Noun() string {
	switch f {
	case LeadingBlank:
		return "a blank at its start"
	case InvisibleText:
		return "an invisible character"
	case TrailingComment:
		return "a comment after the rule"
	case DottedName:
		return "a dotted class name"
	case NotAClass:
		return "a primitive type or an array's method"
	case Annotated:
		return "a package annotation"
	case NoFlags:
		return "a method without H, S or P"
	case BareStar:
		return `"->*" in place of "->**(**)**"`
	case FinalStar:
		return `a single "*" as its last character`
	case BareArrow:
		return `"->" without a method`
	}
	return "inline caches"
}

// A GradleFault is a line that Gradle refuses or drops, and the first reason.
type GradleFault struct {
	File  string
	Line  int // from 1
	Text  string
	Fault Fault
}

func (g GradleFault) String() string {
	if g.Fault.Refused() {
		return fmt.Sprintf("%s:%d: Gradle refuses a line with %s", g.File, g.Line, g.Fault.Noun())
	}
	return fmt.Sprintf("%s:%d: Gradle silently drops a line with %s", g.File, g.Line, g.Fault.Noun())
}

// GradleFaults returns the lines that Gradle refuses or drops, other than those
// in [File.Errors]. It also skips lines for array classes, but loses nothing by it.
func (f *File) GradleFaults() (faults []GradleFault) {
	for l := range f.Lines() {
		if l.Fault != "" {
			faults = append(faults, GradleFault{f.Name, l.Number, l.Text, l.Fault})
		}
	}
	return faults
}

// A Line is one line of rule text, which may hold a rule, a comment, both or neither.
type Line struct {
	Number  int // from 1
	Text    string
	Rule    Rule
	HasRule bool
	Comment string // from its "#", or ""
	Fault   Fault  // or ""
}

// Lines yields the lines of the file as [Standard] reads them, less the bad ones.
func (f *File) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for number, text := range textfile.Lines(f.Text) {
			p := lineParser{rule: Rule{Line: number}}
			l := Line{Number: number, Text: text, HasRule: p.parse(text)}
			if p.problem != "" {
				continue
			}
			if at := strings.IndexByte(text, '#'); at >= 0 {
				l.Comment = textfile.Trim(text[at:])
			}
			if l.Rule, l.Fault = p.rule, p.gradleFault(l); !yield(l) {
				return
			}
		}
	}
}

// isJavaBlank leaves out the invisible characters that only we skip.
func isJavaBlank(r rune) bool { return unicode.IsSpace(r) && r != '\u0085' }

// gradleFault judges a line that p has just read.
func (p *lineParser) gradleFault(l Line) Fault {
	switch content := strings.TrimLeftFunc(l.Text, isJavaBlank); {
	case content == "" || l.Text[0] == '#' || l.Text[0] == '[':
		return ""
	case content != l.Text:
		return LeadingBlank
	case content != strings.TrimLeftFunc(content, textfile.IsBlank):
		return InvisibleText
	case p.rule.Annotation != "" || l.Text[0] == '{':
		return Annotated
	case !p.rule.isForClass():
		return NotAClass
	case p.spelling != "":
		return p.spelling
	case p.rule.Kind == AllMethodsRule:
		return BareStar
	case endsInSingleStar(l.Text) && l.Comment == "":
		return FinalStar
	}
	switch rest := l.Text[len(p.text):]; {
	case strings.TrimLeftFunc(rest, isJavaBlank) == "":
		return ""
	case p.rule.Kind == ClassRule && strings.IndexFunc(rest, isJavaBlank) == 0:
		return "" // Gradle ignores whatever follows a class and a blank.
	case l.Comment != "":
		return TrailingComment
	}
	return InvisibleText
}

// endsInSingleStar reports whether Gradle's parser would look past the end of a
// line for a second star, and crash. A blank after the star prevents that.
func endsInSingleStar(line string) bool { return (len(line)-len(strings.TrimRight(line, "*")))%2 == 1 }

// isForClass reports whether Gradle has a way to write the rule's type.
func (r *Rule) isForClass() bool {
	return !dex.IsPrimitive(r.Class) && (r.Kind == ClassRule || !strings.HasPrefix(r.Class, "["))
}

// ForGradle returns r as rules that Gradle takes: without annotation and caches,
// and with "->*" as a class and a pattern. A primitive type and an array's method
// give none. No dex file defines those, so Gradle could not select them.
func ForGradle(r Rule) []Rule {
	r.Annotation, r.Caches = "", nil
	switch {
	case !r.isForClass():
		return nil
	case r.Kind == AllMethodsRule:
		r.Kind, r.Name, r.Params, r.Return = MethodRule, "**", "**", "**"
		return []Rule{{Line: r.Line, Class: r.Class}, r}
	}
	return []Rule{r}
}

// GradleSet joins what [ForGradle] makes of each rule. Its [Set.Text] is a
// generated rule file, as Gradle takes and writes it.
func GradleSet(list []Rule) *Set {
	set := new(Set)
	for _, r := range list {
		for _, r := range ForGradle(r) {
			set.Add(r)
		}
	}
	return set
}

// HotIfStartup adds H to the flags of a start-up method. Android 11 and older
// compile only H, and newer versions S as well.
func HotIfStartup(flags profile.Flags) profile.Flags {
	if flags&profile.Startup != 0 {
		return flags | profile.Hot
	}
	return flags
}

package rules

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/internal/textfile"
)

// Dialect is whose grammar to hold text to. In all of them, blank lines, "#"
// comments and white space around a rule are skipped.
type Dialect uint8

const (
	// Standard takes every form in the package comment. A method without flags
	// is hot. Flags on a class are an error, since they suggest that its methods
	// were meant.
	Standard Dialect = iota
	// Profman is Standard, but ignores flags on a class.
	Profman
	// Profgen rejects what Google's profgen does: class lists, annotations,
	// "->*" and methods without flags. Like profgen, it ignores array classes
	// and whatever follows a class after a space, and checks no descriptor.
	Profgen
)

// MaxLineSize is the longest line in bytes.
const MaxLineSize = 1 << 20

// SyntaxError is a line that is not a rule.
type SyntaxError struct {
	File         string
	Line, Column int    // from 1; the column counts characters
	Text         string // the line
	Message      string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// Excerpt returns the line, safe for a terminal, and below it a caret under the
// column. Of a very long line it shows the part around the caret.
func (e *SyntaxError) Excerpt() string {
	const context = 200
	at := 0
	for range e.Column - 1 {
		_, size := utf8.DecodeRuneInString(e.Text[at:])
		at += size
	}
	show := func(s string) string { return term.Safe(strings.ReplaceAll(s, "\t", " ")) }
	before, after := show(e.Text[max(at-context, 0):at]), show(e.Text[at:min(at+context, len(e.Text))])
	return before + after + "\n" + strings.Repeat(" ", utf8.RuneCountInString(before)) + "^"
}

// File is the rules of one text, and the lines that are not rules.
type File struct {
	Name   string
	Text   string // as it was parsed; "" for rules that were never text
	Rules  []Rule
	Errors []*SyntaxError
	// Encoding is set by a reader that found a byte-order mark, which Gradle refuses.
	Encoding string
}

// ReadFile parses the file at path, which may be UTF-8, or UTF-16 with a
// byte-order mark. Bad lines are in [File.Errors], and not in the error.
func ReadFile(path string, dialect Dialect) (*File, error) {
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, dialect), nil
}

// Parse returns the rules in text, in order. They refer to text. name is for errors.
func Parse(name, text string, dialect Dialect) *File {
	// Blank lines must not size the slice, so the text's length bounds it too.
	const shortRule = 64
	f := &File{Name: name, Text: text, Rules: pages.Make[Rule](min(strings.Count(text, "\n"), len(text)/shortRule) + 1)[:0]}
	for rule, err := range Scan(name, text, dialect) {
		if err != nil {
			f.Errors = append(f.Errors, err)
		} else {
			f.Rules = append(f.Rules, rule)
		}
	}
	return f
}

// Scan is [Parse] without the storage: it yields each rule or bad line in turn.
func Scan(name, text string, dialect Dialect) iter.Seq2[Rule, *SyntaxError] {
	return func(yield func(Rule, *SyntaxError) bool) {
		for number, line := range textfile.Lines(text) {
			p := lineParser{dialect: dialect, rule: Rule{Line: number}}
			if !p.parse(line) {
				continue
			}
			var err *SyntaxError
			if p.problem != "" {
				column := 1 + utf8.RuneCountInString(line[:p.problemAt])
				p.rule, err = Rule{Line: number}, &SyntaxError{name, number, column, line, p.problem}
			}
			if !yield(p.rule, err) {
				return
			}
		}
	}
}

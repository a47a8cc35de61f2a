package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/input"
)

// style is what a rule file holds besides the meaning of its rules.
type style struct {
	comments []string
	blank    int
	repeats  int               // rules for what an earlier rule is for
	order    []string          // the rules' names, once each
	first    map[string]placed // by name
}

// placed is a rule's line as it is written, and as it would be printed.
type placed struct {
	line             int
	written, printed string
}

func styleOf(s *side) style {
	st := style{first: make(map[string]placed, len(s.rules.Rules))}
	list := s.rules.Rules
	for number, line := range textfile.Lines(s.text) {
		written, comment, commented := strings.Cut(line, "#")
		if commented {
			st.comments = append(st.comments, comment)
		}
		if len(list) == 0 || list[0].Line != number {
			if !commented {
				st.blank++
			}
			continue
		}
		name := list[0].Subject()
		if _, repeated := st.first[name]; repeated {
			st.repeats++
		} else {
			st.first[name], st.order = placed{number, written, list[0].String()}, append(st.order, name)
		}
		list = list[1:]
	}
	return st
}

// sharedOrder returns the names that other has too.
func (st style) sharedOrder(other style) []string {
	return slices.DeleteFunc(slices.Clone(st.order), func(name string) bool { return other.first[name].line == 0 })
}

// compareText accounts for the bytes of two rule files.
func (c *comparison) compareText() error {
	if c.a.rules == nil || c.b.rules == nil {
		return nil
	}
	if c.A.Kind == input.Rules && c.B.Kind == input.Rules {
		c.contrast(Text, "encoding", encodingOf(c.a.File), encodingOf(c.b.File))
	}
	if c.a.text == c.b.text {
		return nil
	}
	before := len(c.Differences)
	if c.a.App != nil || c.b.App != nil {
		// The changes so far are those in what the rules select.
		if written := changesBetween(writtenItems(c.a.rules), writtenItems(c.b.rules)); len(written) > 0 {
			c.differ(Text, "changes to the rules as they are written: %d", len(written))
		}
	}
	if x, y := lineEndings(c.a.text), lineEndings(c.b.text); x != "" && y != "" {
		c.contrast(Text, "line endings", x, y)
	}
	c.contrast(Text, "the last line is ended", yesOrNo(isEnded(c.a.text)), yesOrNo(isEnded(c.b.text)))
	a, b := styleOf(c.a), styleOf(c.b)
	if !slices.Equal(a.comments, b.comments) {
		c.differ(Text, "comments (%d in A, %d in B)", len(a.comments), len(b.comments))
	}
	c.contrast(Text, "blank lines", a.blank, b.blank)
	c.contrast(Text, "repeated rules", a.repeats, b.repeats)

	orderA, orderB := a.sharedOrder(b), b.sharedOrder(a)
	if at := commonPrefix(orderA, orderB); at < len(orderA) {
		c.differ(Text, "order of the rules, from line %d of A and line %d of B", a.first[orderA[at]].line, b.first[orderB[at]].line)
	}
	var respelled []string
	for _, name := range orderA {
		if x, y := a.first[name], b.first[name]; x.printed == y.printed && x.written != y.written {
			respelled = append(respelled, fmt.Sprint(y.line))
		}
	}
	c.list(Text, "spacing or spelling of equal rules, by line of B", respelled)
	if len(c.Changes) == 0 && len(c.Differences) == before {
		same := c.a.text[:commonPrefix([]byte(c.a.text), []byte(c.b.text))]
		c.differ(Text, "how the same rules are written, from line %d", 1+strings.Count(same, "\n"))
	}
	return nil
}

func encodingOf(f *input.File) string { return cmp.Or(textfile.MarkedEncoding(f.Bytes()), "UTF-8") }

// lineEndings names those that text has.
func lineEndings(text string) string {
	var kinds []string
	both := strings.Count(text, "\r\n")
	for kind, count := range map[string]int{"CRLF": both, "LF": strings.Count(text, "\n") - both, "CR": strings.Count(text, "\r") - both} {
		if count > 0 {
			kinds = append(kinds, kind)
		}
	}
	slices.Sort(kinds)
	return strings.Join(kinds, " and ")
}

func isEnded(text string) bool {
	return text == "" || strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r")
}

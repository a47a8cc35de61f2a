package rules

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// Rewritten is rule text that Gradle takes, and what it took to get there.
type Rewritten struct {
	Text []byte // UTF-8, with LF line endings
	// HandWritten says that the file has comments, or blank lines between its
	// rules. It keeps those and its order, while any other file is sorted.
	HandWritten bool
	Rules       int           // in Text
	Mended      map[Fault]int // lines, by the first fault of each
	Joined      int           // rules that became part of an earlier one
	Moved       int           // the fewest rules to move for the new order
}

// Rewrite returns the file with list in the place of its rules, and joins those
// for one subject at the first. Each rule of list has the Line of the one that it
// stands for, in order, and is as [ForGradle] gives it. The comment of a rule
// that went away stays. Lines in [File.Errors] are left out.
func Rewrite(f *File, list []Rule) *Rewritten {
	out := &Rewritten{Mended: map[Fault]int{}}
	var set Set
	var rows []row
	for l := range f.Lines() {
		if l.Fault != "" {
			out.Mended[l.Fault]++
		}
		var fresh []row
		for ; len(list) > 0 && list[0].Line == l.Number; list = list[1:] {
			before := set.Len()
			if joined := set.Add(list[0]); set.Len() > before {
				fresh = append(fresh, row{rule: joined})
			} else {
				out.Joined++
			}
		}
		switch {
		case len(fresh) > 0 && fresh[0].rule.Kind == ClassRule:
			fresh[0].comment = l.Comment // Gradle allows one beside a class.
		case l.Comment != "" || !l.HasRule:
			rows = append(rows, row{comment: l.Comment})
		}
		rows = append(rows, fresh...)
	}
	rows = withoutOuterBlanks(rows)
	// Judging what is left, and not what came in, makes a second run agree.
	out.HandWritten = slices.ContainsFunc(rows, func(r row) bool { return r.rule == nil || r.comment != "" })
	if out.Rules = set.Len(); !out.HandWritten {
		out.Moved = outOfOrder(rows)
		slices.SortFunc(rows, compareRows)
	}
	for _, r := range rows {
		out.Text = r.appendLine(out.Text)
	}
	return out
}

// A row is a line to write. With neither part, it is blank.
type row struct {
	rule    *Joined
	comment string
}

func compareRows(a, b row) int { return compareSubjects(a.rule, b.rule) }

func (r row) appendLine(text []byte) []byte {
	if r.rule != nil {
		line := dex.ToUTF8(r.rule.String())
		if text = append(text, line...); r.comment != "" || endsInSingleStar(line) {
			text = append(text, ' ')
		}
	}
	return append(append(text, r.comment...), '\n')
}

func withoutOuterBlanks(rows []row) []row {
	for len(rows) > 0 && rows[0] == (row{}) {
		rows = rows[1:]
	}
	for len(rows) > 0 && rows[len(rows)-1] == (row{}) {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// outOfOrder counts the rows outside a longest subsequence that is in order.
func outOfOrder(rows []row) int {
	var ends []row // the least last row of such a subsequence, for each length
	for _, r := range rows {
		if n := len(ends); n == 0 || compareRows(ends[n-1], r) < 0 {
			ends = append(ends, r)
		} else {
			at, _ := slices.BinarySearchFunc(ends, r, compareRows)
			ends[at] = r
		}
	}
	return len(rows) - len(ends)
}

package render

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/term"
)

// MaxComment is the size of the longest comment that GitHub takes. It counts
// characters, so as many bytes always fit.
const MaxComment = 65_536

// maxName is how many characters of one name or message a comment shows.
const maxName = 1000

// Markdown collects a comment for a pull request. Text from files stays text in
// it, and it is cut to fit [MaxComment], so add what matters most first.
type Markdown struct{ blocks []block }

// A block can lose items from its end, and still be well formed.
type block struct {
	head, tail string
	items      []string
}

// Code is an argument that is shown in a code span.
type Code string

// Paragraph adds Markdown. Its arguments are escaped.
func (m *Markdown) Paragraph(format string, args ...any) {
	m.blocks = append(m.blocks, block{head: markdownf(format, args) + "\n"})
}

// List adds an item for each row, with format applied to the row as by [Markdown.Paragraph].
func (m *Markdown) List(format string, rows [][]any) {
	var b block
	for _, row := range rows {
		b.items = append(b.items, "- "+markdownf(format, row)+"\n")
	}
	m.add(b)
}

// Table adds a table, whose first row is its header.
func (m *Markdown) Table(rows [][]any) {
	var lines []string
	for _, row := range rows {
		line := "|"
		for _, cell := range row {
			text := markdownf("%v", []any{cell})
			if _, isCode := cell.(Code); isCode {
				text = strings.ReplaceAll(text, "|", `\|`) // cells are split before code spans are found
			}
			line += " " + text + " |"
		}
		lines = append(lines, line+"\n")
	}
	m.add(block{head: lines[0] + "|" + strings.Repeat("---|", len(rows[0])) + "\n", items: lines[1:]})
}

// Folded adds lines of plain text that show when summary is clicked.
func (m *Markdown) Folded(summary string, lines []string) {
	var b block
	fence := "```"
	for _, line := range lines {
		line = clip(line)
		b.items, fence = append(b.items, line+"\n"), fenceFor(line, fence)
	}
	// Markdown is not read inside the tag, but HTML is.
	b.head = "<details><summary><code>" + strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(clip(summary)) +
		"</code></summary>\n\n" + fence + "\n"
	b.tail = fence + "\n\n</details>\n"
	m.add(b)
}

func (m *Markdown) add(b block) {
	if len(b.items) > 0 {
		m.blocks = append(m.blocks, b)
	}
}

// Write writes the comment. No block but the last takes more than half of the
// room that is left, so that a long list does not crowd out all that follows.
func (m *Markdown) Write(w io.Writer) error {
	const notices = 200 // room for saying what was left out
	var text strings.Builder
	for i, b := range m.blocks {
		room := MaxComment - notices - text.Len() - len(b.head) - len(b.tail)
		if room < 0 {
			text.WriteString("*The rest does not fit in a comment.*\n")
			break
		}
		if i < len(m.blocks)-1 {
			room /= 2
		}
		text.WriteString(b.head)
		shown := 0
		for ; shown < len(b.items) && len(b.items[shown]) <= room; shown++ {
			room -= len(b.items[shown])
			text.WriteString(b.items[shown])
		}
		text.WriteString(b.tail + "\n")
		if left := len(b.items) - shown; left > 0 {
			fmt.Fprintf(&text, "*Left out to fit in a comment: %s.*\n\n", cmdline.Plural(left, "more line"))
		}
	}
	_, err := io.WriteString(w, strings.TrimSuffix(text.String(), "\n"))
	return err
}

func markdownf(format string, args []any) string {
	escaped := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case int, float64, cmdline.Count:
			escaped[i] = arg
		case Code:
			escaped[i] = codeSpan(clip(string(arg)))
		default:
			escaped[i] = escape(clip(fmt.Sprint(arg)))
		}
	}
	return fmt.Sprintf(format, escaped...)
}

// clip returns text as one line of limited length.
func clip(text string) string {
	if runes := []rune(text); len(runes) > maxName {
		text = string(runes[:maxName]) + "…"
	}
	return term.Safe(text)
}

// fenceFor lengthens fence until text does not hold it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

func codeSpan(text string) string {
	fence := fenceFor(text, "`")
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// escape keeps text from being markup. GitHub finds mentions, references, emoji
// and links after it has undone escapes, so an empty comment splits each.
func escape(text string) string {
	var out strings.Builder
	text = strings.TrimLeft(text, " ")
	for at, r := range text {
		before, after := text[:at], text[at+1:]
		startsList := strings.ContainsRune("-+.)", r) && strings.TrimFunc(before, unicode.IsDigit) == "" && (after == "" || after[0] == ' ' || after[0] == '-')
		if startsList || strings.ContainsRune("\\`*_[]<>&|~#$!", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		starts := r == '@' || r == '#' || r == ':' || r == '.' && strings.HasSuffix(strings.ToLower(before), "www")
		if starts && after != "" && after[0] != ' ' {
			out.WriteString("<!---->")
		}
	}
	return out.String()
}

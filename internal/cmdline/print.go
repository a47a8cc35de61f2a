package cmdline

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/term"
)

// JSONFlag adds --json to a command.
func JSONFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "json", false, "print the result as JSON")
}

// WriteJSON writes v as indented JSON. Characters that could act on a terminal
// are escaped, which a parser does not notice.
func WriteJSON(w io.Writer, v any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, r := range text.String() {
		if r < 0x7f || term.Safe(string(r)) == string(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(out, `\u%04x`, unit)
		}
	}
	return out.Flush()
}

// Styled is text that a [Printer] shows in colour or in bold, where it may.
type Styled struct{ code, text string }

// Good is green.
func Good(text string) Styled { return Styled{"32", text} }

// Bad is red.
func Bad(text string) Styled { return Styled{"31", text} }

// Caution is yellow.
func Caution(text string) Styled { return Styled{"33", text} }

// Heading is bold.
func Heading(text string) Styled { return Styled{"1", text} }

// Count is a number that prints with thousands separators, and that a table
// aligns to the right.
type Count int

func (n Count) String() string {
	s := strconv.Itoa(int(n))
	for at := len(s) - 3; at > 0 && s[at-1] != '-'; at -= 3 {
		s = s[:at] + "," + s[at:]
	}
	return s
}

// Plural returns "1 rule" or "1,234 rules". Give the plural where it is not the
// noun and an "s".
func Plural(n int, noun string, plural ...string) string {
	switch {
	case n == 1:
	case len(plural) > 0:
		noun = plural[0]
	default:
		noun += "s"
	}
	return Count(n).String() + " " + noun
}

// Printer writes a report for people. Every string, error and Stringer among
// its arguments goes through [term.Safe], so names from files need no care.
type Printer struct {
	w      *bufio.Writer
	colour bool
}

// NewPrinter returns a buffered printer, which uses colour if w is a terminal
// and NO_COLOR is unset or empty.
func NewPrinter(w io.Writer) *Printer {
	return &Printer{bufio.NewWriter(w), term.Is(w) && canRedraw() && os.Getenv("NO_COLOR") == ""}
}

func canRedraw() bool { return os.Getenv("TERM") != "dumb" }

// Flush writes what is buffered, and returns the first error of any write.
func (p *Printer) Flush() error { return p.w.Flush() }

// Printf is [fmt.Printf] with safe arguments. Use %s for a [Styled].
func (p *Printer) Printf(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		safe[i] = p.safe(arg)
	}
	fmt.Fprintf(p.w, format, safe...)
}

func (p *Printer) safe(arg any) any {
	switch arg := arg.(type) {
	case Styled:
		if p.colour {
			return "\x1b[" + arg.code + "m" + term.Safe(arg.text) + "\x1b[0m"
		}
		return term.Safe(arg.text)
	case error, fmt.Stringer:
		return term.Safe(fmt.Sprint(arg))
	}
	if value := reflect.ValueOf(arg); value.Kind() == reflect.String {
		return term.Safe(value.String())
	}
	return arg
}

// Table prints rows in columns, each line after indent. A column that holds a
// [Count] is aligned to the right.
func (p *Printer) Table(indent string, rows [][]any) {
	width := func(cell any) int { return utf8.RuneCountInString(fmt.Sprint(new(Printer).safe(cell))) }
	widths, numeric := map[int]int{}, map[int]bool{}
	for _, row := range rows {
		for i, cell := range row {
			_, isCount := cell.(Count)
			widths[i], numeric[i] = max(widths[i], width(cell)), numeric[i] || isCount
		}
	}
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			text, padding := fmt.Sprint(p.safe(cell)), strings.Repeat(" ", widths[i]-width(cell))
			if numeric[i] {
				line += padding + text + "  "
			} else {
				line += text + padding + "  "
			}
		}
		p.w.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

package render

import "github.com/artprof/artprof/internal/cmdline"

// screenLines is the most lines that a check prints, unless it is asked for all.
const screenLines = 40

// A line is the arguments of a [cmdline.Printer.Printf], without the line ending.
type line struct {
	format string
	args   []any
}

func linef(format string, args ...any) line { return line{format, args} }

// A section is lines that are always shown, and items that are shown as far as there is room.
type section struct {
	head  []line
	table [][]any // after the head
	items [][]line
	most  int    // the most items to show, or 0 for any number
	noun  string // what an item is
	tail  []line

	shown int
}

// printSections prints everything if room is 0, and otherwise that many lines at most.
func printSections(out *cmdline.Printer, sections []*section, room int) {
	if room > 0 {
		share(sections, room)
	}
	print := func(lines []line) {
		for _, l := range lines {
			out.Printf(l.format+"\n", l.args...)
		}
	}
	for _, s := range sections {
		if room == 0 {
			s.shown = len(s.items)
		}
		print(s.head)
		out.Table("  ", s.table)
		for _, item := range s.items[:s.shown] {
			print(item)
		}
		if left := len(s.items) - s.shown; left > 0 {
			out.Printf("  Not shown: %s. --all lists everything.\n", cmdline.Plural(left, s.noun))
		}
		print(s.tail)
	}
}

// share hands out the room an item at a time, to each section in turn.
func share(sections []*section, room int) {
	for _, s := range sections {
		room -= len(s.head) + len(s.table) + len(s.tail) + min(len(s.items), 1) // which says what is not shown
	}
	for more := true; more; {
		more = false
		for _, s := range sections {
			if s.shown == len(s.items) || s.most > 0 && s.shown == s.most {
				continue
			}
			cost := len(s.items[s.shown])
			if s.shown == len(s.items)-1 {
				cost--
			}
			if cost <= room {
				s.shown, room, more = s.shown+1, room-cost, true
			}
		}
	}
}

package rules

import (
	"errors"
	"fmt"
	"strings"
)

// BadLines returns the [File.Errors] of files as one error of several lines, or
// nil if there are none. It shows the first twenty, each with its excerpt.
func BadLines(files ...*File) error {
	const most = 20
	var text strings.Builder
	count := 0
	for _, file := range files {
		for _, bad := range file.Errors {
			if count++; count <= most {
				fmt.Fprintf(&text, "\n%s\n%s", bad, bad.Excerpt())
			}
		}
	}
	switch {
	case count == 0:
		return nil
	case count == 1:
		return errors.New("1 line is not a rule:" + text.String())
	case count > most:
		fmt.Fprintf(&text, "\nand %d more", count-most)
	}
	return fmt.Errorf("%d lines are not rules:%s", count, &text)
}

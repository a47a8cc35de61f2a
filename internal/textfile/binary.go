package textfile

import (
	"fmt"

	"github.com/artprof/artprof/internal/magic"
)

// A BinaryError reports a file that is not text.
type BinaryError struct {
	Name string
	Line int // of the first NUL, from 1

	format magic.Format // zero if it is not known
	wide   bool         // it starts like UTF-16
}

func newBinaryError(name string, line int, start []byte) *BinaryError {
	format, _ := magic.Of(start)
	wide := len(start) >= 4 && (start[0] == 0) == (start[2] == 0) && (start[1] == 0) == (start[3] == 0) && (start[0] == 0) != (start[1] == 0)
	return &BinaryError{name, line, format, wide}
}

// Known reports whether the file's format has a name.
func (e *BinaryError) Known() bool { return e.format.Noun != "" }

// Description says what a file of a known format is: "is a PNG image".
func (e *BinaryError) Description() string {
	if e.format.Packed {
		return "is " + e.format.Noun + "; unpack it first"
	}
	return "is " + e.format.Noun
}

func (e *BinaryError) Error() string {
	switch {
	case e.Known():
		return e.Name + " is not text: it " + e.Description()
	case e.wide:
		return fmt.Sprintf("%s:%d: holds a NUL byte, as UTF-16 without a byte-order mark does; save it as UTF-8", e.Name, e.Line)
	}
	return fmt.Sprintf("%s:%d: holds a NUL byte, so it is a binary file or a damaged one", e.Name, e.Line)
}

package render

import (
	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/ship"
)

// Converted is what convert says. docs/commands.md has its JSON.
type Converted struct {
	Written
	API    int            `json:"api"`
	Losses []convert.Loss `json:"lost"`

	haveApp bool
}

// NewConverted describes a file that was made for a target, and written to path.
func NewConverted(path string, f *ship.File, t ship.Target) *Converted {
	return &Converted{NewWritten(path, f.Profile, f.Format), t.API, f.Losses, t.App != nil}
}

// Print writes the result for a person.
func (c *Converted) Print(out *cmdline.Printer) error {
	c.Written.Print(out, "for "+android.Readers(c.Format))
	Losses(out, c.Format, c.Losses, c.haveApp)
	return out.Flush()
}

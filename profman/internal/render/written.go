package render

import (
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/profile"
)

// Counts is a profile's size in --json.
type Counts struct {
	Methods     int `json:"methods"`
	Hot         int `json:"hot"`
	Startup     int `json:"startup"`
	PostStartup int `json:"post_startup"`
	Classes     int `json:"classes"`
	Caches      int `json:"inline_caches"`
}

func (c Counts) String() string {
	s := cmdline.Plural(c.Methods, "method") + ", " + cmdline.Plural(c.Classes, "class", "classes")
	if c.Caches > 0 {
		s += ", " + cmdline.Plural(c.Caches, "inline cache")
	}
	return s
}

// Written describes a profile that a command wrote, for people and in --json.
type Written struct {
	Output string        `json:"output"`
	Format codec.Version `json:"format"`
	Counts Counts        `json:"counts"`
}

// NewWritten describes p, written to path in format v.
func NewWritten(path string, p *profile.Profile, v codec.Version) Written {
	return Written{path, v, Counts(p.Counts())}
}

// Print writes one line. purpose says who takes the profile.
func (w Written) Print(out *cmdline.Printer, purpose string) {
	out.Printf("Wrote %s: %s; format %s, %s\n", w.Output, w.Counts, w.Format, purpose)
}

// Losses says what format v could not hold.
func Losses(out *cmdline.Printer, v codec.Version, losses []convert.Loss, haveApp bool) {
	var rows [][]any
	var entries []string
	for _, loss := range losses {
		if loss.Name != "" {
			entries = append(entries, loss.Name)
			continue
		}
		what := loss.Kind.String()
		if loss.Kind.NeedsApp() && !haveApp {
			what += "; --apk may save them"
		}
		rows = append(rows, []any{cmdline.Count(loss.Count), what})
	}
	if len(rows) > 0 {
		out.Printf("Left out, as format %s cannot hold them:\n", v)
		out.Table("  ", rows)
	}
	if len(entries) > 0 {
		out.Printf("Left out, of what came with the profile: %s\n", strings.Join(entries, ", "))
	}
}

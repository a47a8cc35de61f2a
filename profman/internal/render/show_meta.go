package render

import (
	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// MetaSummary is what show says of a .profm.
type MetaSummary struct {
	File   string            `json:"file"`
	Kind   input.Kind        `json:"kind"`
	Format codec.MetaVersion `json:"format"`
	Dex    []metaDexSummary  `json:"dex"`
}

type metaDexSummary struct {
	Key      profile.Key `json:"key"`
	NumTypes *int        `json:"type_ids,omitempty"`
	Classes  int         `json:"classes"`
}

// NewMetaSummary describes a .profm file.
func NewMetaSummary(stored *input.StoredMeta) *MetaSummary {
	s := &MetaSummary{stored.Name, input.Metadata, stored.Meta.Version, []metaDexSummary{}}
	for _, e := range stored.Meta.Entries {
		s.Dex = append(s.Dex, metaDexSummary{e.Key, known(e.NumTypes), e.ClassDefs.Len()})
	}
	return s
}

// Print writes the summary for a person.
func (s *MetaSummary) Print(out *cmdline.Printer) error {
	rows := [][]any{{"Key", "Classes", "Type ids"}}
	for _, d := range s.Dex {
		var types any = "unknown"
		if d.NumTypes != nil {
			types = cmdline.Count(*d.NumTypes)
		}
		rows = append(rows, []any{d.Key, cmdline.Count(d.Classes), types})
	}
	serves := "Android 7, and for Android 12 and later"
	if s.Format == codec.Meta001 {
		serves = "Android 7, but not for Android 12 and later"
	}
	out.Printf("%s\n  A .profm of format %s: it lets its profile be converted for %s\n\n%s\n", cmdline.Heading(s.File), s.Format, serves, cmdline.Heading("Dex files"))
	out.Table("  ", rows)
	return out.Flush()
}

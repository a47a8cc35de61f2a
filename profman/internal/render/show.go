package render

import (
	"archive/zip"
	"cmp"
	"fmt"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/profile"
)

// Summary is what show says of a profile. docs/commands.md has its JSON.
type Summary struct {
	File             string             `json:"file"`
	Kind             input.Kind         `json:"kind"`
	Entry            string             `json:"entry,omitempty"`
	Format           codec.Version      `json:"format"`
	Boot             bool               `json:"boot"`
	MinAPI           int                `json:"min_api,omitempty"`
	MaxAPI           int                `json:"max_api,omitempty"`
	Size             int                `json:"size"`
	UncompressedSize int64              `json:"uncompressed_size"`
	MetaFormat       codec.MetaVersion  `json:"profm_format,omitempty"`
	Counts           Counts             `json:"counts"`
	Dex              []dexSummary       `json:"dex"`
	Unprofiled       []string           `json:"dex_without_entry"`
	Packages         []listing.Package  `json:"packages"`
	NoPreload        *listing.NoPreload `json:"no_preload,omitempty"`
	UnknownSections  []uint32           `json:"unknown_sections,omitempty"`

	name     string
	shipped  bool // it lies where profileinstaller finds it
	deflated bool
	hasApp   bool
}

type dexSummary struct {
	Key        profile.Key `json:"key"`
	Checksum   string      `json:"checksum"`
	NumTypes   *int        `json:"type_ids,omitempty"`
	NumMethods *int        `json:"method_ids,omitempty"`
	Counts     Counts      `json:"counts"`
	Status     string      `json:"status"`
	AppDex     string      `json:"app_dex,omitempty"`
	Module     string      `json:"module,omitempty"`

	pair app.Pair
}

const statusRenamed = "renamed"

func known(count int) *int {
	if count == profile.Unknown {
		return nil
	}
	return &count
}

// NewSummary describes the profile that file is or holds. meta and a may be nil.
func NewSummary(file *input.File, stored *input.Stored, meta *input.StoredMeta, a *app.App, packages []listing.Package) *Summary {
	p := stored.Profile
	s := &Summary{
		File: file.Name, Kind: file.Kind, Format: stored.Version, Boot: stored.Version.IsBoot(),
		Size: len(stored.Data), UncompressedSize: stored.Size, Counts: Counts(p.Counts()),
		Dex: []dexSummary{}, Unprofiled: []string{}, name: stored.Name, hasApp: a != nil, Packages: packages,
	}
	s.MinAPI, s.MaxAPI = android.APIs(stored.Version)
	if stored.Entry != nil {
		s.Entry = stored.Entry.Name
		s.shipped = file.Kind != input.DM && stored.Version == codec.V010 && !strings.HasSuffix(s.Entry, input.ARTProfileEntry)
		s.deflated = s.Entry == input.APKProfileEntry && stored.Entry.Method != zip.Store
	}
	for _, section := range codec.UnknownSections(stored.Data) {
		s.UnknownSections = append(s.UnknownSections, section.Kind)
	}
	if meta != nil {
		s.MetaFormat = meta.Meta.Version
	}
	profiled := map[*app.Dex]bool{}
	for _, pair := range a.Pair(p) {
		s.Dex, profiled[pair.Dex] = append(s.Dex, summarizeDex(pair, s.hasApp)), true
	}
	if s.hasApp {
		for _, d := range a.Dex {
			if !profiled[d] {
				s.Unprofiled = append(s.Unprofiled, d.Name)
			}
		}
	}
	return s
}

func summarizeDex(pair app.Pair, hasApp bool) dexSummary {
	e := pair.Entry
	d := dexSummary{
		Key: e.Key, Checksum: fmt.Sprintf("%08x", e.Checksum), NumTypes: known(e.NumTypes), NumMethods: known(e.NumMethods),
		Counts: Counts(e.Counts()), Status: "unchecked", pair: pair,
	}
	if hasApp {
		d.Status = pair.Fit.String()
	}
	if pair.Renamed() {
		d.Status = statusRenamed
	}
	if pair.Dex != nil {
		d.AppDex, d.Module = pair.Dex.Name, pair.Dex.Module
	}
	return d
}

// Print writes the summary for a person.
func (s *Summary) Print(out *cmdline.Printer) error {
	out.Printf("%s\n", cmdline.Heading(s.name))
	out.Table("  ", s.facts())
	if len(s.Dex) > 0 {
		out.Printf("\n%s\n", cmdline.Heading("Dex files"))
		out.Table("  ", s.dexRows())
	}
	if n := len(s.Unprofiled); n > 0 {
		const most = 5
		more := ""
		if n > most {
			more = fmt.Sprintf(" and %d more", n-most)
		}
		out.Printf("  No entry for %s%s\n", strings.Join(s.Unprofiled[:min(n, most)], ", "), more)
	}
	largestPackages(out, s.Packages)
	if !s.hasApp && len(s.Dex) > 0 {
		out.Printf("\nAdd --apk with the app to match the dex files and to see names.\n")
	}
	return out.Flush()
}

func largestPackages(out *cmdline.Printer, packages []listing.Package) {
	if n := len(packages); n > 0 {
		const most = 10
		out.Printf("\n%s\n", cmdline.Heading(fmt.Sprintf("Largest packages (%d of %s)", min(n, most), cmdline.Count(n))))
		rows := [][]any{{"Methods", "Classes", "Package"}}
		for _, pkg := range packages[:min(n, most)] {
			rows = append(rows, []any{cmdline.Count(pkg.Methods), cmdline.Count(pkg.Classes), cmp.Or(pkg.Name, "(no package)")})
		}
		out.Table("  ", rows)
	}
}

func (s *Summary) facts() [][]any {
	if s.Format == codec.NoVersion {
		return [][]any{{"Format", "none: Android takes zero bytes as an empty profile"}}
	}
	kind := ""
	if s.Boot {
		kind = " (boot image)"
	}
	rows := [][]any{{"Format", fmt.Sprintf("%s%s, for %s", s.Format, kind, android.Readers(s.Format))}}
	switch {
	case s.deflated:
		rows = append(rows, []any{"", cmdline.Bad("compressed in the APK, so profileinstaller will not install it")})
	case s.shipped:
		rows = append(rows, []any{"", "on a device, profileinstaller converts it for Android 7.0 and later"})
	}
	size := cmdline.Plural(s.Size, "byte")
	if s.Format.HasFlags() {
		size += fmt.Sprintf(", %s uncompressed", cmdline.Count(s.UncompressedSize))
	}
	rows = append(rows, []any{"Size", size})
	if s.MetaFormat != "" {
		rows = append(rows, []any{".profm", "format " + string(s.MetaFormat)})
	} else if s.shipped {
		rows = append(rows, []any{".profm", cmdline.Bad("none, which Android 7 and Android 12 and later need")})
	}
	c := s.Counts
	rows = append(rows,
		[]any{"Methods", fmt.Sprintf("%s: %s hot, %s startup, %s post-startup",
			cmdline.Count(c.Methods), cmdline.Count(c.Hot), cmdline.Count(c.Startup), cmdline.Count(c.PostStartup))},
		[]any{"Classes", cmdline.Count(c.Classes).String()})
	if c.Caches > 0 {
		rows = append(rows, []any{"Inline caches", cmdline.Count(c.Caches).String()})
	}
	if list := s.NoPreload; list != nil {
		rows = append(rows, []any{"Not to preload", cmdline.Plural(list.Count, "class", "classes") + ", for Android 17"})
		for _, class := range list.Classes[:min(len(list.Classes), 10)] {
			rows = append(rows, []any{"", class})
		}
	}
	if len(s.UnknownSections) > 0 {
		rows = append(rows, []any{"Unknown sections", strings.Trim(fmt.Sprint(s.UnknownSections[:min(len(s.UnknownSections), 10)]), "[]")})
	}
	return rows
}

func (s *Summary) dexRows() [][]any {
	rows := [][]any{{"Key", "Checksum", "Methods", "Classes"}}
	if s.hasApp {
		rows[0] = append(rows[0], "In the app")
	}
	for _, d := range s.Dex {
		row := []any{d.Key, d.Checksum, cmdline.Count(d.Counts.Methods), cmdline.Count(d.Counts.Classes)}
		name := d.AppDex
		if d.Module != "" {
			name += " (in " + d.Module + ")"
		}
		switch {
		case d.Status == statusRenamed:
			row = append(row, cmdline.Caution("matches "+name+", which the key does not name"))
		case d.pair.Fit == app.Exact:
			row = append(row, cmdline.Good("matches "+name))
		case d.pair.Fit == app.Stale:
			row = append(row, cmdline.Bad(fmt.Sprintf("stale: %s has %s", name, d.pair.Dex.Fingerprint())))
		case s.hasApp:
			row = append(row, cmdline.Bad("missing: no such dex file"))
		}
		rows = append(rows, row)
	}
	return rows
}

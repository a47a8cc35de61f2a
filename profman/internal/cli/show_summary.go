package cli

import (
	"archive/zip"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/profile"
)

// summary is what show says of a profile. docs/commands.md has its JSON.
type summary struct {
	File             string            `json:"file"`
	Kind             input.Kind        `json:"kind"`
	Entry            string            `json:"entry,omitempty"`
	Format           codec.Version     `json:"format"`
	Boot             bool              `json:"boot"`
	MinAPI           int               `json:"min_api,omitempty"`
	MaxAPI           int               `json:"max_api,omitempty"`
	Size             int               `json:"size"`
	UncompressedSize int64             `json:"uncompressed_size"`
	MetaFormat       codec.MetaVersion `json:"profm_format,omitempty"`
	Counts           countsJSON        `json:"counts"`
	Dex              []dexSummary      `json:"dex"`
	Unprofiled       []string          `json:"dex_without_entry"`
	Packages         []listing.Package `json:"packages"`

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
	Counts     countsJSON  `json:"counts"`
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

func (o *showOptions) summarize(cmd *cobra.Command, in *inputs, file *input.File, stored *input.Stored, appFile *input.File) (*summary, error) {
	p := stored.Profile
	s := &summary{
		File: file.Name, Kind: file.Kind, Format: stored.Version, Boot: stored.Version.IsBoot(),
		Size: len(stored.Data), UncompressedSize: stored.Size, Counts: countsJSON(p.Counts()),
		Dex: []dexSummary{}, Unprofiled: []string{}, name: stored.Name, hasApp: appFile != nil,
	}
	s.MinAPI, s.MaxAPI = android.APIs(stored.Version)
	if stored.Entry != nil {
		s.Entry = stored.Entry.Name
		s.shipped = file.Kind != input.DM && stored.Version == codec.V010 && !strings.HasSuffix(s.Entry, input.ARTProfileEntry)
		s.deflated = s.Entry == input.APKProfileEntry && stored.Entry.Method != zip.Store
	}
	// Neither of these is needed for most of the summary.
	if meta, err := file.Meta(); err != nil {
		cmdline.Warnf(cmd, "%s", err)
	} else if meta != nil {
		s.MetaFormat = meta.Meta.Version
	}
	cmdline.Status(cmd, "reading the mapping")
	mapping, err := in.mapping(o.mapping, appFile)
	if err != nil && o.mapping != "" {
		return nil, err
	} else if err != nil {
		cmdline.Warnf(cmd, "%s", err)
	}

	cmdline.Status(cmd, "reading the dex files")
	names, err := listing.New(p, appOf(appFile), mapping)
	if err == nil {
		s.Packages, err = names.Packages()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", stored.Name, err)
	}
	profiled := map[*app.Dex]bool{}
	for _, pair := range names.Pairs() {
		s.Dex, profiled[pair.Dex] = append(s.Dex, summarizeDex(pair, s.hasApp)), true
	}
	if s.hasApp {
		for _, d := range appFile.App.Dex {
			if !profiled[d] {
				s.Unprofiled = append(s.Unprofiled, d.Name)
			}
		}
	}
	return s, nil
}

func summarizeDex(pair app.Pair, hasApp bool) dexSummary {
	e := pair.Entry
	d := dexSummary{
		Key: e.Key, Checksum: fmt.Sprintf("%08x", e.Checksum), NumTypes: known(e.NumTypes), NumMethods: known(e.NumMethods),
		Counts: countsJSON(e.Counts()), Status: "unchecked", pair: pair,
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

func (s *summary) print(out *cmdline.Printer) error {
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
	if n := len(s.Packages); n > 0 {
		const most = 10
		out.Printf("\n%s\n", cmdline.Heading(fmt.Sprintf("Largest packages (%d of %s)", min(n, most), cmdline.Count(n))))
		rows := [][]any{{"Methods", "Classes", "Package"}}
		for _, pkg := range s.Packages[:min(n, most)] {
			rows = append(rows, []any{cmdline.Count(pkg.Methods), cmdline.Count(pkg.Classes), cmp.Or(pkg.Name, "(no package)")})
		}
		out.Table("  ", rows)
	}
	if !s.hasApp && len(s.Dex) > 0 {
		out.Printf("\nAdd --apk with the app to match the dex files and to see names.\n")
	}
	return out.Flush()
}

func (s *summary) facts() [][]any {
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
	return rows
}

func (s *summary) dexRows() [][]any {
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

type metaSummary struct {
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

func (o *showOptions) showMeta(cmd *cobra.Command, file *input.File) error {
	stored, err := file.Meta()
	if err != nil {
		return err
	}
	if len(o.apk) > 0 || o.mapping != "" {
		cmdline.Notef(cmd, "a .profm has no checksums, so it cannot be matched with an app; show its profile for that")
	}
	s := metaSummary{file.Name, file.Kind, stored.Meta.Version, []metaDexSummary{}}
	rows := [][]any{{"Key", "Classes", "Type ids"}}
	for _, e := range stored.Meta.Entries {
		s.Dex = append(s.Dex, metaDexSummary{e.Key, known(e.NumTypes), e.ClassDefs.Len()})
		var types any = "unknown"
		if e.NumTypes != profile.Unknown {
			types = cmdline.Count(e.NumTypes)
		}
		rows = append(rows, []any{e.Key, cmdline.Count(e.ClassDefs.Len()), types})
	}
	if o.json {
		return cmdline.WriteJSON(cmd.OutOrStdout(), s)
	}
	serves := "Android 7, and for Android 12 and later"
	if s.Format == codec.Meta001 {
		serves = "Android 7, but not for Android 12 and later"
	}
	out := cmdline.NewPrinter(cmd.OutOrStdout())
	out.Printf("%s\n  A .profm of format %s: it lets its profile be converted for %s\n\n%s\n", cmdline.Heading(s.File), s.Format, serves, cmdline.Heading("Dex files"))
	out.Table("  ", rows)
	return out.Flush()
}

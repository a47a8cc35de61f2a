// Package report writes the page of "profman report": one HTML file that holds
// its own style, script and data, and loads nothing.
package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
)

//go:embed page.html page.css *.js
var assets embed.FS

// barePercent returns the share below which own code is marked as left out.
// None is in an obfuscated app, where the few names that are kept say little.
func barePercent(c *coverage.Coverage) int {
	if c.Verdict == coverage.NeedsMapping {
		return 0
	}
	return 100 * coverage.StrayShare
}

// Report is what the page shows.
type Report struct {
	Check    *check.Result
	Coverage *coverage.Coverage
	API      int  // that Coverage was measured for; 0 for the latest
	Mapped   bool // whether its names went through a mapping
	// Index has the names that rules are matched against, under the mapping that
	// Coverage went through. Without it, no pasted rule selects anything.
	Index *baseline.Index
	// Mapping and DM are the files that the user named, if any, for the commands that the page suggests.
	Mapping, DM string
}

// Share is one owner's code.
type Share struct {
	Owner           build.Owner `json:"owner"`
	Label           string      `json:"label"`
	Bare            bool        `json:"-"` // it is own code, and the profile leaves it out
	coverage.Amount `json:"-"`
}

// Shares returns the code of each owner that has any.
func Shares(c *coverage.Coverage) []Share {
	own, libraries := "The app's own code", "Libraries"
	if c.Verdict == coverage.NeedsMapping {
		own, libraries = "Own, names kept", "Libraries, names kept"
	}
	shares := []Share{}
	for _, s := range []Share{
		{build.Own, own, 100*c.Own.Share() < float64(barePercent(c)), c.Own},
		{build.Library, libraries, false, c.Libraries},
		{build.Obfuscated, "Obfuscated", false, c.Obfuscated},
	} {
		if s.Methods > 0 {
			shares = append(shares, s)
		}
	}
	return shares
}

// page is what page.html sees.
type page struct {
	Report
	Name, Headline, Advice, OwnRule string
	Compiler, Flags, Measured       string
	Facts                           []string
	Alarm                           bool
	Shares                          []Share
	Devices                         DeviceTable
	Data                            *data
	Style                           template.CSS
	Script                          template.JS
	ScriptHash                      string
}

// Write writes the page. Its bytes depend on nothing but r.
func (r Report) Write(w io.Writer) error {
	// The page gets passed around, and where the app lay is nobody's business.
	local := r.Check.WithoutFolders()
	t, err := template.New("page").Funcs(template.FuncMap{
		"text":    term.Safe, // a direction override would reorder the page's own words
		"message": func(s string) string { return term.Safe(local.Replace(s)) },
		"missed":  MissedLists,
		"size":    Size,
		"percent": Percent,
		"count":   cmdline.Plural,
		"width":   func(a coverage.Amount) int { return int(100*a.Share() + 0.5) },
	}).Parse(asset("page.html"))
	if err != nil {
		return err
	}
	script := asset("model.js", "dom.js", "packed.js", "code.js", "match.js", "search.js", "address.js",
		"picks.js", "rules.js", "table.js", "treemap.js", "main.js")
	hash := sha256.Sum256([]byte(script))
	p := page{
		Report: r, Name: local.Replace(r.Check.App), Devices: NewDeviceTable(r.Check), OwnRule: ownRule(r.Coverage), Facts: r.facts(),
		Measured: r.measured(), Compiler: "The latest Android", Flags: strings.Join(strings.Split(r.Coverage.CompiledFlags, ""), " or "),
		Alarm:  r.Coverage.Verdict == coverage.LibrariesOnly || r.Coverage.Verdict == coverage.Nothing || inDoubt(r.Check),
		Shares: Shares(r.Coverage),
		Style:  template.CSS(asset("page.css")), Script: template.JS(script), ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	}
	if r.API != 0 {
		p.Compiler = android.Release{API: r.API}.String()
	}
	p.Headline, p.Advice = Verdict(r.Check, r.Coverage)
	if p.Data, err = r.data(p.Shares); err != nil {
		return err
	}
	return t.Execute(w, p)
}

// asset joins embedded files. A browser hashes a script with LF line ends,
// whatever a checkout made of them.
func asset(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		content, _ := assets.ReadFile(name) // they are compiled in
		text.WriteString(strings.ReplaceAll(string(content), "\r\n", "\n"))
	}
	return text.String()
}

func (r Report) facts() []string {
	var facts []string
	if r.Check.AppID != "" {
		facts = append(facts, r.Check.AppID)
	}
	total := r.Coverage.Total
	facts = append(facts, Size(total.Bytes)+" of bytecode in "+cmdline.Plural(total.Methods, "method"))
	if r.Mapped {
		facts = append(facts, "original names, from the mapping")
	}
	return facts
}

// measured says which profile the figures are for, and why not for the .dm, if they are not.
func (r Report) measured() string {
	text := "No profile takes effect, so none was measured."
	if used := r.Check.Measured; used != nil {
		text = fmt.Sprintf("The figures are for %s, a profile of %s and %s.",
			used.Name, cmdline.Plural(used.Methods, "method"), cmdline.Plural(used.Classes, "class", "classes"))
	}
	if n := len(r.Check.Devices); n > 0 && r.DM != "" {
		if store := r.Check.Devices[n-1].Installs[0]; store.Via != check.ViaDM && store.Reason != "" {
			text += fmt.Sprintf(" %s is not used: %s.", r.DM, store.Reason)
		}
	}
	return text
}

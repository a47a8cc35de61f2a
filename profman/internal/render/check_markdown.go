package render

import (
	"io"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/profman/internal/report"
)

// CheckMarkdown writes the result of a check as a comment for a pull request.
func CheckMarkdown(w io.Writer, r *check.Result) error {
	m := checkComment{local: r.WithoutFolders()}
	if app := Code(m.local.Replace(r.App)); r.OK {
		m.Paragraph("### OK: no findings in %s", app)
	} else {
		m.Paragraph("### FAILED: %s in %s", cmdline.Plural(len(r.Findings), "finding"), app)
	}
	if rows := deviceRows(r); rows != nil {
		m.Table(rows)
	}
	if sentences := legend(r); sentences != nil {
		m.Paragraph("%s", strings.Join(sentences, " "))
	}
	m.findings("Finding", r.Findings)
	m.findings("Note", r.Notes)
	for _, group := range ruleGroups(r.Rules) {
		m.rules(group)
	}
	if r.Startup != nil {
		m.layout(r)
	}
	if r.Since != nil {
		m.changes(r.Since)
	}
	if r.Recording != nil {
		m.missed(r.Recording)
	}
	return m.Write(w)
}

type checkComment struct {
	Markdown
	local *strings.Replacer
}

func (m *checkComment) findings(label string, list []check.Finding) {
	const unfolded = 10
	var rows [][]any
	var rest []string
	for i, f := range oneOfEachFirst(list) {
		if message := m.local.Replace(f.Message); i < unfolded {
			rows = append(rows, []any{label, Code(f.Code), message, f.Fix})
		} else {
			rest = append(rest, string(f.Code)+": "+message)
		}
	}
	m.List("**%s** %s: %s %s", rows)
	m.Folded(cmdline.Plural(len(rest), "more "+strings.ToLower(label)), rest)
}

func (m *checkComment) rules(group ruleGroup) {
	const mostPackages = 10
	m.Paragraph("**%s:** %s", group.title, group.counts.Summary())
	table := [][]any{{"Package", "Dead", "Not shipped"}}
	var lines []string
	for _, p := range group.packages {
		counts := map[check.RuleKind]cmdline.Count{}
		for _, rule := range p.Rules {
			if rule.Kind.Counts() {
				rule.File = m.local.Replace(rule.File)
				lines = append(lines, describeRule(rule))
				counts[rule.Kind]++
			}
		}
		if group.own && len(counts) > 0 && len(table) <= mostPackages {
			table = append(table, []any{Code(packageName(p.Name)), counts[check.Dead], counts[check.NotShipped]})
		}
	}
	m.Table(table)
	m.Folded(cmdline.Plural(len(lines), "rule")+" without effect", lines)
}

func (m *checkComment) layout(r *check.Result) {
	m.Paragraph("**Start-up:** %s", strings.TrimSpace(describeLayout(r)+" "+describeOthers(r.Startup)))
	table := [][]any{{"File", "Start-up classes", "All classes", "Start-up code", "All code"}}
	for _, d := range r.Startup.Dex {
		table = append(table, []any{d.Name, cmdline.Count(d.StartupClasses), cmdline.Count(d.Classes), report.Size(d.StartupBytes), report.Size(d.Bytes)})
	}
	m.Table(table)
}

func (m *checkComment) changes(c *check.Changes) {
	var died, added []string
	for _, rule := range c.Died {
		rule.File = m.local.Replace(rule.File)
		died = append(died, describeDied(rule))
	}
	for _, class := range c.New {
		added = append(added, describeNew(class))
	}
	m.Paragraph("**Died since %s:** %s", Code(m.local.Replace(c.App)), describeDeaths(c))
	m.Folded(cmdline.Plural(len(died), "rule"), died)
	m.Paragraph("**New and uncovered:** %s", describeGrowth(c))
	m.Folded(cmdline.Plural(len(added), "class", "classes"), added)
	verdict, rule := regenerate(c)
	m.Paragraph("**%s** %s", verdict, rule)
}

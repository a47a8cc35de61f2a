package render

import (
	"fmt"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/profman/internal/report"
)

// Report prints a check, and then the gist of the page that was written to path.
func Report(out *cmdline.Printer, r *check.Result, path string, all bool) {
	headline, _ := report.Verdict(r, r.Coverage)
	gist := &section{head: []line{linef(""), linef("%s.", cmdline.Heading(headline))}}
	for _, s := range report.Shares(r.Coverage) {
		gist.table = append(gist.table, []any{s.Label, fmt.Sprintf("%4s of %s", report.Percent(s.Amount), report.Size(s.Bytes))})
	}
	if hint := report.Hint(r.Coverage); hint != "" {
		gist.tail = append(gist.tail, linef("%s", hint))
	}
	gist.tail = append(gist.tail, linef("Wrote %s", path))
	printSections(out, append(checkSections(r, all), gist), roomFor(all))
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/profman/internal/render"
)

func (o *showOptions) showRuleText(cmd *cobra.Command, file *input.File) error {
	if o.rules || len(o.apk) > 0 || o.mapping != "" {
		return cmdline.Usagef(`%s holds rules already, so --rules, --apk and --mapping do not apply; "profman check APP --rules" holds them against an app`, file.Name)
	}
	parsed, err := file.Rules(rules.Standard)
	if err != nil {
		return err
	} else if parsed == nil { // an AAR without rules
		parsed = new(rules.File)
	}
	if err := rules.BadLines(parsed); err != nil {
		return err
	}
	return show(cmd, o.json, render.RuleText{File: file.Name, Kind: file.Kind, RuleSummary: listing.SummarizeRules(parsed)})
}

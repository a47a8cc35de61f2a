package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

// printFormat is the value of --format, in the commands whose result suits a pull request.
type printFormat string

const (
	asText     printFormat = "text"
	asMarkdown printFormat = "markdown"
)

// printFormatFlag adds --format to a command that has --json already.
func printFormatFlag(cmd *cobra.Command, format *printFormat) {
	*format = asText
	cmd.Flags().Var(format, "format", "print the result as text, or as markdown for a pull request")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	_ = cmd.RegisterFlagCompletionFunc("format",
		cobra.FixedCompletions([]cobra.Completion{string(asText), string(asMarkdown)}, cobra.ShellCompDirectiveNoFileComp))
}

func (f *printFormat) String() string { return string(*f) }
func (f *printFormat) Type() string   { return "FORMAT" }

func (f *printFormat) Set(text string) error {
	if *f = printFormat(strings.ToLower(text)); *f != asText && *f != asMarkdown {
		return errors.New("want text or markdown")
	}
	return nil
}

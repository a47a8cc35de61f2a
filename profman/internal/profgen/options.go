package profgen

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
)

// option is written "--long VALUE" or "-short VALUE". Short names have up to
// three letters, which no Go flag package reads beside long ones.
type option struct {
	long, short string
	value       string // a placeholder; "" for a switch
	required    bool
	help        string
	writes      filekind.Kind // 0 unless it names an output
}

var (
	apkOption     = option{"apk", "a", "APK", true, "the APK, or any zip of dex files", 0}
	outputOption  = option{"output", "o", "FILE", true, "the profile to write", filekind.Profile}
	textOption    = option{"output", "o", "FILE", true, "the rule file to write", filekind.Rules}
	metaOption    = option{"output-meta", "om", "FILE", false, "the .profm to write", filekind.Meta}
	dmOption      = option{"output-dex-metadata", "odm", "FILE", true, "the .dm to write", filekind.DM}
	mapOption     = option{"map", "m", "FILE", false, "R8's or ProGuard's mapping.txt", 0}
	rulesOption   = option{"profile", "p", "RULES", true, "the rule file", 0}
	profileOption = option{"profile", "p", "PROFILE", true, "the binary profile", 0}
	strictOption  = option{"strict", "s", "", false, "fail if an entry fits no dex file (the default; --strict=false skips it)", 0}
	formatOption  = option{"profile-format", "pf", "FORMAT", false, formatNames + " (default V0_1_0_P)", 0}
)

const formatNames = "V0_1_5_S, V0_1_0_P, V0_0_9_OMR1, V0_0_5_O or V0_0_1_N"

var formats = map[string]codec.Version{
	"":         codec.V010,
	"V0_1_5_S": codec.V015, "V0_1_0_P": codec.V010, "V0_0_9_OMR1": codec.V009, "V0_0_5_O": codec.V005, "V0_0_1_N": codec.V001,
}

var errHelp = errors.New("help was asked for")

func isHelp(arg string) bool { return arg == "-h" || arg == "--help" }

func isBool(arg string) bool { return arg == "true" || arg == "false" }

// get returns an option's value, or "".
func (in *invocation) get(o option) string { return in.values[o.long] }

func (in *invocation) format() codec.Version { return formats[strings.ToUpper(in.get(formatOption))] }

func (in *invocation) parse(c *command, args []string) error {
	in.values = map[string]string{}
	for len(args) > 0 {
		var err error
		switch arg := args[0]; {
		case isHelp(arg):
			return errHelp
		case arg == "--":
			in.operands, args = append(in.operands, args[1:]...), nil
		case !strings.HasPrefix(arg, "-") || arg == input.Stdin:
			in.operands, args = append(in.operands, arg), args[1:]
		default:
			if args, err = in.parseOption(c, args); err != nil {
				return err
			}
		}
	}
	for _, o := range c.options {
		if o.required && in.get(o) == "" {
			return fmt.Errorf("--%s is required", o.long)
		}
	}
	switch n := len(in.operands); {
	case in.format() == codec.NoVersion:
		return fmt.Errorf("--%s is %q; want %s", formatOption.long, in.get(formatOption), formatNames)
	case n == 0 && c.operand != "":
		return fmt.Errorf("%s is missing", c.operand)
	case n > 0 && c.operand == "", n > 1 && !c.repeats:
		return fmt.Errorf("unexpected argument %q", in.operands[n-1])
	}
	return nil
}

// parseOption takes the option at the start of args, and returns the rest.
func (in *invocation) parseOption(c *command, args []string) ([]string, error) {
	name, value, joined := strings.Cut(args[0], "=")
	at := slices.IndexFunc(c.options, func(o option) bool { return name == "--"+o.long || name == "-"+o.short })
	if at < 0 {
		return nil, fmt.Errorf("unknown option %q", name)
	}
	o, rest := c.options[at], args[1:]
	switch {
	case joined:
	case len(rest) > 0 && (o.value != "" || isBool(rest[0])):
		value, rest = rest[0], rest[1:]
	case o.value == "":
		value = "true"
	}
	switch {
	case value == "":
		return nil, fmt.Errorf("%s needs a value", name)
	case o.value == "" && !isBool(value):
		return nil, fmt.Errorf("%s is %q; want true or false", name, value)
	case in.get(o) != "":
		return nil, fmt.Errorf("--%s is given twice", o.long)
	}
	in.values[o.long] = value
	return rest, nil
}

func (c *command) writeUsage(out io.Writer, program string) {
	synopsis := strings.TrimSpace(program + " " + c.operand)
	for _, o := range c.options {
		text := strings.TrimSpace("--" + o.long + " " + o.value)
		if !o.required {
			text = "[" + text + "]"
		}
		synopsis += " " + text
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Usage: %s\n\n%s.\n", synopsis, c.summary)
	for _, o := range c.options {
		fmt.Fprintf(w, "  -%s, --%s %s\t%s\n", o.short, o.long, o.value, o.help)
	}
	w.Flush()
}

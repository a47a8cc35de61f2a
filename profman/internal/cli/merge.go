package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/ship"
	"github.com/artprof/artprof/profman/internal/render"
)

type mergeOptions struct {
	profileOutput
	inputs, apk   []string
	minShare      aggregate.Share
	skipBad, json bool
}

type mergeResult struct {
	render.Written
	Inputs  map[codec.Version]int `json:"inputs"` // by format
	Empty   int                   `json:"empty"`
	Skipped sample                `json:"skipped"`
	Ignored sample                `json:"ignored"`
	Rare    aggregate.Rare        `json:"below_min_share"`
	Losses  []convert.Loss        `json:"lost"`
}

// ruleText stands for rule files among the formats.
const ruleText codec.Version = "rules"

func mergeCommand() *cobra.Command {
	var o mergeOptions
	cmd := &cobra.Command{
		Use:   "merge IN... -o OUT",
		Short: "Merge profiles of any formats, or rule files",
		Long: `Merge profiles of any formats, or rule files.

IN is a profile, a .dm, an APK or an AAB; or rule text or an AAR; or a folder of
profiles or of rule files; or @LIST, a text file with one path on each line.
The order of the inputs never changes the output.

Profiles are merged into the newest of their formats, unless --api names another.
The exit code is 1 if that format could not hold something and --api is absent,
or if --min-share left nothing.`,
		Example: `  profman merge recordings/ --min-share 50 -o steady.prof
  profman merge @devices.txt --apk app.apk --skip-bad -o fleet.prof
  profman merge app/baseline-prof.txt libs/*.aar -o baseline-prof.txt`,
		RunE: o.run,
	}
	cmdline.Input(cmd, filekind.Stored|filekind.Rules|filekind.Library, "IN", "input")
	o.register(cmd)
	cmd.Flag("output").Usage = "the profile, .dm or rule `FILE` to write"
	cmdline.Output(cmd, filekind.Profile|filekind.DM|filekind.Rules, "output")
	cmd.Flags().StringArrayVar(&o.inputs, "input", nil, "one more `IN`, as rules_android passes them")
	cmd.Flags().Var(&o.minShare, "min-share", "keep only what at least this percentage of the inputs saw")
	cmd.Flags().BoolVar(&o.skipBad, "skip-bad", false, "leave out and count inputs that are unreadable, or not for the --apk")
	apkFlag(cmd, &o.apk)
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *mergeOptions) run(cmd *cobra.Command, args []string) error {
	if args = slices.Concat(args, o.inputs); len(args) == 0 {
		return cmdline.Usagef("name at least one profile, rule file, folder or @list")
	}
	var in inputs
	defer in.close()
	appFile, err := in.openApp(o.apk, nil)
	if err != nil {
		return err
	}
	m := &merger{cmd: cmd, skipBad: o.skipBad, mix: aggregate.NewMix(appOf(appFile), o.minShare), skipped: sample{First: []string{}}}
	found := sources{take: m.take, ignored: sample{First: []string{}}}
	found.output, _ = os.Stat(o.output) // nil if it is new
	for i := 0; i < len(args) && err == nil; i++ {
		err = found.addArgument(args[i])
	}
	if err == nil {
		err = m.flush()
	}
	if err != nil {
		return adviseOnMerge(err)
	}
	in.paths = append(in.paths, found.lists...)

	result := mergeResult{Inputs: m.mix.Formats(), Empty: m.empty, Skipped: m.skipped, Ignored: found.ignored, Losses: []convert.Loss{}}
	var data []byte
	switch profiles, texts := len(result.Inputs) > 0, m.text.Count > 0; {
	case m.read == 0:
		return errors.New("the lists name no input")
	case !profiles && !texts && m.skipped.Count > 0:
		return fmt.Errorf("no input is usable; the first: %s", m.skipped.First[0])
	case profiles && texts && !o.skipBad:
		return fmt.Errorf(`%s is rule text, and other inputs are binary profiles; "profman compile" makes a profile of rules, and "profman show --rules" the reverse`, m.text.First[0])
	case profiles:
		result.Skipped.join(m.text, ": text, among binary profiles")
		data, err = o.encodeProfile(cmd, m, appOf(appFile), &result)
	default:
		data, err = o.encodeRules(cmd, &m.rules, &result)
	}
	if err != nil {
		return err
	}
	if err := found.checkReplace(o.output, data); err != nil {
		return err
	}
	out := outfile.Output{Path: o.output, Kind: filekind.Profile | filekind.DM, Data: data}
	if result.Format == ruleText {
		// Build rules give merged text the name of a profile.
		out.Kind, out.AnyName = filekind.Rules, hasExtension(o.output, ".prof")
		if len(data) == 0 {
			out.Kind |= filekind.Profile
		}
	}
	if err := in.outputs(cmd).Write(out); err != nil {
		return err
	}

	if o.json {
		err = cmdline.WriteJSON(cmd.OutOrStdout(), result)
	} else {
		err = o.print(cmdline.NewPrinter(cmd.OutOrStdout()), result, appFile != nil)
	}
	nothingLeft := result.Counts == render.Counts{} && result.Rare != aggregate.Rare{}
	if err == nil && (convert.LosesContent(result.Losses) && o.api.API == 0 || nothingLeft) {
		return cmdline.ErrFinding
	}
	return err
}

// adviseOnMerge adds the way out to an error.
func adviseOnMerge(err error) error {
	if _, builds := errors.AsType[*aggregate.BuildsError](err); builds {
		return fmt.Errorf("%w\nkeep one build with --apk APP --skip-bad, or carry the others over with \"profman migrate\"", err)
	}
	return err
}

func (o *mergeOptions) encodeProfile(cmd *cobra.Command, m *merger, a *app.App, result *mergeResult) ([]byte, error) {
	target := o.target(a)
	target.Format, target.Extras = m.mix.Format(), m.extras
	mixed, err := m.mix.Result(target.Version())
	if err != nil {
		return nil, adviseOnTarget(cmd, adviseOnMerge(err))
	}
	file, err := encode(cmd, mixed.Profile, target)
	if err != nil {
		return nil, err
	}
	result.Written, result.Rare, result.Losses = render.NewWritten(o.output, file.Profile, file.Format), mixed.Rare, append(mixed.Losses, file.Losses...)
	return file.Data, nil
}

// encodeRules also serves if every input is empty, as no bytes are valid both
// as rules and as a profile.
func (o *mergeOptions) encodeRules(cmd *cobra.Command, set *aggregate.RuleSet, result *mergeResult) ([]byte, error) {
	const advice = `"profman compile" makes a profile of them`
	switch {
	case ship.IsDM(o.output) && set.Files() == 0:
		return nil, errors.New("every input is empty, and a .dm cannot be")
	case set.Files() == 0:
	case ship.IsDM(o.output) || o.api.API != 0 || len(o.apk) > 0 || o.installedAs != "":
		return nil, errors.New("the inputs are rules, which merge into text: --apk, --api, --installed-as and a .dm do not apply; " + advice)
	case hasExtension(o.output, ".prof"):
		cmdline.Warnf(cmd, "the inputs are rules, so %s is text; %s", o.output, advice)
	}
	result.Rare, result.Inputs = set.DropRare(o.minShare), map[codec.Version]int{ruleText: set.Files()}
	result.Written = render.Written{Output: o.output, Format: ruleText, Counts: render.Counts(set.Counts())}
	return set.Text(), nil
}

func (o *mergeOptions) print(out *cmdline.Printer, result mergeResult, haveApp bool) error {
	total, formats := 0, ""
	for _, v := range append(codec.Versions(), ruleText) {
		if n := result.Inputs[v]; n > 0 {
			total, formats = total+n, formats+fmt.Sprintf(", %s in format %s", cmdline.Count(n), v)
		}
	}
	out.Printf("Merged %s", cmdline.Plural(total, "input"))
	if len(result.Inputs) > 1 {
		out.Printf(": %s", formats[2:])
	}
	if result.Empty > 0 {
		out.Printf("; %s more held nothing", cmdline.Count(result.Empty))
	}
	out.Printf("\n")
	result.Ignored.print(out, "Ignored "+cmdline.Plural(result.Ignored.Count, "other file")+" in the folders:")
	result.Skipped.print(out, "Skipped "+cmdline.Plural(result.Skipped.Count, "bad input")+":")
	if rare := result.Rare; o.minShare > 0 {
		out.Printf("Kept what at least %s of them saw: dropped %s, %s, and flags of %s\n", cmdline.Count(o.minShare.Of(total)),
			cmdline.Plural(rare.Methods, "method"), cmdline.Plural(rare.Classes, "class", "classes"), cmdline.Plural(rare.Flags, "other method"))
	}
	if result.Format == ruleText {
		out.Printf("Wrote %s: rules for %s\n", result.Output, result.Counts)
	} else {
		result.Written.Print(out, "for "+android.Readers(result.Format))
	}
	render.Losses(out, result.Format, result.Losses, haveApp)
	return out.Flush()
}

func (s sample) print(out *cmdline.Printer, heading string) {
	const most = 5
	if s.Count == 0 {
		return
	}
	out.Printf("%s\n", cmdline.Caution(heading))
	for _, name := range s.First[:min(s.Count, most)] {
		out.Printf("  %s\n", name)
	}
	if s.Count > most {
		out.Printf("  and %s more\n", cmdline.Count(s.Count-most))
	}
}

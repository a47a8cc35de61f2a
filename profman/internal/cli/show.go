package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/recording/source"
	"github.com/artprof/artprof/profman/internal/render"
)

type showOptions struct {
	apk                 []string
	mapping             string
	rules, caches, json bool
}

func showCommand() *cobra.Command {
	var o showOptions
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Summarise a profile, or print it as rules",
		Long: `Summarise a profile, or print it as rules.

FILE is a profile of any version, a .profm, a bprof, a .dm, an APK or an AAB. A
profile holds only numbers, so names need the app: FILE itself, or --apk. Each
entry's dex file is found by its checksum, whatever its key.

FILE may also be a rule file, a folder of them or an AAR. The summary then counts
the rules by flags and by package, and says how many old and new Android compile.

FILE may also be a recording, as "profman import" takes them. The summary then
says what each process ran, and how: compiled ahead, by the JIT or interpreted.

--rules prints sorted UTF-8 text that Gradle and "profman compile" take. If some
entries fit no dex file, it prints the rest and exits 1.`,
		Example: `  profman show app.apk
  profman show app.apk --rules --mapping mapping.txt > baseline-prof.txt
  profman show primary.prof --apk app.apk --rules --inline-caches`,
		Args: cmdline.Args(1, 1, "one profile, rule file, .profm, .dm, APK or AAB"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	cmdline.Input(cmd, filekind.Stored|filekind.Recording|filekind.Meta|filekind.Rules, "FILE")
	apkFlag(cmd, &o.apk)
	mappingFlag(cmd, &o.mapping)
	cmd.Flags().BoolVar(&o.rules, "rules", false, "print the rules alone")
	cmd.Flags().BoolVar(&o.caches, "inline-caches", false, "with --rules, add inline caches and all else that only ART's profman reads")
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *showOptions) run(cmd *cobra.Command, path string) error {
	if o.caches && !o.rules {
		return cmdline.Usagef("--inline-caches goes with --rules")
	}
	var in inputs
	defer in.close()
	file, err := in.open(path)
	if err != nil {
		return err
	}
	b, err := in.build(o.apk, o.mapping, file)
	if err != nil {
		return err
	}
	switch {
	case source.IsRecording(file) && !o.rules:
		return o.showRecording(cmd, file, b)
	case file.Kind == input.Metadata && !o.rules:
		return o.showMeta(cmd, file, b)
	case file.Kind == input.Bprof && !o.rules:
		return o.showOrder(cmd, file, b)
	case file.Kind == input.Rules || file.Kind == input.AAR:
		return o.showRuleText(cmd, file)
	}
	stored, err := file.Profile()
	if err != nil {
		return err
	}
	if b.App == nil && (o.rules && stored.Profile.HasData() || o.mapping != "") {
		return needsApp(file)
	}
	if err := b.Check(); err != nil {
		return err
	}
	if o.rules {
		return o.showRules(cmd, stored, b)
	}
	return o.showSummary(cmd, file, stored, b)
}

func needsApp(file *input.File) error {
	return fmt.Errorf("%s holds only numbers; for names, add --apk with the app that it was made for", file.Name)
}

// show writes a command's result, as JSON or for a person.
func show(cmd *cobra.Command, asJSON bool, result interface{ Print(*cmdline.Printer) error }) error {
	if asJSON {
		return cmdline.WriteJSON(cmd.OutOrStdout(), result)
	}
	return result.Print(cmdline.NewPrinter(cmd.OutOrStdout()))
}

func (o *showOptions) showSummary(cmd *cobra.Command, file *input.File, stored *input.Stored, b *build.Build) error {
	// Most of the summary needs neither a .profm nor an AAB's own mapping.
	meta, err := file.Meta()
	if err != nil {
		cmdline.Warnf(cmd, "%s", err)
	}
	cmdline.Status(cmd, "reading the app")
	if _, err := b.Mapping(); err != nil {
		cmdline.Warnf(cmd, "%s", err)
		b = b.Unmapped()
	}
	names, err := listing.Of(stored.Profile, b)
	var packages []listing.Package
	if err == nil {
		packages, err = names.Packages()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", stored.Name, err)
	}
	summary := render.NewSummary(file, stored, meta, b.App, packages)
	summary.NoPreload = names.NoPreload()
	return show(cmd, o.json, summary)
}

func (o *showOptions) showMeta(cmd *cobra.Command, file *input.File, b *build.Build) error {
	stored, err := file.Meta()
	if err != nil {
		return err
	}
	if b.App != nil || b.HasMapping() {
		cmdline.Notef(cmd, "a .profm has no checksums, so it cannot be matched with an app; show its profile for that")
	}
	return show(cmd, o.json, render.NewMetaSummary(stored))
}

func (o *showOptions) showOrder(cmd *cobra.Command, file *input.File, b *build.Build) error {
	methods, err := file.Order()
	if err != nil {
		return err
	}
	if b.App == nil && b.HasMapping() {
		return needsApp(file)
	}
	steps, err := listing.Order(methods, b)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	if b.App != nil {
		cmdline.Notef(cmd, "a bprof has no checksums, so the names are right only if it was made for %s", b.Name)
	}
	return show(cmd, o.json, &render.Order{File: file.Name, Kind: file.Kind, Methods: steps})
}

type rulesResult struct {
	Rules []string `json:"rules"`
	// Unnamed holds the keys of the entries that fit no dex file.
	Unnamed []string `json:"unnamed"`
}

func (o *showOptions) showRules(cmd *cobra.Command, stored *input.Stored, b *build.Build) error {
	// An AAB's mapping is not applied unasked, so that an AAB and the APK made
	// from it give the same rules, and those compile against either.
	unasked := b.HasMapping() && !b.MappingGiven()
	if unasked {
		b = b.Unmapped()
	}
	names, err := listing.Of(stored.Profile, b)
	if err != nil {
		return fmt.Errorf("%s: %w", stored.Name, err)
	}
	result := rulesResult{Unnamed: []string{}}
	if result.Rules, err = names.Rules(o.caches); err != nil {
		return fmt.Errorf("%s: %w", stored.Name, err)
	}
	for _, pair := range names.Pairs() {
		if pair.Fit == app.Exact || !pair.Entry.HasData() {
			continue
		}
		if len(result.Rules) == 0 {
			return fmt.Errorf("%s is not for %s: %s", stored.Name, b.Name, pair.Misfit())
		}
		cmdline.Warnf(cmd, "left out: %s", pair.Misfit())
		result.Unnamed = append(result.Unnamed, string(pair.Entry.Key))
	}
	if unasked {
		cmdline.Notef(cmd, "these are the dex files' own names; for the source's, give the AAB to --mapping too")
	}

	if o.json {
		err = cmdline.WriteJSON(cmd.OutOrStdout(), result)
	} else {
		size := 0
		for _, rule := range result.Rules {
			size += len(rule) + 1
		}
		text := make([]byte, 0, size)
		for _, rule := range result.Rules {
			text = append(append(text, rule...), '\n')
		}
		err = term.WriteData(cmd.OutOrStdout(), text)
	}
	if err == nil && len(result.Unnamed) > 0 {
		return cmdline.ErrFinding
	}
	return err
}

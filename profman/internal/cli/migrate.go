package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/analysis/migrate"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/ship"
	"github.com/artprof/artprof/profman/internal/render"
)

type migrateOptions struct {
	profileOutput
	from, to               []string
	fromMapping, toMapping string
	minKept                aggregate.Share
	all, json              bool
}

type migrateResult struct {
	render.Written
	*migrate.Result
	LeftOut []convert.Loss `json:"left_out"`
}

func migrateCommand() *cobra.Command {
	o := migrateOptions{minKept: 100}
	cmd := &cobra.Command{
		Use:   "migrate PROFILE --from OLD --to NEW -o OUT",
		Short: "Carry a profile over to another build of the app",
		Long: `Carry a profile over to another build of the app.

PROFILE is a profile, a .dm, an APK or an AAB; the last two are their own --from.
Classes and methods go by name, and inline caches move with their call sites.
Lambdas and other code that each build numbers afresh go by what they do. So does
obfuscated code, unless both mappings are given or the app was only patched.
Whatever has no certain place is left out and listed.

OUT has PROFILE's format and style of keys. It is written even if the exit code
is 1, which says that less than --min-kept was carried over.`,
		Example: `  profman migrate original.apk --to patched.apk -o baseline.prof
  profman migrate primary.prof --from v1.apk --to v2.apk --min-kept 90 -o v2.prof
  profman migrate v1.dm --from v1.apk --from-mapping v1.txt --to v2.apk --to-mapping v2.txt -o v2.dm`,
		Args: cmdline.Args(1, 1, "one profile, .dm, APK or AAB"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	cmdline.Input(cmd, filekind.Stored, "PROFILE")
	cmdline.Input(cmd, filekind.App, "from", "to")
	cmdline.Input(cmd, filekind.Mapping, "from-mapping", "to-mapping")
	o.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&o.from, "from", nil, "the `OLD` build, which PROFILE is for: an APK, an AAB or split APKs")
	flags.StringArrayVar(&o.to, "to", nil, "the `NEW` build")
	_ = cmd.MarkFlagRequired("to")
	flags.StringVar(&o.fromMapping, "from-mapping", "", "R8's mapping.txt `FILE` for the old build; an AAB has its own")
	flags.StringVar(&o.toMapping, "to-mapping", "", "R8's mapping.txt `FILE` for the new build")
	flags.Var(&o.minKept, "min-kept", "exit with 1 if less than this percentage is carried over")
	flags.BoolVar(&o.all, "all", false, "list everything that was lost")
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *migrateOptions) run(cmd *cobra.Command, path string) error {
	var in inputs
	defer in.close()
	file, err := in.open(path)
	if err != nil {
		return err
	}
	stored, err := file.Profile()
	switch {
	case err != nil:
		return err
	case !stored.Profile.HasData():
		return fmt.Errorf("%s holds no class or method to carry over", stored.Name)
	case len(o.from) == 0 && !file.HasDex():
		return cmdline.Usagef("name the build that %s is for with --from", file.Name)
	}
	target := o.target(nil)
	target.Format, target.Sorted = stored.Version, true
	if target.Extras, err = ship.ExtrasOf(file, stored); err != nil {
		return err
	}
	target.Extras.ForAnotherBuild()
	if err := target.Check(); err != nil {
		return adviseOnTarget(cmd, err)
	}
	cmdline.Status(cmd, "reading the builds")
	from, err := in.build(o.from, o.fromMapping, file)
	if err != nil {
		return err
	}
	to, err := in.build(o.to, o.toMapping, nil)
	if err != nil {
		return err
	}
	cmdline.Status(cmd, "matching the builds")
	migrated, err := migrate.Between(stored.Profile, from, to)
	if errors.Is(err, migrate.ErrNotForOld) {
		return notForOld(stored, from.App, to.App)
	} else if err != nil {
		return err
	}
	if !migrated.Profile.HasData() {
		return fmt.Errorf("nothing in %s has a place in %s; is it the same app, and if it is obfuscated, are both mappings given?", stored.Name, to.App.Name)
	}

	result := migrateResult{Result: migrated}
	target.App, target.InstalledAs = to.App, cmp.Or(o.installedAs, installedName(stored.Profile, from.App))
	data, err := o.encode(cmd, target, &result)
	if err != nil {
		return err
	}
	if err := in.outputs(cmd).Write(outfile.Output{Path: o.output, Data: data}); err != nil {
		return err
	}
	if o.json {
		err = cmdline.WriteJSON(cmd.OutOrStdout(), result)
	} else {
		err = o.print(cmdline.NewPrinter(cmd.OutOrStdout()), result)
	}
	kept := migrated.Methods.Kept + migrated.Classes.Kept + migrated.Caches.Kept
	total := migrated.Methods.Total + migrated.Classes.Total + migrated.Caches.Total
	if err == nil && (kept < o.minKept.Of(total) || o.minKept == 100 && o.api.API == 0 && convert.LosesContent(result.LeftOut)) {
		return cmdline.ErrFinding
	}
	return err
}

func notForOld(stored *input.Stored, from, to *app.App) error {
	err := fmt.Errorf("%s is not for %s: %s", stored.Name, from.Name, from.Pair(stored.Profile)[0].Misfit())
	if slices.ContainsFunc(to.Pair(stored.Profile), func(pair app.Pair) bool { return pair.Fit == app.Exact }) {
		return fmt.Errorf("%w; it fits %s, so --from and --to may be swapped", err, to.Name)
	}
	return fmt.Errorf("%w; --from must be the build that the profile was made for", err)
}

func (o *migrateOptions) encode(cmd *cobra.Command, target ship.Target, result *migrateResult) ([]byte, error) {
	file, err := encode(cmd, result.Profile, target)
	if err != nil {
		return nil, err
	}
	for _, pair := range file.LeftOut {
		n := pair.Entry.Counts()
		result.Methods.Kept -= n.Methods
		result.Classes.Kept -= n.Classes
		result.Caches.Kept -= n.Caches
	}
	result.Written, result.LeftOut = render.NewWritten(o.output, file.Profile, file.Format), file.Losses
	return file.Data, nil
}

// installedName returns the name that p's keys give the app's main APK, or ""
// if they are bare.
func installedName(p *profile.Profile, a *app.App) (name string) {
	for _, pair := range a.Pair(p) {
		if apk, _, _ := pair.Entry.Key.Parts(); apk != "" && pair.Fit == app.Exact {
			if pair.Dex.Module == "" {
				return apk
			}
			name = app.BaseAPK
		}
	}
	return name
}

var lossReasons = []struct {
	migrate.Reason
	text string
}{
	{migrate.NotForOld, "entries that are not for the old build"},
	{migrate.Removed, "not in the new build"},
	{migrate.Changed, "with a generated name, and code that the new build does not have"},
	{migrate.Ambiguous, "with a generated name, and code that other code shares"},
	{migrate.SiteMoved, "inline caches whose call is gone, or cannot be told from another"},
	{migrate.TypeLost, "inline caches with a receiver class that was lost"},
}

func (o *migrateOptions) print(out *cmdline.Printer, r migrateResult) error {
	out.Printf("Carried over %s of %s, %s of %s", cmdline.Count(r.Methods.Kept), cmdline.Plural(r.Methods.Total, "method"),
		cmdline.Count(r.Classes.Kept), cmdline.Plural(r.Classes.Total, "class", "classes"))
	if r.Caches.Total > 0 {
		out.Printf(", %s of %s", cmdline.Count(r.Caches.Kept), cmdline.Plural(r.Caches.Total, "inline cache"))
	}
	if r.Renamed > 0 {
		out.Printf("; %s found by their code under another name", cmdline.Count(r.Renamed))
	}
	out.Printf("\n")
	for _, reason := range lossReasons {
		lost := slices.DeleteFunc(slices.Clone(r.Lost), func(l migrate.Loss) bool { return l.Reason != reason.Reason })
		if len(lost) == 0 {
			continue
		}
		out.Printf("%s\n", cmdline.Caution(fmt.Sprintf("Lost, %s: %s", reason.text, cmdline.Count(len(lost)))))
		const most = 10
		for i, loss := range lost {
			if i == most && !o.all {
				out.Printf("  and %s more (--all lists them)\n", cmdline.Count(len(lost)-most))
				break
			}
			if out.Printf("  %s", loss.Name); loss.PC != nil {
				out.Printf(" at dex pc %d", *loss.PC)
			}
			out.Printf("\n")
		}
	}
	if r.NeedsMappings {
		out.Printf("%s the builds are obfuscated differently, so only unchanged code was placed; give both --from-mapping and --to-mapping\n", cmdline.Caution("Note:"))
	}
	r.Written.Print(out, "for "+android.Readers(r.Format))
	render.Losses(out, r.Format, r.LeftOut, true)
	return out.Flush()
}

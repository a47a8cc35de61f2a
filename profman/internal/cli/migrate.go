package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/analysis/migrate"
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
If such code was edited, its flags go to all that may have taken its place.
Whatever has no place is left out and listed.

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
	if misfit, ok := errors.AsType[*migrate.NotForOldError](err); ok {
		wayOut := "--from must be the build that the profile was made for"
		if misfit.FitsNew {
			wayOut = fmt.Sprintf("it fits %s, so --from and --to may be swapped", to.App.Name)
		}
		return fmt.Errorf("%s is not for %s: %s; %s", stored.Name, from.App.Name, misfit.Misfit, wayOut)
	} else if err != nil {
		return err
	}
	if !migrated.Profile.HasData() {
		return fmt.Errorf("nothing in %s has a place in %s; is it the same app, and if it is obfuscated, are both mappings given?", stored.Name, to.App.Name)
	}

	target.App, target.InstalledAs = to.App, cmp.Or(o.installedAs, migrated.InstalledAs)
	shipped, err := encode(cmd, migrated.Profile, target)
	if err != nil {
		return err
	}
	migrated.LeaveOut(shipped.LeftOut)
	if err := in.outputs(cmd).Write(outfile.Output{Path: o.output, Data: shipped.Data}); err != nil {
		return err
	}
	result := render.Migrated{Written: render.NewWritten(o.output, shipped.Profile, shipped.Format), Result: migrated, LeftOut: shipped.Losses}
	if o.json {
		err = cmdline.WriteJSON(cmd.OutOrStdout(), result)
	} else {
		err = result.Print(cmdline.NewPrinter(cmd.OutOrStdout()), o.all)
	}
	if err == nil && (!migrated.Keeps(o.minKept) || o.minKept == 100 && o.losesUnasked(shipped.Losses)) {
		return cmdline.ErrFinding
	}
	return err
}

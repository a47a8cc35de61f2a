package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/ship"
)

// outputFlag adds the required -o, for a file of one of these kinds.
func outputFlag(cmd *cobra.Command, path *string, kind filekind.Kind, usage string) {
	cmd.Flags().StringVarP(path, "output", "o", "", usage)
	_ = cmd.MarkFlagRequired("output") // fails only for an unknown flag
	cmdline.Output(cmd, kind, "output")
}

// outputs returns the set through which cmd writes. It also protects the files
// that were found in folders.
func (in *inputs) outputs(cmd *cobra.Command) *outfile.Set {
	files := cmdline.Files(cmd)
	files.Protect(in.paths...)
	return files
}

// apiLevel is the value of --api. Its API is 0 if the flag is absent.
type apiLevel struct{ android.Release }

func apiFlag(cmd *cobra.Command, level *apiLevel, usage string) {
	cmd.Flags().Var(level, "api", usage)
	_ = cmd.RegisterFlagCompletionFunc("api", func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var levels []cobra.Completion
		for api := android.MinAPI; api <= android.LatestAPI; api++ {
			release, _ := android.ForAPI(api)
			levels = append(levels, cobra.CompletionWithDesc(strconv.Itoa(api), release.String()))
		}
		return levels, cobra.ShellCompDirectiveNoFileComp
	})
}

func (l *apiLevel) String() string { return strconv.Itoa(l.API) }
func (l *apiLevel) Type() string   { return "N" }

func (l *apiLevel) Set(text string) (err error) {
	api, err := strconv.Atoi(strings.TrimSpace(text)) // adb shell may add a CR
	if err != nil {
		return errors.New("want an API level, such as 34 for Android 14")
	}
	l.Release, err = android.ForAPI(api)
	return err
}

// profileOutput is the flags of a command that writes a profile or a .dm.
type profileOutput struct {
	output, installedAs string
	api                 apiLevel
}

func (o *profileOutput) register(cmd *cobra.Command) {
	outputFlag(cmd, &o.output, filekind.Profile|filekind.DM, "the profile or .dm `FILE` to write")
	apiFlag(cmd, &o.api, "write the format of API level `N`")
	cmd.Flags().StringVar(&o.installedAs, "installed-as", "", "key the entries for an APK with this `NAME` on the device, usually "+app.BaseAPK)
	cmdline.NotFile(cmd, "installed-as")
}

// target returns what the flags ask for. a may be nil.
func (o *profileOutput) target(a *app.App) ship.Target {
	return ship.Target{API: o.api.API, DM: ship.IsDM(o.output), InstalledAs: o.installedAs, App: a}
}

// losesUnasked reports whether losses are a finding. Whoever names an API level
// has chosen its format, and what that cannot hold.
func (o *profileOutput) losesUnasked(losses []convert.Loss) bool {
	return o.api.API == 0 && convert.LosesContent(losses)
}

// encode makes the file, and warns of entries that Android will not use.
func encode(cmd *cobra.Command, p *profile.Profile, t ship.Target) (*ship.File, error) {
	file, err := ship.Encode(p, t)
	if err != nil {
		return nil, adviseOnTarget(cmd, err)
	}
	warnOfEntries(cmd, file)
	return file, nil
}

func warnOfEntries(cmd *cobra.Command, file *ship.File) {
	for _, pair := range file.Misfits {
		cmdline.Warnf(cmd, "%s; Android will ignore it", pair.Misfit())
	}
	for _, pair := range file.LeftOut {
		if pair.Fit == app.Exact {
			cmdline.Warnf(cmd, "left out: entry %.80q is for %s, which takes a .dm of its own; give its APK alone to --apk", pair.Entry.Key, pair.Dex.Module)
		} else {
			cmdline.Warnf(cmd, "left out, or Android would refuse the .dm: %s", pair.Misfit())
		}
	}
}

// adviseOnTarget adds the way out to an error of package ship, which may be nil.
func adviseOnTarget(cmd *cobra.Command, err error) error {
	switch {
	case errors.Is(err, ship.ErrNeedsAPI):
		return cmdline.Usagef("%w, so give its API level with --api (adb shell getprop ro.build.version.sdk)", err)
	case errors.As(err, new(*ship.APKNameError)):
		return cmdline.Usagef("--installed-as %w", err)
	case errors.As(err, new(*ship.NoDMError)):
		return fmt.Errorf("%w; write a .prof instead", err)
	case errors.As(err, new(*codec.SizeError)):
		return fmt.Errorf("%w that Android sets; use fewer rules or narrower wildcards", err)
	case errors.Is(err, convert.ErrNeedsAppOrMeta) && cmd.Flag("meta") != nil:
		return fmt.Errorf("%w; add --apk or --meta", err)
	case errors.Is(err, convert.ErrNeedsAppOrMeta), errors.Is(err, convert.ErrNeedsApp):
		return fmt.Errorf("%w; add --apk", err)
	}
	return err
}

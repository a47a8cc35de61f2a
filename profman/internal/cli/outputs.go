package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/profile"
)

// outputFlag adds the required -o.
func outputFlag(cmd *cobra.Command, path *string, usage string) {
	cmd.Flags().VarP(outputPath{cmd, path}, "output", "o", usage)
	_ = cmd.MarkFlagRequired("output") // fails only for an unknown flag
}

type outputPath struct {
	cmd  *cobra.Command
	path *string
}

func (o outputPath) String() string { return *o.path }
func (o outputPath) Type() string   { return "FILE" }

func (o outputPath) Set(path string) error {
	if path == "" || path == "-" {
		return errors.New("want a file's name")
	}
	// With -o /dev/stdout, the report must not run into the output.
	if stdout, ok := o.cmd.OutOrStdout().(interface{ Stat() (os.FileInfo, error) }); ok {
		own, ownErr := stdout.Stat()
		if target, err := os.Stat(path); err == nil && ownErr == nil && os.SameFile(own, target) && target.Mode()&os.ModeDevice == 0 {
			o.cmd.SetOut(o.cmd.ErrOrStderr())
		}
	}
	*o.path = path
	return nil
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

// formatFor returns the format and the size limit for an output made from a
// profile in format own. Without the flag, it stays in that format.
func (l *apiLevel) formatFor(own codec.Version, output string) (v codec.Version, limit int) {
	switch {
	case l.API == 0:
		return own, 0
	case own.IsBoot() && !isDM(output) && l.BootVersion().IsBoot():
		return l.BootVersion(), 0
	}
	return l.Version, l.SizeLimit
}

func installedAsFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "installed-as", "", "key the entries for an APK with this `NAME` on the device, usually "+app.BaseAPK)
}

// install applies --installed-as, which may also be the APK's path on the device.
func install(p *profile.Profile, v codec.Version, flag string, a *app.App) error {
	if flag == "" {
		return nil
	}
	name := flag[strings.LastIndexByte(flag, '/')+1:]
	if name == "" || strings.ContainsAny(name, "!:") {
		return cmdline.Usagef("--installed-as wants an APK's file name, such as %s, not %q", app.BaseAPK, flag)
	}
	if err := convert.Install(p, v, name, a); err != nil {
		return fmt.Errorf("--installed-as: %w", err)
	}
	return nil
}

// isDM reports whether an output is to be a .dm archive. Android itself goes by
// the extension.
func isDM(path string) bool { return strings.EqualFold(filepath.Ext(path), ".dm") }

// fitDM leaves in p what a .dm for a's main APK can have, and warns of the rest.
// It does nothing for another kind of output, or without an app.
func fitDM(cmd *cobra.Command, output string, p *profile.Profile, a *app.App) error {
	if !isDM(output) || a == nil {
		return nil
	}
	dropped := convert.FitDM(p, a)
	for _, pair := range dropped {
		if pair.Fit == app.Exact {
			cmdline.Warnf(cmd, "left out: entry %.80q is for %s, which takes a .dm of its own; give its APK alone to --apk", pair.Entry.Key, pair.Dex.Module)
		} else {
			cmdline.Warnf(cmd, "left out, or Android would refuse the .dm: %s", pair.Misfit())
		}
	}
	if len(dropped) > 0 && !p.HasData() {
		return fmt.Errorf("nothing is left for a .dm of the main APK of %s", a.Name)
	}
	return nil
}

// checkName refuses to write what under the extension of another kind of file,
// which the user probably meant to name as an input. own is what's extension.
func checkName(path, what, own string) error {
	switch ext := strings.ToLower(filepath.Ext(path)); ext {
	case own:
	case ".apk", ".aab", ".apks", ".aar", ".jar":
		return fmt.Errorf(`%s would get %s; name it %s, and put it into an app with "profman embed"`, path, what, own)
	case ".txt", ".prof", ".profm":
		return fmt.Errorf("%s would get %s; name it %s", path, what, own)
	}
	return nil
}

// checkOutput refuses a name under which a profile in format v would be of no use.
func checkOutput(path string, v codec.Version) error {
	if err := checkName(path, "a binary profile", ".prof"); err != nil {
		return err
	}
	if first, _ := android.APIs(v); isDM(path) && first != 0 && first < android.FirstDMAPI {
		return fmt.Errorf("format %s is for %s, and no Android before %s installs a .dm; write a .prof instead", v, android.Readers(v), android.Release{API: android.FirstDMAPI})
	}
	return nil
}

// encodeOutput returns the bytes of p for the output at path: a profile in
// format v, or a .dm that holds it. A limit of 0 means the format's own.
func encodeOutput(path string, p *profile.Profile, v codec.Version, limit int, facts convert.Facts) ([]byte, error) {
	if err := checkOutput(path, v); err != nil {
		return nil, err
	}
	data, err := convert.Encode(p, v, limit)
	if _, tooLarge := errors.AsType[*codec.SizeError](err); tooLarge {
		return nil, fmt.Errorf("%w that Android sets; use fewer rules or narrower wildcards", err)
	}
	if err != nil || !isDM(path) {
		return data, err
	}
	return convert.WrapDM(data, p, facts)
}

// countsJSON is a profile's size in --json.
type countsJSON struct {
	Methods     int `json:"methods"`
	Hot         int `json:"hot"`
	Startup     int `json:"startup"`
	PostStartup int `json:"post_startup"`
	Classes     int `json:"classes"`
	Caches      int `json:"inline_caches"`
}

func (c countsJSON) String() string {
	s := cmdline.Plural(c.Methods, "method") + ", " + cmdline.Plural(c.Classes, "class", "classes")
	if c.Caches > 0 {
		s += ", " + cmdline.Plural(c.Caches, "inline cache")
	}
	return s
}

// written describes a profile that a command wrote, for people and in --json.
type written struct {
	Output string        `json:"output"`
	Format codec.Version `json:"format"`
	Counts countsJSON    `json:"counts"`
}

func newWritten(path string, p *profile.Profile, v codec.Version) written {
	return written{path, v, countsJSON(p.Counts())}
}

// print writes one line. purpose says who takes the profile.
func (w written) print(out *cmdline.Printer, purpose string) {
	out.Printf("Wrote %s: %s; format %s, %s\n", w.Output, w.Counts, w.Format, purpose)
}

// printLosses says what format v could not hold.
func printLosses(out *cmdline.Printer, v codec.Version, losses []convert.Loss, haveApp bool) {
	if len(losses) == 0 {
		return
	}
	out.Printf("Left out, as format %s cannot hold them:\n", v)
	var rows [][]any
	for _, loss := range losses {
		what := loss.Kind.String()
		if loss.Kind.NeedsApp() && !haveApp {
			what += "; --apk may save them"
		}
		rows = append(rows, []any{cmdline.Count(loss.Count), what})
	}
	out.Table("  ", rows)
}

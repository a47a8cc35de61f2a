package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/repack"
	"github.com/artprof/artprof/profman/internal/render"
)

type embedOptions struct {
	output string
	json   bool
}

type embedResult struct {
	render.Written
	OK       bool            `json:"ok"`
	Findings []check.Finding `json:"findings"`
	Notes    []check.Finding `json:"notes"`
	Entries  []string        `json:"entries"`
	Losses   []convert.Loss  `json:"lost"`
	Signed   bool            `json:"was_signed"`
	Removed  []string        `json:"removed"`
}

func embedCommand() *cobra.Command {
	var o embedOptions
	cmd := &cobra.Command{
		Use:   "embed APP PROFILE -o OUT",
		Short: "Put a profile into an APK or an AAB",
		Long: `Put a profile and its .profm into a copy of an APK or an AAB.

PROFILE is a binary profile of any format, a .dm, or an app that holds one. It
becomes format 010, and its .profm is derived from the dex files. Other entries
keep their bytes, order and alignment.

OUT is unsigned, since the old signature no longer holds: sign it again.

A profile that does not fit the dex files is refused, with exit code 1.`,
		Example: `  profman compile baseline-prof.txt --apk app.apk -o baseline.prof
  profman embed app.apk baseline.prof -o app-profiled.apk
  apksigner sign --ks release.jks app-profiled.apk`,
		Args: cmdline.Args(2, 2, "an APK or AAB, and a profile"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0], args[1]) },
	}
	cmdline.Input(cmd, filekind.APK|filekind.AAB, "APP")
	cmdline.Input(cmd, filekind.Stored, "PROFILE")
	outputFlag(cmd, &o.output, filekind.APK|filekind.AAB, "the APK or AAB `FILE` to write")
	cmdline.JSONFlag(cmd, &o.json)
	return cmd
}

func (o *embedOptions) run(cmd *cobra.Command, appPath, profilePath string) error {
	var in inputs
	defer in.close()
	target, err := in.keep(input.OpenApp(appPath))
	if err != nil {
		return err
	}
	if err := repack.Supported(target); err != nil {
		return err
	}
	source, err := in.open(profilePath)
	if err != nil {
		return err
	}
	stored, err := source.Profile()
	if err != nil {
		return err
	}

	result := embedResult{Entries: []string{}, Losses: []convert.Loss{}, Removed: []string{}}
	if result.Findings, result.Notes, err = check.Candidate(target, stored); err != nil {
		return err
	}
	if result.OK = len(result.Findings) == 0; result.OK {
		plan, err := repack.New(target, stored.Profile)
		if err != nil {
			return fmt.Errorf("%s: %w", stored.Name, err)
		}
		out := outfile.Output{Path: o.output, Kind: filekind.APK}
		if target.Kind == input.AAB {
			out.Kind = filekind.AAB
		}
		if err := in.outputs(cmd).Stream(out, plan.Write); err != nil {
			return err
		}
		result.Written = render.NewWritten(o.output, plan.Profile, codec.V010)
		result.Losses, result.Signed, result.Removed = plan.Losses, plan.Signed, append(result.Removed, plan.Remove...)
		for _, f := range plan.Put {
			result.Entries = append(result.Entries, f.Name)
		}
	}
	return finishCheck(cmd, o.json, result, result.OK, func(out *cmdline.Printer) { result.print(out, target.Kind) })
}

func (r embedResult) print(out *cmdline.Printer, kind input.Kind) {
	if !r.OK {
		printFindings(out, cmdline.Bad("finding"), r.Findings)
		out.Printf("%s: nothing was written\n", cmdline.Bad("REFUSED"))
		return
	}
	r.Written.Print(out, "in "+r.Entries[0]+" and its .profm")
	if others := r.Entries[2:]; len(others) > 0 {
		out.Printf("Also replaced: %s\n", strings.Join(others, ", "))
	}
	render.Losses(out, r.Format, r.Losses, true)
	printFindings(out, cmdline.Caution("note"), r.Notes)
	signer := "apksigner"
	if kind == input.AAB {
		signer = "jarsigner"
	}
	if r.Signed {
		out.Printf("The old signature no longer holds and was removed. %s\n", cmdline.Heading("Sign it again, with "+signer+"."))
	} else {
		out.Printf("It is not signed. %s\n", cmdline.Heading("Sign it with "+signer+"."))
	}
}

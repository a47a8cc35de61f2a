package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/jitsim/internal/session"
	"github.com/artprof/artprof/jitsim/trace"
)

// The values of --kind.
const (
	guessKind        = "auto"
	sampledKind      = "sampled"
	instrumentedKind = "instrumented"
)

type replayOptions struct {
	session.Options
	apks []string
	kind string
}

func replayCommand() *cobra.Command {
	var o replayOptions
	cmd := &cobra.Command{
		Use:   "replay TRACE...",
		Short: "Play method traces through the model",
		Long: `Play ART method traces through the model. It prints how the app's code divides
among AOT code, the JIT and the interpreter, and ranks the start-up methods that
a profile misses.

A TRACE may be sampled, streaming, cut short or gzipped; "-" is standard input.
Each is taken as one launch of the app, and the results are added up. To record
one from a debuggable or profileable app:

  adb shell am start -S -W --start-profiler /data/local/tmp/app.trace --streaming PACKAGE/ACTIVITY
  adb shell am profile stop PACKAGE
  adb pull /data/local/tmp/app.trace`,
		Example: `  # How much of the run do my rules cover? Fail the build below 90%.
  jitsim replay app.trace --profile baseline-prof.txt --min-coverage 90

  # The same for the profile that a release build ships, in original names.
  jitsim replay app.trace --profile app.apk --mapping mapping.txt

  # Turn two traces into a baseline profile.
  jitsim replay launch.trace scroll.trace --apk app.apk --rules-out baseline-prof.txt

  # What would Android 11 record, and when would it compile?
  jitsim replay app.trace --apk app.apk --art 11 --profile-out primary.prof --timeline jit.json`,
		Args: cmdline.Args(1, -1, "at least one method trace"),
		RunE: o.run,
	}
	cmd.Flags().StringArrayVar(&o.apks, "apk", nil, "the `APP` that was traced: an APK, an AAB, a DEX file, or split APKs (a folder, or repeat the flag)")
	cmdline.Input(cmd, filekind.Trace, "TRACE")
	cmdline.Input(cmd, filekind.App, "apk")
	session.Choice(cmd, &o.kind, "kind", guessKind, "the `KIND` of the traces, which they do not state", guessKind, sampledKind, instrumentedKind)
	o.Register(cmd)
	return cmd
}

func (o *replayOptions) run(cmd *cobra.Command, paths []string) error {
	s, err := session.Open(&o.Options, o.apks)
	if err != nil {
		return err
	}
	defer s.Close()
	for _, path := range paths {
		if err := o.replayFile(cmd, s, path); err != nil {
			return err
		}
	}
	return s.Finish(cmd.OutOrStdout())
}

func (o *replayOptions) replayFile(cmd *cobra.Command, s *session.Session, path string) error {
	if path == "-" {
		return o.replay(cmd, s, "standard input", cmd.InOrStdin())
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s: this is a folder, such as a recording from Xcode's Instruments, not an ART method trace", path)
	}
	return o.replay(cmd, s, path, f)
}

func (o *replayOptions) replay(cmd *cobra.Command, s *session.Session, name string, in io.Reader) error {
	cmdline.Status(cmd, "reading %s", name)
	t, err := trace.Read(in)
	if err == nil {
		defer t.Close()
		if o.kind != guessKind {
			t.Sampled = o.kind == sampledKind
		}
		err = s.Replay(name, t)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

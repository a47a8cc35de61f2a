package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/input"
)

// The values of --kind.
const (
	guessKind        = "auto"
	sampledKind      = "sampled"
	instrumentedKind = "instrumented"
)

type replayOptions struct {
	modelOptions
	apks    []string
	kind    string
	partial bool
}

func replayCommand() *cobra.Command {
	var o replayOptions
	cmd := &cobra.Command{
		Use:   "replay TRACE...",
		Short: "Play method traces through the model",
		Long: `Play ART method traces through the model. It prints how much of the run a
profile covers, ranks the start-up methods that it misses, and says how the app's
code divides among AOT code, the JIT and the interpreter.

A TRACE may be sampled, streaming or gzipped; "-" is standard input.
Each is taken as one launch of the app, and the results are added up. To record
one from a debuggable or profileable app:

  adb shell am start -S -W --start-profiler /data/local/tmp/app.trace --streaming PACKAGE/ACTIVITY
  adb shell am profile stop PACKAGE
  until adb shell tail -c 5 /data/local/tmp/app.trace | grep -q '^\*end'; do sleep 1; done
  adb pull /data/local/tmp/app.trace

The loop waits until ART has written the file. A trace that is cut short is still
reported on, but gives no rules, profile or verdict without --partial.`,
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
	choiceFlag(cmd, &o.kind, "kind", guessKind, "the `KIND` of the traces, which they do not state", guessKind, sampledKind, instrumentedKind)
	cmd.Flags().BoolVar(&o.partial, "partial", false, "let a trace that is cut short give rules, a profile and a verdict")
	o.register(cmd)
	return cmd
}

func (o *replayOptions) run(cmd *cobra.Command, paths []string) error {
	s, err := o.open(o.apks, o.partial)
	if err != nil {
		return err
	}
	defer s.close()
	for _, path := range paths {
		if err := o.replay(s, path); err != nil {
			return err
		}
	}
	return s.finish(cmd.OutOrStdout())
}

func (o *replayOptions) replay(s *session, path string) error {
	f, err := input.OpenHandle(path)
	if err != nil {
		return err
	}
	defer f.Close()
	name := path
	if path == input.Stdin {
		name = "standard input"
	} else if info, err := f.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s: this is a folder, such as a recording from Xcode's Instruments, not an ART method trace", path)
	}
	cmdline.Status(o.cmd, "reading %s", name)
	t, err := trace.Read(f)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer t.Close()
	if o.kind != guessKind {
		t.Sampled = o.kind == sampledKind
	}
	var played int64
	warnings, err := s.Replay(name, t, func(records int) {
		played += int64(records)
		cmdline.Status(o.cmd, "%d%% of %s", 100*played/t.Records, name)
	})
	for _, warning := range warnings {
		cmdline.Warnf(o.cmd, "%s: %s", name, warning)
	}
	return err
}

package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/source"
	"github.com/artprof/artprof/profman/internal/render"
)

// recordingOptions is the flags of a command that draws conclusions from recordings.
type recordingOptions struct{ recording.Options }

func (o *recordingOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.Package, "package", "", "take the processes of the app with this `NAME`, in place of the one in the manifest")
	cmdline.NotFile(cmd, "package")
	cmd.Flags().BoolVar(&o.Partial, "partial", false, "accept a recording that is cut short")
}

// recordings reads recordings of any kind. None stays open.
func (in *inputs) recordings(cmd *cobra.Command, paths []string) (recordings []*recording.Recording, _ error) {
	for _, path := range paths {
		cmdline.Status(cmd, "reading %s", path)
		rec, err := source.Open(path)
		if err != nil {
			return nil, err
		}
		recordings, in.paths = append(recordings, rec), append(in.paths, path)
	}
	return recordings, nil
}

// adviseOnProcess adds the way out to an error, which may be nil, about a
// recording in which the app's process was not found.
func adviseOnProcess(err error) error {
	if e, ok := errors.AsType[*recording.ProcessError](err); ok && len(e.Found) > 0 {
		return fmt.Errorf("%w; give the app that was recorded, or name its process with --package", err)
	}
	return err
}

func warnOf(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmdline.Warnf(cmd, "%s", warning)
	}
}

// showRecording summarises a recording. With an app it shows only that app's
// processes, and checks that they ran that build.
func (o *showOptions) showRecording(cmd *cobra.Command, file *input.File, b *build.Build) error {
	cmdline.Status(cmd, "reading %s", file.Name)
	rec, err := source.Read(file)
	if err != nil {
		return err
	}
	processes, warnings := rec.Processes, rec.Warnings
	if b.App != nil || b.HasMapping() {
		run, err := recording.NewRun(b, recording.Options{})
		if err != nil {
			return err
		}
		if warnings, err = run.Add(rec); err != nil {
			return err
		}
		processes, _ = rec.AppProcesses(run.Package()) // Add has found them
	}
	for _, warning := range warnings {
		cmdline.Warnf(cmd, "%s: %s", file.Name, warning)
	}
	return show(cmd, o.json, render.NewRecording(rec, processes, warnings))
}

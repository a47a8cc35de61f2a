package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/libprofile/analysis/diff"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/profman/internal/render"
)

type diffOptions struct {
	both                        diffBuild
	each                        [2]diffBuild
	all, contentOnly, git, json bool
	format                      printFormat
}

// diffBuild is the flags that name an app and its mapping.
type diffBuild struct {
	apk     []string
	mapping string
}

func diffCommand() *cobra.Command {
	var o diffOptions
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Say how two profiles differ, down to the last byte",
		Long: `Say how two profiles differ, down to the last byte.

A and B are any two of rule text, an AAR, a profile, a .dm, an APK and an AAB, or
two .profm files. Classes and methods are compared by name where their dex files
are at hand, and by index otherwise. Large changes are summed up by package.

The exit code is 0 if the files are identical, 1 if they differ, and 2 for an error.`,
		Example: `  profman diff old/baseline-prof.txt new/baseline-prof.txt
  profman diff official.apk rebuilt.apk
  profman diff baseline-prof.txt app.apk --mapping mapping.txt
  profman diff old.prof new.prof --apk-a old.apk --apk-b new.apk
  git config diff.artprof.command 'profman diff --git --'`,
		Args: func(cmd *cobra.Command, args []string) error {
			if n := len(args); o.git && n != 1 && n != 7 && n != 9 {
				return cmdline.Usagef("--git takes the arguments that git gives a diff driver")
			} else if o.git {
				return nil
			}
			return cmdline.Args(2, 2, "the two files to compare")(cmd, args)
		},
		RunE: o.run,
	}
	cmdline.Input(cmd, filekind.Stored|filekind.Meta|filekind.Rules, "A", "B")
	apkFlag(cmd, &o.both.apk)
	mappingFlag(cmd, &o.both.mapping)
	for i, side := range []struct{ suffix, name string }{{"-a", "A"}, {"-b", "B"}} {
		cmd.Flags().StringArrayVar(&o.each[i].apk, "apk"+side.suffix, nil, "the `APP` of "+side.name+" alone")
		cmd.Flags().StringVar(&o.each[i].mapping, "mapping"+side.suffix, "", "the mapping `FILE` of "+side.name+" alone")
		cmdline.Input(cmd, filekind.App, "apk"+side.suffix)
		cmdline.Input(cmd, filekind.Mapping, "mapping"+side.suffix)
	}
	cmd.Flags().BoolVar(&o.all, "all", false, "list every change, however many there are")
	cmd.Flags().BoolVar(&o.contentOnly, "content-only", false, "exit with 0 if the classes, methods, flags and inline caches are the same")
	cmd.Flags().BoolVar(&o.git, "git", false, "act as git's diff driver: take its arguments, and exit with 0")
	cmdline.JSONFlag(cmd, &o.json)
	printFormatFlag(cmd, &o.format)
	return cmd
}

func (o *diffOptions) run(cmd *cobra.Command, args []string) error {
	if o.git {
		return o.runForGit(cmd, args)
	}
	result, err := o.compare([2]string(args), [2]string(args))
	if err != nil {
		return err
	}
	if err := o.write(cmd, result); err != nil {
		return err
	}
	if v := result.Verdict; v == diff.Identical || o.contentOnly && v.Equivalent() {
		return nil
	}
	return cmdline.ErrFinding
}

// runForGit takes a path and then the file, hash and mode of each version; for
// a rename, the new path follows. Git gives up on every other file if a driver
// fails, so one that cannot be compared is only reported.
func (o *diffOptions) runForGit(cmd *cobra.Command, args []string) error {
	err := errors.New("the merge is not finished")
	if len(args) > 1 {
		names := [2]string{"a/" + args[0], "b/" + args[0]}
		if len(args) > 7 {
			names[1] = "b/" + args[7]
		}
		var result *diff.Result
		if result, err = o.compare([2]string{args[1], args[4]}, names); err == nil {
			return o.write(cmd, result)
		}
	}
	out := cmdline.NewPrinter(cmd.OutOrStdout())
	out.Printf("%s cannot be compared; \"git diff --no-ext-diff\" shows its lines\n", args[0])
	for line := range strings.SplitSeq(err.Error(), "\n") {
		out.Printf("  %s\n", line)
	}
	return out.Flush()
}

// compare compares the files at paths, which are called names.
func (o *diffOptions) compare(paths, names [2]string) (*diff.Result, error) {
	var in inputs
	defer in.close()
	sharedApp, err := in.openApp(o.both.apk, nil)
	if err != nil {
		return nil, err
	}
	openMapping := func(path string) (*input.File, error) {
		if path == "" {
			return nil, nil
		}
		return in.open(path)
	}
	sharedMapping, err := openMapping(o.both.mapping)
	if err != nil {
		return nil, err
	}
	var sides [2]diff.Input
	for i, path := range paths {
		var file, own, mapping *input.File
		if o.git && path == "/dev/null" { // on Windows too
			file, err = input.FromBytes(path, nil)
		} else {
			file, err = in.open(path)
		}
		if err == nil {
			own, err = in.openApp(o.each[i].apk, file)
		}
		if err == nil {
			mapping, err = openMapping(o.each[i].mapping)
		}
		if err != nil {
			return nil, err
		}
		file.Name = names[i]
		sides[i] = diff.Input{File: file, App: cmp.Or(own, sharedApp), Mapping: cmp.Or(mapping, sharedMapping)}
	}
	if sides[0].App == nil && sides[1].App == nil && (sides[0].Mapping != nil || sides[1].Mapping != nil) {
		return nil, cmdline.Usagef("a mapping needs its app; add --apk")
	}
	result, err := diff.Compare(sides[0], sides[1])
	if _, wrong := errors.AsType[*baseline.MismatchError](err); wrong && o.both.mapping != "" {
		return nil, fmt.Errorf("%w; for two builds, give --mapping-a and --mapping-b", err)
	}
	return result, err
}

func (o *diffOptions) write(cmd *cobra.Command, result *diff.Result) error {
	if o.json {
		return cmdline.WriteJSON(cmd.OutOrStdout(), result)
	}
	if o.format == asMarkdown {
		return render.DiffMarkdown(result).Write(cmd.OutOrStdout())
	}
	return render.Diff(cmdline.NewPrinter(cmd.OutOrStdout()), result, o.all)
}

package cmdline

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/input"
)

// Role is what a command does with the value of a flag or an argument.
type Role string

// The roles.
const (
	Undeclared Role = ""
	Reads      Role = "input"
	Writes     Role = "output"
	Adds       Role = "update" // an output that keeps what its file held
	NoFile     Role = "word"
)

// Input declares that names are files of a kind that cmd reads. A name is that
// of a flag, such as "apk", or an argument's in cmd.Use, such as "APP". [Run]
// keeps outputs from replacing them.
func Input(cmd *cobra.Command, kind filekind.Kind, names ...string) { declare(cmd, Reads, kind, names) }

// Output is [Input] for files that cmd writes through [Files]. [Run] refuses a
// path that may not be written before cmd starts.
func Output(cmd *cobra.Command, kind filekind.Kind, names ...string) {
	declare(cmd, Writes, kind, names)
}

// Update is [Output] for a file that cmd adds to with [outfile.Set.Update].
func Update(cmd *cobra.Command, kind filekind.Kind, names ...string) { declare(cmd, Adds, kind, names) }

// NotFile declares that the values of names are not files.
func NotFile(cmd *cobra.Command, names ...string) { declare(cmd, NoFile, 0, names) }

const rolePrefix = "role of "

func declare(cmd *cobra.Command, role Role, kind filekind.Kind, names []string) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	for _, name := range names {
		cmd.Annotations[rolePrefix+name] = string(role) + " " + strconv.Itoa(int(kind))
	}
}

// Param is a flag or an argument that may name a file.
type Param struct {
	Name string // "apk" or "APP"
	// Position counts arguments from 0, and is -1 for a flag.
	Position int
	Repeats  bool
	Role     Role
	Kind     filekind.Kind
}

// Params lists cmd's arguments, and those of its flags that are declared or that
// take any string.
func Params(cmd *cobra.Command) []Param {
	var params []Param
	add := func(p Param, evenUndeclared bool) {
		for c := cmd; c != nil && p.Role == Undeclared; c = c.Parent() {
			role, kind, _ := strings.Cut(c.Annotations[rolePrefix+p.Name], " ")
			n, _ := strconv.Atoi(kind)
			p.Role, p.Kind = Role(role), filekind.Kind(n)
		}
		if evenUndeclared || p.Role != Undeclared {
			params = append(params, p)
		}
	}
	for i, word := range strings.Fields(cmd.Use)[1:] {
		if word = strings.Trim(word, "[]"); word[0] == '-' {
			break
		}
		name, repeats := strings.CutSuffix(word, "...")
		add(Param{Name: strings.Trim(name, "[]"), Position: i, Repeats: repeats}, true)
	}
	for _, flags := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		flags.VisitAll(func(f *pflag.Flag) {
			_, repeats := f.Value.(pflag.SliceValue)
			add(Param{Name: f.Name, Position: -1, Repeats: repeats}, strings.HasPrefix(f.Value.Type(), "string"))
		})
	}
	return params
}

// values returns what the command line gives for p.
func (p Param) values(cmd *cobra.Command, args []string) []string {
	if p.Position >= 0 {
		if args = args[min(p.Position, len(args)):]; !p.Repeats {
			return args[:min(1, len(args))]
		}
		return args
	}
	f := cmd.Flag(p.Name)
	if list, ok := f.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return slices.DeleteFunc([]string{f.Value.String()}, func(value string) bool { return value == "" })
}

// countedValue is a flag's value that knows how often it was set.
type countedValue struct {
	pflag.Value
	times int
}

func (v *countedValue) Set(text string) error {
	v.times++
	return v.Value.Set(text)
}

// countInputFlags prepares cmd for [checkNoInputDropped]. A value cannot refuse a
// second setting by itself, because completion parses the command line twice.
func countInputFlags(cmd *cobra.Command) {
	for _, p := range Params(cmd) {
		if p.Role == Reads && p.Position < 0 && !p.Repeats {
			f := cmd.Flag(p.Name)
			f.Value = &countedValue{Value: f.Value}
		}
	}
}

// checkNoInputDropped refuses a second file for a flag that takes one. The first
// would not be read, and would seem to have passed.
func checkNoInputDropped(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if v, ok := f.Value.(*countedValue); ok && v.times > 1 {
			err = fmt.Errorf("--%s is given %d times, but takes one file", f.Name, v.times)
		}
	})
	return err
}

type filesKey struct{}

// Files returns the set through which a running command writes its outputs. [Run]
// commits it once the command has returned nil or [ErrFinding], so a command
// whose report cannot be printed replaces nothing.
func Files(cmd *cobra.Command) *outfile.Set { return cmd.Context().Value(filesKey{}).(*outfile.Set) }

// planFiles tells [Files] of the declared inputs and outputs.
func planFiles(cmd *cobra.Command, args []string) error {
	params := Params(cmd)
	var outputs []outfile.Output
	for _, p := range params {
		for _, path := range p.values(cmd, args) {
			switch p.Role {
			case Reads:
				if path == input.Stdin {
					Files(cmd).ProtectOpen(os.Stdin)
				} else {
					Files(cmd).Protect(path)
				}
			case Writes, Adds:
				outputs = append(outputs, outfile.Output{Path: path, Kind: p.Kind, Adds: p.Role == Adds})
				if isStdout(cmd, path) {
					cmd.SetOut(cmd.ErrOrStderr()) // the report must not run into the output
				}
			}
		}
	}
	return Files(cmd).Plan(outputs...)
}

func isStdout(cmd *cobra.Command, path string) bool {
	stdout, ok := cmd.OutOrStdout().(interface{ Stat() (fs.FileInfo, error) })
	if !ok {
		return false
	}
	own, ownErr := stdout.Stat()
	target, err := os.Stat(path)
	return err == nil && ownErr == nil && os.SameFile(own, target) && target.Mode()&fs.ModeDevice == 0
}

// Commands lists root and every command below it that can be run.
func Commands(root *cobra.Command) []*cobra.Command {
	var all []*cobra.Command
	if root.Runnable() {
		all = append(all, root)
	}
	for _, cmd := range root.Commands() {
		all = append(all, Commands(cmd)...)
	}
	return all
}

// CheckDeclared returns an error for each flag and argument under root that
// takes any string and has no role, and for each declaration that names nothing.
func CheckDeclared(root *cobra.Command) (errs []error) {
	for _, cmd := range Commands(root) {
		params := Params(cmd)
		for _, p := range params {
			if p.Role == Undeclared {
				errs = append(errs, fmt.Errorf("%s: %s has no role; declare it with cmdline.Input, Output, Update or NotFile", cmd.CommandPath(), p.Name))
			}
		}
		for key := range cmd.Annotations {
			name, ok := strings.CutPrefix(key, rolePrefix)
			if ok && !slices.ContainsFunc(params, func(p Param) bool { return p.Name == name }) {
				errs = append(errs, fmt.Errorf("%s: %s is declared, but is neither a flag nor an argument before the flags in %q", cmd.CommandPath(), name, cmd.Use))
			}
		}
	}
	return errs
}

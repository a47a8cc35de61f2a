package session

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Mapping returns the app's R8 mapping. Nil is a valid one that changes no name.
func (s *Session) Mapping() *r8map.Mapping { return s.mapping }

// CheckOwnOutputs makes sure that the files that a command's own flags name would
// replace no input and no other output. The flags are given without their dashes.
func (s *Session) CheckOwnOutputs(flags ...string) error {
	var inputs []string
	for _, f := range s.files {
		inputs = append(inputs, f.Paths...)
	}
	outputs := s.outputs()
	for _, name := range flags {
		flag := s.options.cmd.Flags().Lookup(name)
		own := output{flag: "--" + name, path: flag.Value.String()}
		if !flag.Changed {
			continue
		} else if own.path == "" {
			return fmt.Errorf("%s needs a file name, and was given an empty one", own.flag)
		}
		if err := outfile.Guard(inputs, own.path); err != nil {
			return err
		}
		for _, other := range outputs {
			if samePath(other.path, own.path) {
				return fmt.Errorf("%s and %s both name %s", other.flag, own.flag, own.path)
			}
		}
		outputs = append(outputs, own)
	}
	return nil
}

func samePath(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// SizeFlag adds a flag that takes a number of bytes, spelled as for --reserved-code-cache.
func SizeFlag(cmd *cobra.Command, size *int64, name, usage string) {
	cmd.Flags().Var((*byteSize)(size), name, usage)
}

package outfile

import (
	"fmt"
	"os"
)

// Guard returns an error if writing any of outputs would destroy one of inputs,
// under whatever name or link. Paths that are "" or do not exist are skipped.
func Guard(inputs []string, outputs ...string) error {
	for _, output := range outputs {
		target, err := os.Stat(output)
		if err != nil || !target.Mode().IsRegular() {
			continue
		}
		for _, input := range inputs {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return fmt.Errorf("writing %s would overwrite the input %s; choose another output", output, input)
			}
		}
	}
	return nil
}

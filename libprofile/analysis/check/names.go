package check

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// WithoutFolders returns a replacer that takes the folders off the files that a
// message names. Use it for whatever gets passed on.
func (r *Result) WithoutFolders() *strings.Replacer {
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	for _, name := range slices.SortedFunc(slices.Values(append([]string{r.App}, r.Inputs...)), longestFirst) {
		var bases []string
		for path := range strings.SplitSeq(name, ", ") { // several files make one name
			bases = append(bases, filepath.Base(path))
		}
		if short := strings.Join(bases, ", "); name != "" && short != name {
			pairs = append(pairs, name, short)
		}
	}
	return strings.NewReplacer(pairs...)
}

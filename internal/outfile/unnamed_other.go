//go:build !linux

package outfile

import "io/fs"

// unnamed returns nil: only Linux can give a name to a file that has none.
func unnamed(string, fs.FileInfo) *temporary { return nil }

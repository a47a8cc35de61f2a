// Package classlib holds the interpreter's built-in classes: a small java.lang and
// the commonest of java.util. Their source is the Java under src, from which
// scripts/build-dex makes classes.dex. Package interp supplies the native methods.
package classlib

import (
	_ "embed"
	"sync"

	"github.com/artprof/artprof/libprofile/dex"
)

//go:embed classes.dex
var data []byte

var parse = sync.OnceValues(func() ([]*dex.File, error) { return dex.Parse(data) })

// Files returns the library's DEX files.
func Files() ([]*dex.File, error) { return parse() }

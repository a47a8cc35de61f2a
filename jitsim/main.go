// Command jitsim runs method traces and DEX bytecode through a model of ART's JIT.
package main

import (
	"os"

	"github.com/artprof/artprof/jitsim/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

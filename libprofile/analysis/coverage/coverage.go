// Package coverage measures how much of an app's code a profile gets compiled
// ahead of time, by package, class and method.
//
// It counts bytes of bytecode and follows ART's speed-profile filter. A small
// method outside the profile can still run compiled, inlined into one inside
// it, so the figures are a lower bound.
package coverage

import (
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Options say how to name and judge the code.
type Options struct {
	Mapping *r8map.Mapping // nil for the names in the DEX files
	API     int            // the API level whose compiler to follow; 0 for the latest
	// Own lists the packages of the app's own code, subpackages included.
	// Without it, that is whatever is not a well-known library.
	Own []string
}

// Coverage is an app's code, and what a profile does for it.
type Coverage struct {
	Verdict Verdict `json:"verdict"`
	// CompiledFlags is the flags that get a method compiled, such as "HS".
	CompiledFlags string `json:"compiled_flags"`
	// OwnPackages is the roots of the app's own code. If there are none, that is
	// whatever is not a well-known library.
	OwnPackages []string  `json:"own_packages"`
	Total       Amount    `json:"total"`
	Own         Amount    `json:"own"`
	Libraries   Amount    `json:"libraries"`
	Obfuscated  Amount    `json:"obfuscated"`
	Packages    []Package `json:"packages"` // by name, then owner
}

// Amount is a quantity of code, and the part of it that is compiled.
type Amount struct {
	Bytes           int `json:"bytes"`
	CompiledBytes   int `json:"compiled_bytes"`
	Methods         int `json:"methods"`
	CompiledMethods int `json:"compiled_methods"`
}

// Share returns the compiled part of the bytes, from 0 to 1.
func (a Amount) Share() float64 { return float64(a.CompiledBytes) / float64(max(a.Bytes, 1)) }

// Add adds b to a.
func (a *Amount) Add(b Amount) {
	a.Bytes += b.Bytes
	a.CompiledBytes += b.CompiledBytes
	a.Methods += b.Methods
	a.CompiledMethods += b.CompiledMethods
}

// Package is the classes of one Java package, without its subpackages. Its
// name and all those in it are in UTF-8.
type Package struct {
	Name  string      `json:"name"` // dotted; "" for the unnamed package
	Owner build.Owner `json:"owner"`
	Amount
	Classes []Class `json:"-"` // by name
}

// Class is a source class that has code in the app. R8 may have moved that code
// to other classes.
type Class struct {
	Descriptor string
	Methods    []Method

	owner uint8 // a position in ownerList
}

// Method is a method that has bytecode.
type Method struct {
	Name  string
	Proto string // "(I)V"
	Bytes int
	Flags profile.Flags
	State State

	file  uint16
	index dex.MethodIndex
}

// Position returns where the app defines the method: the position of its DEX file, and its id.
func (m Method) Position() (file int, index dex.MethodIndex) { return int(m.file), m.index }

// Amount returns the method as a quantity.
func (m Method) Amount() Amount { return amountOf(m.Bytes, m.State) }

func amountOf(bytes int, state State) Amount {
	if state == Compiled {
		return Amount{bytes, bytes, 1, 1}
	}
	return Amount{Bytes: bytes, Methods: 1}
}

// State is what ART's compiler does with a method.
type State uint8

// The states.
const (
	Interpreted State = iota // until the JIT gets to it
	Compiled
	Initializer // never compiled: a static initializer
	TooLarge    // never compiled
	Annotated   // never compiled: it has @NeverCompile
	Shadowed    // never compiled: the platform's class of that name is used
)

// Measure applies a profile to an app. entries[i] is the profile's entry for
// dexes[i], or nil if it has none that ART would use. To apply several profiles,
// or to have the own code found from the application id, use [List].
func Measure(dexes []*app.Dex, entries []*profile.Entry, o Options) (*Coverage, error) {
	b := build.Of(&app.App{Dex: dexes}, o.Mapping)
	owners, err := b.Owners(o.Own...)
	if err != nil {
		return nil, err
	}
	code, err := List(b, owners, false)
	if err != nil {
		return nil, err
	}
	return code.Apply(entries, android.Compiler{API: o.API}), nil
}

// Of adds up packages, and gives the verdict on them.
func Of(packages []Package) *Coverage {
	c := &Coverage{Packages: packages}
	totals := map[build.Owner]*Amount{build.Own: &c.Own, build.Library: &c.Libraries, build.Obfuscated: &c.Obfuscated}
	for _, p := range c.Packages {
		totals[p.Owner].Add(p.Amount)
		c.Total.Add(p.Amount)
	}
	c.Verdict = c.judge()
	return c
}

package coverage

// Verdict is the one thing to know about an app's coverage.
type Verdict string

// The verdicts.
const (
	// Nothing is compiled.
	Nothing Verdict = "nothing"
	// NeedsMapping is an app with too much obfuscated code to tell whose is covered.
	NeedsMapping Verdict = "needs-mapping"
	// NoOwnCode is an app in which only libraries were recognised.
	NoOwnCode Verdict = "no-own-code"
	// LibrariesOnly is a profile that leaves out next to all of the app's own code.
	LibrariesOnly Verdict = "libraries-only"
	// CoversOwn is a profile that reaches the app's own code.
	CoversOwn Verdict = "covers-own"
)

// StrayShare is how much of an app's own code a profile of libraries alone may
// compile. R8 merges some of the app's lambdas with those of its libraries.
const StrayShare = 0.05

func (c *Coverage) judge() Verdict {
	switch own := c.Own.Share(); {
	case c.Total.CompiledMethods == 0:
		return Nothing
	case c.NeedsMapping():
		return NeedsMapping
	case c.Own.Methods == 0:
		return NoOwnCode
	case own < StrayShare && own < c.Libraries.Share()/4:
		return LibrariesOnly
	}
	return CoversOwn
}

// NeedsMapping reports whether too much of the code is obfuscated to tell whose is compiled.
func (c *Coverage) NeedsMapping() bool { return c.Obfuscated.Bytes > c.Total.Bytes/10 }

// OwnKnown reports whether the app's own code could be told from its libraries'.
func (c *Coverage) OwnKnown() bool { return !c.NeedsMapping() && c.Own.Methods > 0 }

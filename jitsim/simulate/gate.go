package simulate

import "fmt"

// Figure is one of the figures of a profile's coverage.
type Figure string

// The figures.
const (
	OfRun     Figure = "run" // by the coverage's measure
	OfMethods Figure = "methods"
	OfStartup Figure = "startup"
)

// Verdict is a figure that can be held against a threshold.
type Verdict struct {
	Percent float64
	Of      string // what was counted, such as "calls"
}

// NothingToCoverError is a run that gives a figure no meaning.
type NothingToCoverError struct{ Of string }

func (e *NothingToCoverError) Error() string {
	return fmt.Sprintf("the run has no %s that a profile could cover", e.Of)
}

// Verdict returns a figure of the report's coverage, if a gate may rest on it. It
// fails as [recording.Run.Reliable] does, or with a [*NothingToCoverError].
func (r *Report) Verdict(figure Figure) (Verdict, error) {
	c := r.Coverage
	v, methods := Verdict{c.Percent, c.Measure.String()}, c.Methods.Total
	switch figure {
	case OfMethods:
		v = Verdict{c.Methods.Percent, "methods"}
	case OfStartup:
		v, methods = Verdict{c.StartupMethods.Percent, "start-up methods"}, c.StartupMethods.Total
	}
	if r.unreliable == nil && methods == 0 {
		return v, &NothingToCoverError{v.Of}
	}
	return v, r.unreliable
}

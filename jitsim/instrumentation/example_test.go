package instrumentation_test

import (
	"fmt"

	"github.com/artprof/artprof/jitsim/instrumentation"
)

// The highest level that any client asks for wins.
func ExampleInstrumentation_ConfigureStubs() {
	in := instrumentation.New(instrumentation.Android16, &instrumentation.Program{})
	in.ConfigureStubs("tracer", instrumentation.Stubs)
	in.ConfigureStubs("debugger", instrumentation.Interpreter)
	fmt.Println(in.Level(), in.Users())
	in.ConfigureStubs("debugger", instrumentation.Nothing)
	fmt.Println(in.Level(), in.Users())
	// Output:
	// interpreter 2
	// stubs 1
}

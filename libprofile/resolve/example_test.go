package resolve_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/resolve"
	"github.com/artprof/artprof/libprofile/rules"
)

// From rules to a profile, and back.
func Example() {
	apk, err := app.Open("../../conformance/app/app.apk", "/data/app/tide/base.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	classpath, err := resolve.Load(apk.Dex)
	if err != nil {
		log.Fatal(err)
	}
	text := rules.Parse("rules.txt", `tide.ui.Chart
HSLtide/app/Station;->poll(Ltide/core/Gauge;)I+Ltide/core/FloatGauge;
HLtide/app/Station;->dredge()V`, rules.Standard)
	p, problems, err := classpath.Build(text.Rules, codec.V015)
	if err != nil {
		log.Fatal(err)
	}
	for _, problem := range problems {
		fmt.Printf("line %d: %s\n", problem.Line, problem.Message)
	}

	bindings, err := resolve.Bind(p, apk.Dex)
	if err != nil {
		log.Fatal(err)
	}
	lines, err := resolve.Lines(bindings, func(resolve.Binding) bool { return true })
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range lines {
		fmt.Println(line)
	}
	// Output:
	// line 3: no match: class tide.app.Station has no method dredge()V
	// HSLtide/app/Station;->poll(Ltide/core/Gauge;)I+]Ltide/core/Gauge;Ltide/core/FloatGauge;
	// Ltide/ui/Chart;
}

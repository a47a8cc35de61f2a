package baseline_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// From rules in the source's names to what they select in an obfuscated app.
func ExampleIndex_Select() {
	apk, err := app.Open("../../conformance/obfuscated/app.apk", app.BaseAPK)
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	mapping, err := r8map.ReadFile("../../conformance/obfuscated/mapping.txt")
	if err != nil {
		log.Fatal(err)
	}
	index, err := baseline.NewIndex(apk.Dex, mapping)
	if err != nil {
		log.Fatal(err)
	}
	text := rules.Parse("rules.txt", `HLtea/Kettle;->wh*(**)**
HLtea/Kettle;->clamp(I)I
HLtea/Kettle;->neverCalled()V`, rules.Standard)
	selection, err := index.Select([]*rules.File{text})
	if err != nil {
		log.Fatal(err)
	}
	for i, rule := range text.Rules {
		fmt.Println(selection.Outcomes[0][i], rule)
	}
	// Output:
	// matched HLtea/Kettle;->wh*(**)**
	// inlined HLtea/Kettle;->clamp(I)I
	// unmatched HLtea/Kettle;->neverCalled()V
}

package stale_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/rules"
)

func Example() {
	bundle, err := build.Open([]string{"../../../conformance/obfuscated/app.aab"}, "")
	if err != nil {
		log.Fatal(err)
	}
	defer bundle.Close()
	file := rules.Parse("rules.txt", "Ltea/Kettle;\nHLtea/Kettle;->clamp(I)I\nLtea/Pot;", rules.Standard)
	judgement, err := stale.Judge(bundle, []*rules.File{file})
	if err != nil {
		log.Fatal(err)
	}
	for i, fate := range judgement.Fates[0] {
		fmt.Println(fate.Kind, file.Rules[i])
	}
	// Output:
	// matched Ltea/Kettle;
	// inlined HLtea/Kettle;->clamp(I)I
	// dead Ltea/Pot;
}

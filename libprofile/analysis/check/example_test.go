package check_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
)

func Example() {
	apk, err := input.Open("../../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	text := rules.Parse("rules.txt", "Ltide/app/Main;\nLtide/app/Gone;", rules.Standard)
	result, err := check.Run(apk, check.Options{Rules: []*rules.File{text}, MinMatch: 80})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range result.Findings {
		fmt.Println(finding.Code)
	}
	fmt.Println(result.Rules.Packages[0].Rules)
	// Output:
	// no-profile
	// few-rules-match
	// [{rules.txt 2 dead Ltide/app/Gone;}]
}

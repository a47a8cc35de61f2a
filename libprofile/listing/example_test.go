package listing_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
)

func ExampleListing_Rules() {
	apk, err := input.OpenApp("../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	text, err := input.FromBytes("rules.txt", []byte("Ltide/ui/Chart;\nSLtide/app/Station;->berth()I"))
	if err != nil {
		log.Fatal(err)
	}
	p, err := text.ProfileFor(apk, nil)
	if err != nil {
		log.Fatal(err)
	}

	names, err := listing.New(p, apk.App, nil)
	if err != nil {
		log.Fatal(err)
	}
	lines, err := names.Rules(false)
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range lines {
		fmt.Println(line)
	}
	// Output:
	// Ltide/ui/Chart;
	// SLtide/app/Station;->berth()I
}

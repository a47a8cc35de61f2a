package tidy_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/tidy"
)

func Example() {
	file, err := input.FromBytes("rules.txt", []byte("SLtide/Station;->berth()I\ntide.Station\nPLtide/Station;->berth()I\n"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := tidy.File(file, tidy.Options{Hot: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(result.Text))
	// Output:
	// Ltide/Station;
	// HSPLtide/Station;->berth()I
}

package diff_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/analysis/diff"
	"github.com/artprof/artprof/libprofile/input"
)

func Example() {
	a, err := input.FromBytes("old.txt", []byte("HSLtide/app/Station;->berth()I\n"))
	if err != nil {
		log.Fatal(err)
	}
	b, err := input.FromBytes("new.txt", []byte("HSPLtide/app/Station;->berth()I\r\n"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := diff.Compare(diff.Input{File: a}, diff.Input{File: b})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range result.Changes {
		fmt.Println(change.Kind, change.Name, change.A, change.B)
	}
	for _, difference := range result.Differences {
		fmt.Println(difference.Text)
	}
	// Output:
	// flags Ltide/app/Station;->berth()I HS HSP
	// line endings: LF in A, CRLF in B
}

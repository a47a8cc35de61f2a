package migrate_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/analysis/migrate"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
)

func Example() {
	old, err := input.OpenApp("../../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer old.Close()
	next, err := input.OpenApp("../../../conformance/app/app-v2.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer next.Close()
	text := rules.Parse("rules.txt", "HLtide/app/Station;->**(**)**", rules.Standard)
	selection, err := old.Compile([]*rules.File{text}, nil)
	if err != nil {
		log.Fatal(err)
	}

	result, err := migrate.Migrate(selection.Profile, migrate.Build{App: old.App}, migrate.Build{App: next.App})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("kept %d of %d methods\n", result.Methods.Kept, result.Methods.Total)
	for _, loss := range result.Lost {
		fmt.Println(loss.Reason, loss.Name)
	}
	// Output:
	// kept 7 of 8 methods
	// removed HLtide/app/Station;->berth()I
}

package input_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/input"
)

// Rules stand for a profile, as a binary profile, a .dm or an app would.
func ExampleFile_ProfileFor() {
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
	fmt.Println(text.Kind.Noun(), "and", apk.Kind.Noun())
	for _, e := range p.Entries() {
		fmt.Printf("%s: methods %d, classes %d\n", e.Key, e.Counts().Methods, e.Counts().Classes)
	}
	// Output:
	// text and an APK
	// classes.dex: methods 1, classes 0
	// classes2.dex: methods 0, classes 1
}

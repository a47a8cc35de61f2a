package ship_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/ship"
)

// A .dm must be in the format of the device that it is for.
func ExampleEncode() {
	apk, err := input.OpenApp("../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	selection, err := apk.Compile([]*rules.File{rules.Parse("rules.txt", "Ltide/app/Main;", rules.Standard)}, nil)
	if err != nil {
		log.Fatal(err)
	}

	for _, api := range []int{0, 27, 30, 34} {
		file, err := ship.Encode(selection.Profile, ship.Target{API: api, DM: true, App: apk.App})
		if err != nil {
			fmt.Println(err)
			continue
		}
		size, err := ship.Size(file.Profile, file.Format)
		fmt.Println("format", file.Format, file.Size, size, err)
	}
	// Output:
	// a .dm must be in the device's own format
	// format 009 is for Android 8.1 (API 27), and no Android before Android 9 (API 28) installs a .dm
	// format 010 40 40 <nil>
	// format 015 101 101 <nil>
}

package app_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/app"
)

// The DEX files of an APK, with the keys that they have once it is installed.
func ExampleOpen() {
	apk, err := app.Open("../../conformance/app/app.apk", "/data/app/tide/base.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	for _, d := range apk.Dex {
		fmt.Printf("%s: %08x, %d method ids\n", d.Key, d.Checksum, d.NumMethods)
	}
	// Output:
	// base.apk: e2472af2, 44 method ids
	// base.apk!classes2.dex: a1ca35ba, 22 method ids
	// base.apk!classes3.dex: edddb7ca, 489 method ids
}

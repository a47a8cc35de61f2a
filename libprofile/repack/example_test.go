package repack_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/repack"
	"github.com/artprof/artprof/libprofile/rules"
)

func Example() {
	apk, err := input.OpenApp("../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	selection, err := apk.Compile([]*rules.File{rules.Parse("rules.txt", "Ltide/app/Main;", rules.Standard)}, nil)
	if err != nil {
		log.Fatal(err)
	}

	plan, err := repack.New(apk, selection.Profile)
	if err != nil {
		log.Fatal(err)
	}
	var out bytes.Buffer
	if err := plan.Write(&out); err != nil {
		log.Fatal(err)
	}

	unsigned, err := input.FromBytes("unsigned.apk", out.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	stored, err := unsigned.Profile()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stored.Name, stored.Version)
	// Output: unsigned.apk: assets/dexopt/baseline.prof 010
}

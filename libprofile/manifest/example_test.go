package manifest_test

import (
	"fmt"
	"log"
	"os"

	"github.com/artprof/artprof/libprofile/manifest"
)

func ExampleParse() {
	data, err := os.ReadFile("../../conformance/testdata/check/manifest.pb")
	if err != nil {
		log.Fatal(err)
	}
	m, err := manifest.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Package, m.MinAPI)
	// Output: tide.app.beta 31
}

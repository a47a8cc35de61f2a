package coverage_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

func Example() {
	apk, err := input.OpenApp("../../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	defer apk.Close()
	text := rules.Parse("rules.txt", "HLtide/core/**->**(**)**", rules.Standard)
	selection, err := apk.Compile([]*rules.File{text}, nil)
	if err != nil {
		log.Fatal(err)
	}
	var entries []*profile.Entry
	for _, d := range apk.App.Dex {
		entries = append(entries, selection.Profile.Find(profile.Key(d.Name)))
	}

	c, err := coverage.Measure(apk.App.Dex, entries, coverage.Options{Own: []string{"tide.app", "tide.ui"}, API: 34})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Own.CompiledBytes, "bytes of the app's own code:", c.Verdict)
	// Output: 0 bytes of the app's own code: libraries-only
}

package recording_test

import (
	"fmt"
	"log"
	"os"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/methodtrace"
)

func Example() {
	const dir = "../../conformance/real-art/traces/Treadmill/"
	file, err := os.Open(dir + "v2-streaming.trace.gz")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	rec, err := methodtrace.Read("launch", file)
	if err != nil {
		log.Fatal(err)
	}
	b, err := build.Open([]string{dir + "app.dex"}, "")
	if err != nil {
		log.Fatal(err)
	}
	defer b.Close()
	run, _, err := recording.Match(b, recording.Options{}, rec)
	if err != nil {
		log.Fatal(err)
	}

	coverage := run.Against(nil, android.Compiler{}).Coverage()
	fmt.Printf("Without a profile, %d of %d methods are compiled.\n", coverage.Methods.Covered, coverage.Methods.Total)
	rules, _, err := run.Rules()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", rules.Text())
	// Output:
	// Without a profile, 0 of 3 methods are compiled.
	// LTreadmill;
	// HSLTreadmill;->main([Ljava/lang/String;)V
	// HSLTreadmill;->mile(I)I
	// HSLTreadmill;->stride(I)I
}

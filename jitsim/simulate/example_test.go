package simulate_test

import (
	"fmt"
	"log"
	"os"

	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/build"
)

func ExampleSimulation_Replay() {
	const dir = "../../conformance/real-art/traces/Treadmill/"
	b, err := build.Open([]string{dir + "app.dex"}, "")
	if err != nil {
		log.Fatal(err)
	}
	defer b.Close()
	file, err := os.Open(dir + "v2-streaming.trace.gz")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	t, err := trace.Read(file)
	if err != nil {
		log.Fatal(err)
	}
	defer t.Close()

	s, err := simulate.New(simulate.Options{Build: b})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := s.Replay("launch", t, nil); err != nil {
		log.Fatal(err)
	}
	worst := s.Report().Missed.Methods[0]
	fmt.Println(worst.Method, *worst.Calls)
	// Output: LTreadmill;->mile(I)I 80
}

func ExampleSimulation_Execute() {
	b, err := build.Open([]string{"../../examples/inline-caches/Shapes.dex"}, "")
	if err != nil {
		log.Fatal(err)
	}
	defer b.Close()
	s, err := simulate.New(simulate.Options{Build: b})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := s.Execute(simulate.Program{Main: "Shapes"}); err != nil {
		log.Fatal(err)
	}
	saved, err := s.Save(nil, simulate.SaveOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("format", saved.Format, "with inline caches:", saved.Profile.Counts().Caches > 0)
	// Output: format 015 with inline caches: true
}

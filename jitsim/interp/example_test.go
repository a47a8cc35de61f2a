package interp_test

import (
	"fmt"
	"log"
	"os"

	"github.com/artprof/artprof/jitsim/interp"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/app"
)

func ExampleRun() {
	program, err := app.Open("../../conformance/testdata/run/programs/Events.dex", "Events.dex")
	if err != nil {
		log.Fatal(err)
	}
	defer program.Close()
	files, err := app.LoadAll(program.Dex)
	if err != nil {
		log.Fatal(err)
	}
	config, err := jit.Preset(jit.ART16)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := jit.New(config)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := interp.Run(rt, interp.Config{Dexes: files, MainClass: "LEvents;", Stdout: os.Stdout}); err != nil {
		log.Fatal(err)
	}
	rt.Finish()
	fmt.Println(rt.TotalUsage()[jit.Interpreted].Calls, "interpreted calls")
	// Output: 4 interpreted calls
}

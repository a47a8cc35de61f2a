package replay_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/artprof/artprof/jitsim/appcode"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/jitsim/trace"
)

// oneCall is a trace of version 1 in which a method runs for a second.
const oneCall = "*version\n1\n*threads\n1\tmain\n*methods\n0x4\tapp.Main\trun\t()V\n*end\n" +
	"SLOW\x01\x00\x10\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
	"\x01\x04\x00\x00\x00\x00\x00\x00\x00" +
	"\x01\x05\x00\x00\x00\x40\x42\x0f\x00"

func ExamplePlay() {
	t, err := trace.Read(strings.NewReader(oneCall))
	if err != nil {
		log.Fatal(err)
	}
	defer t.Close()
	config, err := jit.Preset(jit.ART16)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := jit.New(config)
	if err != nil {
		log.Fatal(err)
	}
	var byName *appcode.Code // without the app, package names tell its code from Android's
	if err := replay.Play(t, byName, []replay.Target{{Runtime: rt, Bound: replay.Least}}, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", rt.TotalUsage()[jit.Interpreted])
	// Output: {Calls:1 BackEdges:0 Time:1s}
}

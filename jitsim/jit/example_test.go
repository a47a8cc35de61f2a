package jit_test

import (
	"fmt"
	"log"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
)

func Example() {
	config, err := jit.Preset(jit.ART16)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := jit.New(config)
	if err != nil {
		log.Fatal(err)
	}
	class := rt.AddClass(instrumentation.Class{Descriptor: "Lapp/Main;"})
	step := rt.AddMethod(instrumentation.Method{Class: class, Name: "step", Signature: "()V"})
	thread, tier := rt.NewThread(true), jit.Interpreted
	for call := 1; call <= 200_000; call++ {
		rt.Tick(time.Duration(call) * time.Millisecond)
		if frame := thread.Enter(step, jit.Frame{}); frame.Tier != tier {
			tier = frame.Tier
			fmt.Println(tier, "from call", call)
		}
	}
	rt.Finish()
	// Output:
	// baseline from call 65537
	// optimized from call 131072
}

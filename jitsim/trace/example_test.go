package trace_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/artprof/artprof/jitsim/trace"
)

func Example() {
	var file bytes.Buffer
	w := trace.NewWriter(&file, trace.Format{Version: 3})
	thread := w.AddThread(trace.Thread{ID: 1, Name: "main"})
	run := w.AddMethod(trace.Method{Class: "Lapp/Main;", Name: "run", Signature: "()V"})
	w.Write(trace.Event{Thread: thread, Method: run, Action: trace.Enter})
	w.Write(trace.Event{Thread: thread, Method: run, Action: trace.Exit, Time: time.Second, CPU: time.Second})
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	t, err := trace.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	defer t.Close()
	err = t.Events(func(events []trace.Event) error {
		for _, e := range events {
			fmt.Println(e.Time, t.Methods[e.Method].Name, e.Action == trace.Enter)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0s run true
	// 1s run false
}

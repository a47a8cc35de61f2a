package conformance

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/artprof/artprof/jitsim/trace"
)

// scriptMktrace makes a method trace from a description, a line for each step:
//
//	thread NAME    go on in that thread; the first is "main"
//	wait 3ms       let time pass
//	step 0s        set the time between records, which starts as 1us
//	> La/B;->f()V  enter a method
//	< [METHOD]     return from the innermost method, or from the one named
//	! [METHOD]     the same, by an exception
//	N METHOD       make N calls that call nothing
func scriptMktrace(ts *testscript.TestScript, args []string) {
	options := strings.Split(args[0], ",")
	var file bytes.Buffer
	out := io.Writer(&file)
	if slices.Contains(options, "gzip") {
		out = gzip.NewWriter(out)
	}
	format := trace.Format{Version: int(scriptNumber(ts, options[0])), Streaming: slices.Contains(options, "streaming")}
	m := traceMaker{Writer: trace.NewWriter(out, format), step: time.Microsecond, thread: "main",
		threads: map[string]uint16{}, methods: map[string]int32{}, stacks: map[string][]string{}}
	for line := range strings.Lines(ts.ReadFile(args[1])) {
		verb, operand, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch verb {
		case "":
		case "thread":
			m.thread = operand
		case "wait", "step":
			d, err := time.ParseDuration(operand)
			if ts.Check(err); verb == "wait" {
				m.now += d
			} else {
				m.step = d
			}
		case ">":
			m.record(trace.Enter, operand)
		case "<":
			m.record(trace.Exit, operand)
		case "!":
			m.record(trace.Unwind, operand)
		default:
			for range scriptNumber(ts, verb) {
				m.record(trace.Enter, operand)
				m.record(trace.Exit, "")
			}
		}
	}
	ts.Check(m.Close())
	if z, ok := out.(io.Closer); ok {
		ts.Check(z.Close())
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), file.Bytes(), 0o666))
}

type traceMaker struct {
	*trace.Writer
	now, step time.Duration
	thread    string
	threads   map[string]uint16
	methods   map[string]int32
	stacks    map[string][]string // by thread
}

func (m *traceMaker) record(action trace.Action, method string) {
	if stack := m.stacks[m.thread]; action == trace.Enter {
		m.stacks[m.thread] = append(stack, method)
	} else if method == "" {
		method, m.stacks[m.thread] = stack[len(stack)-1], stack[:len(stack)-1]
	}
	if _, ok := m.threads[m.thread]; !ok {
		m.threads[m.thread] = m.AddThread(trace.Thread{ID: uint32(len(m.threads) + 1), Name: m.thread})
	}
	if _, ok := m.methods[method]; !ok {
		class, member, _ := strings.Cut(method, "->")
		name, signature, _ := strings.Cut(member, "(")
		m.methods[method] = m.AddMethod(trace.Method{Class: class, Name: name, Signature: "(" + signature, SourceFile: "Source.java"})
	}
	m.now += m.step
	m.Write(trace.Event{Time: m.now, CPU: m.now, Method: m.methods[method], Thread: m.threads[m.thread], Action: action})
}

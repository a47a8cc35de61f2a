package report

import (
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/recording"
)

func testRecording(b *browser) {
	t := b.t
	app, err := build.Open([]string{"../../../conformance/app/app.apk"}, "")
	must(t, err)
	defer app.Close()
	p := new(recording.Process)
	p.Method(recording.MethodRef{Class: "Ltide/app/Station;", Name: "berth"}).Work[recording.JIT].Events = 3
	p.Method(recording.MethodRef{Class: "Ltide/core/Units;", Name: "toFathoms", Proto: "(I)I"}).Work[recording.JIT].Events = 1
	p.Method(recording.MethodRef{Class: "Ltide/core/Almanac;", Name: "<clinit>"})
	rec := &recording.Recording{Name: "<b>.data", Measure: recording.Events, Processes: []*recording.Process{p}}
	result, err := check.RunBuild(app, check.Options{Recordings: []*recording.Recording{rec}})
	must(t, err)

	b.open(Report{Check: result, Coverage: result.Coverage})
	const rows = `[...document.querySelectorAll("#rows .name")].map(e => [...e.children].slice(1).map(n => n.textContent).join(" ")).join("; ")`
	b.choose("state", "missed")
	b.want(rows, "tide.app own 1 method missed; Station class missed 1 method missed; missed 75.0% berth (): int; "+
		"tide.core own 1 method missed; Units class missed 1 method missed; missed 25.0% toFathoms (int): int")
	b.choose("state", "ran")
	b.want(found, "3 methods")
	b.want(`document.querySelector("#rows .tag:not(.missed).first").parentNode.textContent`, "ran<clinit>()")
	b.want(`document.querySelector("#recorded p").innerText`, "<b>.data:")
	b.want(`document.querySelector("#recorded pre").innerText`, " 75.0%  Ltide/app/Station;->berth()I\n 25.0%  Ltide/core/Units;->toFathoms(I)I\n")
	b.want(steps+".at(-1)", "profman import '<b>.data' --apk app.apk -o recorded.txt")
}

package report

import (
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/recording"
)

func TestRecordingInBrowser(t *testing.T) {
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

	b := startBrowser(t)
	b.visit(save(t, Report{Check: result, Coverage: result.Coverage}))
	const rows = `[...document.querySelectorAll("#rows .name")].map(e => [...e.childNodes].map(n => n.textContent).join(" ")).join("; ")`
	choose := func(state string) {
		b.eval(`(e => { e.value = "` + state + `"; e.onchange() })(document.getElementById("state"))`)
	}
	choose("missed")
	b.want(rows, "tide.app own code 1 method missed; Station class missed 1 method missed; missed 75.0% berth (): int; "+
		"tide.core own code 1 method missed; Units class missed 1 method missed; missed 25.0% toFathoms (int): int")
	choose("ran")
	b.want(found, "3 methods")
	b.want(`document.querySelector("#rows .tag:not(.missed).first").parentNode.textContent`, "ran<clinit>()")
	b.want(`document.querySelector("#recorded p").innerText`, "<b>.data:")
	b.want(`document.querySelector("#recorded pre").innerText`, " 75.0%  Ltide/app/Station;->berth()I\n 25.0%  Ltide/core/Units;->toFathoms(I)I\n")
	if b.frame(); b.problems != nil {
		t.Errorf("the page caused %s", strings.Join(b.problems, "\n"))
	}
}

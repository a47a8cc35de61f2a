package instrumentation

import (
	"slices"
	"testing"
)

func TestEachEventReachesOnlyItsListener(t *testing.T) {
	kinds := []Events{MethodEntered, MethodExited, MethodUnwind, DexPcMoved, FieldRead, FieldWritten, ExceptionCaught, Branch, InvokeVirtualOrInterface}
	for i, kind := range kinds {
		if parsed, err := ParseEvents(kind.String()); kind != 1<<i || parsed != kind || err != nil {
			t.Errorf("%v has bit %#x and parses as %v, %v", kind, uint16(kind), parsed, err)
		}
		in := newInstrumentation(Android7)
		var got []Events
		l := &Listener{func(e *Event) { got = append(got, e.Kind) }}
		in.AddListener(l, kind)
		if in.HandlerTable() != AlternativeHandlerTable || in.Wanted(true) != kind {
			t.Errorf("%v: table %v, wanted %v", kind, in.HandlerTable(), in.Wanted(true))
		}
		check(t, in, state{Nothing, 0, false})
		for _, k := range kinds {
			in.Dispatch(&Event{Kind: k})
		}
		in.RemoveListener(l, kind)
		in.Dispatch(&Event{Kind: kind})
		if !slices.Equal(got, []Events{kind}) || in.IsActive() || in.HandlerTable() != MainHandlerTable {
			t.Errorf("%v: got %v, active afterwards = %v", kind, got, in.IsActive())
		}
	}
}

func TestListenersFillHolesAndMayLeaveDuringDispatch(t *testing.T) {
	in := newInstrumentation(Android7)
	var calls string
	named := func(name string) *Listener { return &Listener{func(*Event) { calls += name }} }
	a, b, c := &Listener{}, named("b"), named("c")
	a.Handle = func(*Event) {
		calls += "a"
		in.RemoveListener(a, Branch)
	}
	for _, l := range []*Listener{a, b, b} {
		in.AddListener(l, Branch)
	}
	in.Dispatch(&Event{Kind: Branch})
	in.AddListener(c, Branch)
	in.Dispatch(&Event{Kind: Branch})
	if want := "abb" + "cbb"; calls != want {
		t.Errorf("calls = %q, want %q", calls, want)
	}
}

func TestCompiledFramesReportLittle(t *testing.T) {
	in := newInstrumentation(Android7)
	in.AddListener(&Listener{}, AllEvents)
	if got := in.Wanted(false); got != ExceptionCaught {
		t.Errorf("without stubs: %v", got)
	}
	in.ConfigureStubs("A", Stubs)
	if got := in.Wanted(false); got != MethodEntered|MethodExited|MethodUnwind|ExceptionCaught {
		t.Errorf("with stubs: %v", got)
	}
}

func TestParse(t *testing.T) {
	for list, want := range map[string]Events{"all": 0x1ff, "method-entered, FIELD_READ": 0x11, "": 0, "branch,nope": 0} {
		if got, err := ParseEvents(list); got != want || (err != nil) != (want == 0) {
			t.Errorf("ParseEvents(%q) = %v, %v", list, got, err)
		}
	}
	if level, err := ParseLevel("stubs"); level != Stubs || err != nil {
		t.Errorf("stubs parses as %v, %v", level, err)
	}
	if _, err := ParseLevel("hooks"); err == nil {
		t.Error("an unknown level was accepted")
	}
}

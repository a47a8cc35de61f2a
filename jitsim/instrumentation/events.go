package instrumentation

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// Events is a set of event kinds. The bits have ART's values.
type Events uint16

// The nine events.
const (
	MethodEntered            Events = 1 << iota // before the first instruction
	MethodExited                                // a normal return
	MethodUnwind                                // an exception pops the frame; replaces MethodExited
	DexPcMoved                                  // before each instruction
	FieldRead                                   // a field load
	FieldWritten                                // a field store
	ExceptionCaught                             // despite ART's name for it, once at the throw
	Branch                                      // a branch instruction
	InvokeVirtualOrInterface                    // after dispatch, before the call

	AllEvents Events = 1<<iota - 1

	stubEvents = MethodEntered | MethodExited | MethodUnwind
)

var eventNames = [...]string{
	"MethodEntered", "MethodExited", "MethodUnwind", "DexPcMoved", "FieldRead",
	"FieldWritten", "ExceptionCaught", "Branch", "InvokeVirtualOrInterface",
}

// String returns the names of the events in the set, separated by commas.
func (e Events) String() string {
	var names []string
	for i, name := range eventNames {
		if e&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// ParseEvents reads a list of event names separated by commas, or "all". It
// ignores case, hyphens and underscores, so "method-entered" is a name too.
func ParseEvents(list string) (Events, error) {
	var set Events
	for word := range strings.SplitSeq(list, ",") {
		bare := strings.NewReplacer("-", "", "_", "", " ", "").Replace(word)
		i := slices.IndexFunc(eventNames[:], func(name string) bool { return strings.EqualFold(name, bare) })
		switch {
		case i >= 0:
			set |= 1 << i
		case strings.EqualFold(bare, "all"):
			set = AllEvents
		default:
			return 0, fmt.Errorf("unknown event %q (want all, or any of %s)", word, strings.Join(eventNames[:], ", "))
		}
	}
	return set, nil
}

// Event is one thing that happened in a frame. The source of the event chooses
// the types of Object and Value.
type Event struct {
	Kind   Events // exactly one event
	Thread ThreadID
	Method MethodID // the frame's method; the caller, for InvokeVirtualOrInterface
	DexPC  uint32
	Object any      // the receiver or the field's owner (nil if static), or the exception
	Value  any      // MethodExited: the result; FieldWritten: the new value
	Field  string   // FieldRead and FieldWritten, such as "Lcom/example/Foo;->count:I"
	Offset int32    // Branch: the signed distance in code units
	Callee MethodID // InvokeVirtualOrInterface
}

// Listener receives events. Its address is its identity. Handle may add and
// remove listeners, and must not keep the event.
type Listener struct {
	Handle func(*Event)
}

// HandlerTable names the interpreter's table of instruction handlers.
type HandlerTable uint8

// The alternative table is the one that stops to report events.
const (
	MainHandlerTable HandlerTable = iota
	AlternativeHandlerTable
)

// AddListener puts l in the first hole of each chosen event's list, or at its
// end. A listener added twice is called twice. The level does not change.
func (in *Instrumentation) AddListener(l *Listener, events Events) {
	in.editLists(events, func(list []*Listener) []*Listener {
		if hole := slices.Index(list, nil); hole >= 0 {
			list[hole] = l
			return list
		}
		return append(list, l)
	})
}

// RemoveListener takes l out of each chosen event's list once. It leaves a
// hole, so it is safe during dispatch.
func (in *Instrumentation) RemoveListener(l *Listener, events Events) {
	in.editLists(events, func(list []*Listener) []*Listener {
		if i := slices.Index(list, l); i >= 0 {
			list[i] = nil
		}
		return list
	})
}

func (in *Instrumentation) editLists(events Events, edit func([]*Listener) []*Listener) {
	in.listened = 0
	for i := range in.listeners {
		if events&(1<<i) != 0 {
			in.listeners[i] = edit(in.listeners[i])
		}
		if slices.ContainsFunc(in.listeners[i], func(l *Listener) bool { return l != nil }) {
			in.listened |= 1 << i
		}
	}
	in.changed()
}

// IsActive reports whether any event has a listener.
func (in *Instrumentation) IsActive() bool { return in.listened != 0 }

// Listened returns the events that have a listener.
func (in *Instrumentation) Listened() Events { return in.listened }

// HandlerTable returns the alternative table exactly when there is a listener,
// whatever the level.
func (in *Instrumentation) HandlerTable() HandlerTable {
	if in.IsActive() {
		return AlternativeHandlerTable
	}
	return MainHandlerTable
}

// Wanted returns the events that a frame must report now. An interpreted frame
// reports all that have a listener. A compiled one reports throws and, while
// stubs are installed, entries, exits and unwinds.
func (in *Instrumentation) Wanted(interpreted bool) Events {
	switch {
	case interpreted:
		return in.listened
	case in.level > Nothing:
		return in.listened & (stubEvents | ExceptionCaught)
	default:
		return in.listened & ExceptionCaught
	}
}

// Dispatch hands e to the listeners of its kind, in list order. A source checks
// [Instrumentation.Wanted] first, so that an unwanted event is never built.
func (in *Instrumentation) Dispatch(e *Event) {
	list := &in.listeners[bits.TrailingZeros16(uint16(e.Kind))]
	// The list is read afresh at each step because a listener may change it.
	for i := 0; i < len(*list); i++ {
		if l := (*list)[i]; l != nil {
			l.Handle(e)
		}
	}
}

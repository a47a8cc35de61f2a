// Package record writes down what an executed program does: instrumentation events as
// JSON lines, and calls as an ART method trace.
package record

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/jmath"
	"github.com/artprof/artprof/jitsim/interp"
	"github.com/artprof/artprof/libprofile/dex"
)

// EventStream writes one line of JSON for each event. Its first failure sticks, and
// Flush returns it.
type EventStream struct {
	program *instrumentation.Program
	out     *bufio.Writer
	midLine bool // other text has left a line open
	names   map[instrumentation.MethodID]string
}

// NewEventStream returns a stream of the events of program.
func NewEventStream(program *instrumentation.Program, w io.Writer) *EventStream {
	return &EventStream{program: program, out: bufio.NewWriterSize(w, 64<<10), names: map[instrumentation.MethodID]string{}}
}

// Write puts other text between the events, at once.
func (s *EventStream) Write(text []byte) (int, error) {
	if len(text) > 0 {
		s.midLine = text[len(text)-1] != '\n'
	}
	n, _ := s.out.Write(text)
	return n, s.out.Flush()
}

// Flush writes what is buffered.
func (s *EventStream) Flush() error { return s.out.Flush() }

// Record writes an event.
func (s *EventStream) Record(e *instrumentation.Event) {
	b := s.out.AvailableBuffer()
	if s.midLine {
		b, s.midLine = append(b, '\n'), false
	}
	b = fmt.Appendf(b, `{"event":"%s","method":%s,"dex_pc":%d`, e.Kind, s.name(e.Method), e.DexPC)
	switch e.Kind {
	case instrumentation.Branch:
		b = fmt.Appendf(b, `,"offset":%d`, e.Offset)
	case instrumentation.ExceptionCaught:
		b = fmt.Appendf(b, `,"exception":%s`, jsonValue(e.Object))
	case instrumentation.FieldRead, instrumentation.FieldWritten:
		b = fmt.Appendf(b, `,"object":%s,"field":%s`, jsonValue(e.Object), jsonString(e.Field))
	default:
		b = fmt.Appendf(b, `,"receiver":%s`, jsonValue(e.Object))
	}
	switch {
	case e.Kind == instrumentation.InvokeVirtualOrInterface:
		b = fmt.Appendf(b, `,"callee":%s`, s.name(e.Callee))
	case e.Kind == instrumentation.FieldWritten,
		e.Kind == instrumentation.MethodExited && !strings.HasSuffix(s.program.Methods[e.Method].Signature, ")V"):
		b = fmt.Appendf(b, `,"value":%s`, jsonValue(e.Value))
	}
	_, _ = s.out.Write(append(b, "}\n"...)) // Flush reports it
}

func (s *EventStream) name(m instrumentation.MethodID) string {
	if s.names[m] == "" {
		s.names[m] = jsonString(s.program.MethodName(m))
	}
	return s.names[m]
}

// jsonString quotes text. It escapes what a terminal would act on, and leaves the
// "->" and "<init>" of method names as they are.
func jsonString(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range dex.ToUTF8(text) {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			for _, unit := range utf16.Encode([]rune{r}) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
	}
	return b.String() + `"`
}

func jsonValue(v any) string {
	switch v := v.(type) {
	case interp.Ref:
		if text, ok := v.Text(); ok {
			return `{"class":` + jsonString(v.Class()) + `,"text":` + jsonString(text) + "}"
		}
		return `{"class":` + jsonString(v.Class()) + "}"
	case float32:
		return jsonFloat(float64(v), 32)
	case float64:
		return jsonFloat(v, 64)
	}
	text, _ := json.Marshal(v) // nil, a boolean or an integer
	return string(text)
}

// jsonFloat writes NaN and the infinities, which JSON lacks, as strings.
func jsonFloat(x float64, size int) string {
	text := jmath.Format(x, size)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return jsonString(text)
	}
	return text
}

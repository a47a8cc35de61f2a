package perfetto

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/artprof/artprof/internal/protoscan"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/internal/frames"
)

// How the names of ART's slices start. That of a class being defined is its descriptor.
const (
	jitSlice      = "JIT compiling "
	verifySlice   = "VerifyClass "
	locationSlice = "location="
)

// ftraceBundle reads one processor's events: 2 event, 3 whether some were lost.
func (r *reader) ftraceBundle(bundle protoscan.Message) {
	for bundle.Next() && r.kept <= MaxKept {
		switch bundle.Field {
		case 2:
			r.ftraceEvent(bundle.Message())
		case 3:
			r.loss.kernel = r.loss.kernel || bundle.Uint() != 0
		}
	}
}

// ftraceEvent reads 1 time, 3 print {2 text} and 236 task_rename.
func (r *reader) ftraceEvent(event protoscan.Message) {
	for event.Next() && r.kept <= MaxKept {
		switch event.Field {
		case 1:
			r.saw(event.Uint())
		case 3:
			for print := event.Message(); print.Next() && r.kept <= MaxKept; {
				if print.Field == 2 {
					r.print(print.Bytes())
				}
			}
		case 236:
			r.taskRename(event.Message())
		}
	}
}

// print reads atrace's "B|PID|NAME", which begins a slice.
func (r *reader) print(text []byte) {
	text, begins := bytes.CutPrefix(text, []byte("B|"))
	if !begins {
		return
	}
	digits, name, _ := bytes.Cut(text, []byte("|"))
	if name = bytes.TrimSuffix(name, []byte("\n")); !isARTSlice(name) {
		return
	}
	pid, err := strconv.ParseUint(string(digits), 10, 32)
	if err != nil {
		return
	}
	r.slices++
	p := r.process(uint32(pid))
	if _, repeated := p.seen[string(name)]; repeated {
		return
	}
	if p.seen == nil {
		p.seen = map[string]struct{}{}
	}
	kept := r.keep(name)
	p.seen[kept] = struct{}{}
	r.kept += len(name) + 3*entryCost // what is made of it
	if !p.slice(dex.FromUTF8(kept)) {
		r.cutNames++
	}
}

func isARTSlice(name []byte) bool {
	starts := func(prefix string) bool { return len(name) > len(prefix) && string(name[:len(prefix)]) == prefix }
	return starts("L") && name[len(name)-1] == ';' && bytes.IndexByte(name, ' ') < 0 ||
		starts(jitSlice) || starts(verifySlice) || starts(locationSlice) && bytes.Contains(name, []byte(" filter="))
}

// slice takes in one of ART's slices, and reports whether its name was whole.
func (p *process) slice(name string) bool {
	if method, ok := strings.CutPrefix(name, jitSlice); ok {
		return p.compiling(method)
	}
	if location, ok := strings.CutPrefix(name, locationSlice); ok {
		p.opened(dex.ToUTF8(location))
		return true
	}
	class, ok := name, dex.ValidDescriptor(name)
	if dotted, verified := strings.CutPrefix(name, verifySlice); verified {
		class, ok = dex.FromJavaType(dotted)
	}
	if ok {
		p.AddClass(recording.ClassRef{Descriptor: class})
	}
	return ok
}

// locatedMethod is a compiled method whose slice says which file it is from.
type locatedMethod struct {
	*recording.Method
	location string
}

// compiling reads "int a.B.f(long)", after which Android 11 adds " (baseline=0,
// osr=0)", 12 " (kind=optimized)" instead, and 15 " from LOCATION" too.
func (p *process) compiling(text string) bool {
	end := strings.IndexByte(text, ')') + 1
	class, name, proto, ok := dex.ParseJavaMethod(text[:end])
	if !ok || proto == "" {
		return false
	}
	m := p.Method(recording.MethodRef{Class: class, Name: name, Proto: proto})
	m.Flags |= profile.Hot
	if _, location, located := strings.Cut(text[end:], " from "); located {
		p.located = append(p.located, locatedMethod{m, location})
	}
	return true
}

// markForeign marks the compiled methods that are not the app's. That has to wait
// for the process's name, which may come last.
func (p *process) markForeign() {
	for _, m := range p.located {
		m.Platform = true
	}
	for _, m := range p.located {
		m.Platform = m.Platform && frames.Foreign(m.location, p.Package())
	}
}

// opened reads "ODEX status=S filter=F reason=R".
func (p *process) opened(text string) {
	var file recording.CompiledFile
	text, file.Reason, _ = strings.Cut(text, " reason=")
	text, file.Filter, _ = strings.Cut(text, " filter=")
	file.Location, _, _ = strings.Cut(text, " status=")
	p.Compiled = append(p.Compiled, file)
}

package perfetto

import (
	"strings"

	"github.com/artprof/artprof/internal/protoscan"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/internal/frames"
)

// sampling holds what call-stack samples refer to.
type sampling struct {
	sequences map[uint32]*sequence
	// A writer defines its files and frames again and again, and each is kept once.
	files         map[string]*frames.File
	frames        map[frames.Frame]*frames.Frame
	unknown       *frames.File
	samples       uint64
	unknownStacks int
}

func newSampling() sampling {
	return sampling{
		sequences: map[uint32]*sequence{}, files: map[string]*frames.File{},
		frames: map[frames.Frame]*frames.Frame{}, unknown: frames.NewFile(""),
	}
}

// sequence is what one writer has defined since it last cleared its state.
type sequence struct {
	functions, pathParts map[uint64]string
	mappings             map[uint64]*frames.File
	frames               map[uint64]*frames.Frame
	stacks               map[uint64]*frames.Stack
	kept                 int
}

// samplePacket is the parts of a packet that samples depend on.
type samplePacket struct {
	sequence                  uint32
	cleared, interns, samples bool
	interned, sample          protoscan.Message
}

func (r *reader) samplePacket(p *samplePacket) {
	if !p.cleared && !p.interns && !p.samples {
		return
	}
	s := r.sequences[p.sequence]
	if p.cleared && s != nil {
		r.kept -= s.kept
		delete(r.sequences, p.sequence)
		s = nil
	}
	if p.interns {
		s = r.intern(s, p.sequence, p.interned)
	}
	if p.samples {
		r.sample(s, p.sample)
	}
}

// The fields of InternedData, in the order in which they depend on each other.
const (
	internedFunction = 5
	internedPathPart = 17
	internedMapping  = 19
	internedFrame    = 6
	internedStack    = 7
)

// intern adds definitions to s, which it makes if there is the need.
func (r *reader) intern(s *sequence, id uint32, data protoscan.Message) *sequence {
	for _, kind := range [...]int{internedFunction, internedPathPart, internedMapping, internedFrame, internedStack} {
		for m := data; m.Next() && r.kept <= MaxKept; {
			if int(m.Field) != kind || len(m.Bytes()) > MaxDefinitionSize {
				continue
			}
			cost := entryCost
			if s == nil {
				s = &sequence{
					functions: map[uint64]string{}, pathParts: map[uint64]string{}, mappings: map[uint64]*frames.File{},
					frames: map[uint64]*frames.Frame{}, stacks: map[uint64]*frames.Stack{},
				}
				r.sequences[id] = s
				cost += 16 * entryCost
			}
			cost += r.define(s, kind, m.Message())
			s.kept, r.kept = s.kept+cost, r.kept+cost
		}
	}
	return s
}

// define reads one definition, and returns its size beyond an entry. All have 1 id.
// A string has 2 text, a mapping 7 path parts, a frame 2 function and 3 mapping, and
// a stack 2 frames, from the outermost.
func (r *reader) define(s *sequence, kind int, m protoscan.Message) (size int) {
	var id, mapping uint64
	var text []byte
	var refs []uint64
	for m.Next() {
		switch {
		case m.Field == 1:
			id = m.Uint()
		case m.Field == 2 && (kind == internedFunction || kind == internedPathPart):
			text = m.Bytes()
		case m.Field == 3 && kind == internedFrame:
			mapping = m.Uint()
		case m.Field == 7 && kind == internedMapping, m.Field == 2 && kind != internedMapping:
			refs = m.AppendUints(refs)
		}
	}
	switch kind {
	case internedFunction:
		s.functions[id] = string(text)
	case internedPathPart:
		s.pathParts[id] = string(text)
	case internedMapping:
		s.mappings[id] = r.file(s, refs)
	case internedFrame:
		frame := frames.Frame{File: s.mappings[mapping]}
		if len(refs) > 0 {
			frame.Symbol = s.functions[refs[0]]
		}
		s.frames[id] = r.frame(frame)
	case internedStack:
		s.stacks[id] = r.stack(s, refs)
	}
	return len(text) + 8*len(refs)
}

func (r *reader) file(s *sequence, parts []uint64) *frames.File {
	var path strings.Builder
	for _, part := range parts {
		if path.Len()+len(s.pathParts[part]) > frames.LongestPath {
			return r.unknown
		}
		path.WriteString("/" + s.pathParts[part])
	}
	file := r.files[path.String()]
	if file == nil {
		file = frames.NewFile(path.String())
		r.files[file.Path] = file
		r.kept += path.Len() + entryCost
	}
	return file
}

// frame returns the one copy of a frame, or nil for one of the kernel's.
func (r *reader) frame(frame frames.Frame) *frames.Frame {
	switch {
	case frame.File == nil:
		frame = frames.Frame{File: r.unknown}
	case frame.File.Path == "/kernel":
		return nil
	}
	kept := r.frames[frame]
	if kept == nil {
		kept = &frame
		r.frames[frame] = kept
		r.kept += len(frame.Symbol) + entryCost
	}
	return kept
}

func (r *reader) stack(s *sequence, ids []uint64) *frames.Stack {
	list := make([]*frames.Frame, 0, len(ids))
	for i := len(ids) - 1; i >= 0; i-- {
		if frame := s.frames[ids[i]]; frame != nil {
			list = append(list, frame)
		}
	}
	stack := new(frames.Stack)
	stack.Reset(list)
	return stack
}

// sample reads 2 pid, 4 stack and 17 records lost. Each sample counts as one event,
// since the counter's own value is a running total for a processor.
func (r *reader) sample(s *sequence, m protoscan.Message) {
	var pid uint32
	var id uint64
	var hasStack bool
	for m.Next() {
		switch m.Field {
		case 2:
			pid = uint32(m.Uint())
		case 4:
			id, hasStack = m.Uint(), true
		case 17:
			r.loss.samples = r.loss.samples || m.Uint() > 0
		}
	}
	switch {
	case !hasStack:
	case s == nil || s.stacks[id] == nil:
		r.unknownStacks++
	default:
		r.samples++
		tally := &r.process(pid).tally
		before := tally.Len()
		tally.Add(s.stacks[id], recording.Work{Events: 1})
		r.kept += (tally.Len() - before) * 4 * entryCost
	}
}

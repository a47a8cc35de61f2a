package recording

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/inline"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// infer returns the app's classes that the run must have loaded, and for each whether
// start-up needed it. They are the supertypes of the classes that were seen, what the
// methods of those that ran catch, and what the instructions name that must have run.
func (r *Run) infer() (startup map[string]bool) {
	startup = map[string]bool{}
	if r.build.App == nil {
		return startup
	}
	in := inference{Run: r, known: startup}
	early := true
	in.process = inline.NewProcess(func(c *inline.Class) {
		if !strings.HasPrefix(c.Descriptor, "[") {
			startup[c.Descriptor] = early
		}
	})
	// A dump lists its classes itself.
	guessed := slices.DeleteFunc(slices.Clone(r.Methods()), func(m *RanMethod) bool { return !m.watched || m.def.class == nil })
	for _, early = range []bool{true, false} {
		phase := slices.DeleteFunc(slices.Clone(guessed), func(m *RanMethod) bool { return (m.Flags&profile.Startup != 0) != early })
		for _, m := range phase {
			in.process.Verify(r.program.Class(m.Residual.Class))
		}
		for _, m := range phase {
			in.follow(m)
		}
	}
	for descriptor := range r.loaded {
		in.process.Load(r.program.Class(descriptor))
	}
	return startup
}

type inference struct {
	*Run
	process *inline.Process
	known   map[string]bool
	// callers counts the instructions that name each method, in all that ran.
	callers map[*definedMethod]int
	callees map[callee]*definedMethod
}

type callee struct {
	file  *dex.File
	index dex.MethodIndex
}

// follow loads the classes that m cannot have run without.
func (in *inference) follow(m *RanMethod) {
	file, news := m.def.class.file, false
	m.def.eachReference(func(op dex.Opcode, index uint32) {
		descriptor := dex.ElementType(namedClass(file, op, index))
		if _, known := in.known[descriptor]; !known && in.code.class(descriptor) != nil {
			news = true
		}
	})
	method := in.program.Method(m.Residual.Class, m.Residual.Name, m.Residual.Proto)
	if !news || method == nil {
		return // as most do, which spares building their graphs
	}
	blocks := method.Blocks()
	for i, certain := range blocks.Certain(in.evidence(file, blocks)) {
		for _, instruction := range blocks[i].Code {
			op := instruction.Opcode
			descriptor := namedClass(file, op, instruction.Index)
			switch initializes := op == dex.OpNewInstance || op >= dex.OpSget && op <= dex.OpSputShort; {
			case !certain || descriptor == "":
			case initializes:
				in.process.Verify(in.program.Class(descriptor))
			default:
				in.process.Load(in.program.Class(descriptor))
			}
		}
	}
}

// namedClass returns the class that an instruction resolves, or "".
func namedClass(f *dex.File, op dex.Opcode, index uint32) string {
	switch op.Ref() {
	case dex.RefType:
		return f.Type(dex.TypeIndex(index))
	case dex.RefMethod:
		return f.Type(f.Method(dex.MethodIndex(index)).Class)
	case dex.RefField:
		return f.Type(f.Field(dex.FieldIndex(index)).Class)
	}
	return ""
}

// evidence tells from the calls in each block whether it ran, if every call was
// recorded. A block did if it is the only place that calls a method which ran, and it
// did not finish if it must call one which never ran.
func (in *inference) evidence(file *dex.File, blocks inline.Blocks) []inline.Evidence {
	if !in.CountsCalls() {
		return nil
	}
	if in.callers == nil {
		in.countCallers()
	}
	evidence := make([]inline.Evidence, len(blocks))
	for i, b := range blocks {
		for _, instruction := range b.Code {
			target := in.callee(file, instruction.Opcode, instruction.Index)
			if target == nil || !target.HasCode() {
				continue
			}
			if ran := in.methods[target.name] != nil; ran && in.callers[target] == 1 {
				evidence[i] = inline.Entered
			} else if !ran && !instruction.Opcode.HasInlineCache() {
				evidence[i] = inline.NeverFinished
				break
			}
		}
	}
	return evidence
}

func (in *inference) countCallers() {
	in.callers, in.callees = map[*definedMethod]int{}, map[callee]*definedMethod{}
	for _, m := range in.methods {
		if m.def.class != nil {
			m.def.eachReference(func(op dex.Opcode, index uint32) { in.callers[in.callee(m.def.class.file, op, index)]++ })
		}
	}
}

// callee returns the method that an instruction calls, if the class that it names is
// the app's and declares it.
func (in *inference) callee(f *dex.File, op dex.Opcode, index uint32) *definedMethod {
	if op.Ref() != dex.RefMethod {
		return nil
	}
	key := callee{f, dex.MethodIndex(index)}
	found, known := in.callees[key]
	if !known {
		id := f.Method(key.index)
		if c := in.code.class(f.Type(id.Class)); c != nil {
			name := r8map.Method{Class: c.descriptor, Name: f.String(id.Name), Proto: f.Signature(id.Proto)}
			overloads := c.declared()[name.Name]
			if i := slices.IndexFunc(overloads, func(m definedMethod) bool { return m.name == name }); i >= 0 {
				found = &overloads[i]
			}
		}
		in.callees[key] = found
	}
	return found
}

// eachReference visits the instructions that name a type, a field or a method.
func (m definedMethod) eachReference(visit func(op dex.Opcode, index uint32)) {
	code, _ := m.code()
	for pc := 0; pc < code.Len(); {
		width, err := code.Width(pc)
		if err != nil {
			return
		}
		if op := code.Opcode(pc); op.Ref() == dex.RefType || op.Ref() == dex.RefField || op.Ref() == dex.RefMethod {
			if index := uint32(code.Unit(pc + 1)); m.class.file.Holds(op.Ref(), index) {
				visit(op, index)
			}
		}
		pc += width
	}
}

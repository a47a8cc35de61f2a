package replay

import (
	"slices"
	"time"

	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/inline"
)

// tracedInstruction is what [Likely] takes the interpreter to need for one
// instruction while it is being traced.
const tracedInstruction = 5 * time.Nanosecond

// outline is what a method's bytecode says of the work between a trace's records.
type outline struct {
	// always are the lookups in blocks without calls that every run passes.
	always []lookup
	// sites are in the order of the flow.
	sites []callSite
	// round is the time for a round of the shortest loop that can go round without
	// a call, or 0 if there is none.
	round time.Duration
}

// nameID numbers a name and a signature. The class is left out, as it differs where
// the callee overrides.
type nameID int32

type callSite struct {
	callee  nameID
	inLoop  bool
	lookups []lookup // its own, and its share of the others in its block
}

// lookup is an instruction that goes through the interpreter's resolution cache.
type lookup struct {
	address uint32
	isField bool
	field   jit.Field
}

// outliner makes the outlines of an app's methods.
type outliner struct {
	program *inline.Program
	names   map[[2]string]nameID
	bases   map[*dex.File]uint32
	fields  map[classIn]map[dex.FieldIndex]dex.Access
}

type classIn struct {
	file  *dex.File
	class dex.TypeIndex
}

func newOutliner(program *inline.Program) *outliner {
	return &outliner{program, map[[2]string]nameID{}, map[*dex.File]uint32{}, map[classIn]map[dex.FieldIndex]dex.Access{}}
}

func (o *outliner) nameID(name, signature string) nameID {
	id, known := o.names[[2]string{name, signature}]
	if !known {
		id = nameID(len(o.names))
		o.names[[2]string{name, signature}] = id
	}
	return id
}

// outline returns nothing for a method whose code is not at hand.
func (o *outliner) outline(class, name, signature string) (result outline) {
	m := o.program.Method(class, name, signature)
	if m == nil {
		return result
	}
	blocks := m.Blocks()
	if blocks == nil {
		return result
	}
	code, _ := m.File.Code(m.Def) // it has blocks, so it can be read
	certain, loops := blocks.Certain(nil), m.Loops()
	hasCall := make([]bool, len(blocks))
	for i, b := range blocks {
		var pending []lookup
		inLoop := slices.ContainsFunc(loops, func(has []bool) bool { return has[i] })
		for _, in := range b.Code {
			if l, ok := o.lookup(m, code, in); ok {
				pending = append(pending, l)
			}
			if in.Opcode.Ref() == dex.RefMethod {
				id := m.File.Method(dex.MethodIndex(in.Index))
				callee := o.nameID(m.File.String(id.Name), m.File.Signature(id.Proto))
				result.sites = append(result.sites, callSite{callee, inLoop, pending})
				pending, hasCall[i] = nil, true
			}
		}
		if hasCall[i] {
			last := &result.sites[len(result.sites)-1]
			last.lookups = append(last.lookups, pending...)
		} else if certain[i] {
			result.always = append(result.always, pending...)
		}
	}
	for _, has := range loops {
		if round := silentRound(blocks, has, hasCall); round > 0 && (result.round == 0 || round < result.round) {
			result.round = round
		}
	}
	return result
}

// silentRound returns the time for the shortest way round a loop that makes no call,
// or 0 if every way makes one.
func silentRound(blocks inline.Blocks, inLoop, hasCall []bool) time.Duration {
	header, best := slices.Index(inLoop, true), 0
	reached := map[int]int{header: 0} // the fewest instructions before each block
	for i := header; i < len(blocks); i++ {
		before, ok := reached[i]
		if !ok || !inLoop[i] || hasCall[i] {
			continue
		}
		after := before + len(blocks[i].Code)
		for _, next := range blocks[i].Next {
			if next == header && (best == 0 || after < best) {
				best = after
			} else if known, ok := reached[next]; next > i && (!ok || after < known) {
				reached[next] = after
			}
		}
	}
	return time.Duration(best) * tracedInstruction
}

func (o *outliner) lookup(m *inline.Method, code dex.Code, in dex.Instruction) (l lookup, ok bool) {
	f := m.File
	base, known := o.bases[f]
	if !known {
		// Only the low bits choose a slot in the cache. The rest keep the files apart.
		base = uint32(len(o.bases)) << 25
		o.bases[f] = base
	}
	l.address = base + uint32(code.FileOffset(in.PC))
	switch in.Opcode.Ref() {
	case dex.RefString, dex.RefType, dex.RefMethod:
		return l, true
	case dex.RefField:
		class := f.Field(dex.FieldIndex(in.Index)).Class
		access, declared := o.declaredFields(classIn{f, class})[dex.FieldIndex(in.Index)]
		l.isField, l.field = true, jit.Field{Own: declared && f.Type(class) == m.Class.Descriptor, Volatile: access&dex.Volatile != 0, Seen: true}
		return l, true
	}
	return l, false
}

func (o *outliner) declaredFields(c classIn) map[dex.FieldIndex]dex.Access {
	fields, known := o.fields[c]
	if position, defined := c.file.FindClass(c.class); !known && defined {
		members, _ := c.file.Members(c.file.Class(position)) // none, if they are corrupt
		fields = map[dex.FieldIndex]dex.Access{}
		for _, def := range slices.Concat(members.StaticFields, members.InstanceFields) {
			fields[def.Index] = def.Access
		}
		o.fields[c] = fields
	}
	return fields
}

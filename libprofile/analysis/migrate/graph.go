package migrate

import (
	"hash/maphash"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A hash stands for any content. Hashes are only compared with each other, so
// the seed affects no result.
type hash uint64

var seed = maphash.MakeSeed()

func hashOf(s string) hash { return hash(maphash.String(seed, s)) }

// with returns the hash of a sequence that goes on with next.
func (h hash) with(next hash) hash {
	h = (h*0x9e3779b97f4a7c15 + 1) ^ next
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>29
}

type kind uint8

const (
	class kind = iota
	method
	field
)

// A node is a class, a method or a field that a build defines.
type node struct {
	kind kind
	uses int32 // how many users it gets
	dex  int
	// residual is a class's descriptor or a member's name, as in the DEX file.
	// signature is a method's prototype, or a field's type.
	residual, signature string
	typ                 dex.TypeIndex // of a class
	def                 dex.MethodDef // of a method

	owner   *node
	members []*node
	// shape is the declaration and the code, less every name that the app
	// defines. refs holds what those names refer to, in order; for a class, its
	// supertypes.
	shape hash
	refs  []*node
	users []use

	identity
	pairing
}

// A use is a place that refers to a node, or from outside to a class's member.
type use struct {
	by       *node
	position int // in its refs
}

// A graph is what one build defines, and how it hangs together.
type graph struct {
	obfuscated bool
	dexes      []*app.Dex
	files      []*dex.File
	mapping    *r8map.Mapping
	index      *baseline.Index // only with a mapping

	nodes   []*node // each class before its members
	classes map[string]*node
	members map[memberKey]*node
	// The ids of each DEX file; those of members are filled as they are needed.
	types, methods, fields [][]target
	signatures             [][]string // by DEX file and prototype, filled likewise

	pcs []int // bodyOf's
}

type memberKey struct {
	owner           *node
	name, signature string
}

// A target is what an id refers to: a node, and a hash of whatever else it says.
type target struct {
	node *node // nil for something of the platform's
	rest hash
}

func newGraph(b *build.Build) (_ *graph, err error) {
	g := &graph{dexes: b.App.Dex, classes: map[string]*node{}}
	if g.mapping, err = b.Mapping(); g.mapping != nil {
		g.index, err = b.Index()
	}
	if err != nil {
		return nil, err
	}
	if g.files, err = b.Dex(); err != nil {
		return nil, err
	}
	if g.obfuscated, err = b.Obfuscated(); err != nil {
		return nil, err
	}
	ids := 0
	for _, file := range g.files {
		ids += file.NumMethods() + file.NumFields()
		g.signatures = append(g.signatures, make([]string, file.NumProtos()))
	}
	g.members = make(map[memberKey]*node, ids)
	for d, file := range g.files {
		if err := g.declare(d, file); err != nil {
			return nil, g.dexes[d].Wrap(err)
		}
	}
	for _, file := range g.files {
		types := make([]target, file.NumTypes())
		for t := range types {
			types[t] = g.typeNamed(file.Type(dex.TypeIndex(t)))
		}
		g.types = append(g.types, types)
		g.methods, g.fields = append(g.methods, make([]target, file.NumMethods())), append(g.fields, make([]target, file.NumFields()))
	}
	// Members are looked up through supertypes, so those come first.
	for _, classes := range []bool{true, false} {
		for _, n := range g.nodes {
			if classes != (n.kind == class) {
				continue
			}
			if err := g.describe(n); err != nil {
				return nil, g.dexes[n.dex].Wrap(err)
			}
		}
	}
	g.noteUses()
	return g, nil
}

func (g *graph) declare(d int, file *dex.File) error {
	for i := range file.NumClasses() {
		def := file.Class(dex.ClassIndex(i))
		if g.classes[file.Type(def.Type)] != nil {
			continue // ART loads only the first
		}
		members, err := file.Members(def)
		if err != nil {
			return err
		}
		c := &node{kind: class, dex: d, residual: file.Type(def.Type), typ: def.Type}
		c.members = make([]*node, 0, len(members.Methods)+len(members.StaticFields)+len(members.InstanceFields))
		g.nodes, g.classes[c.residual] = append(g.nodes, c), c
		add := func(n *node) {
			n.dex, n.owner = d, c
			g.nodes, c.members, g.members[memberKey{c, n.residual, n.signature}] = append(g.nodes, n), append(c.members, n), n
		}
		for _, m := range members.Methods {
			id := file.Method(m.Index)
			add(&node{kind: method, residual: file.String(id.Name), signature: g.signature(d, id.Proto), def: m})
		}
		for _, f := range append(members.StaticFields, members.InstanceFields...) {
			id := file.Field(f.Index)
			add(&node{kind: field, residual: file.String(id.Name), signature: file.Type(id.Type), shape: hash(f.Access & dex.Static)})
		}
	}
	return nil
}

func (g *graph) signature(d int, i dex.ProtoIndex) string {
	if g.signatures[d][i] == "" {
		g.signatures[d][i] = g.files[d].Signature(i)
	}
	return g.signatures[d][i]
}

// methodName spells a method id as a rule does, in original names if there are any.
func (g *graph) methodName(d int, i dex.MethodIndex) string {
	if g.index == nil {
		return g.files[d].MethodName(i)
	}
	return g.index.MethodName(d, i).String()
}

// mergedInto returns the source classes that R8 merged into a class.
func (g *graph) mergedInto(n *node) []string {
	if g.index == nil {
		return nil
	}
	return g.index.ClassNames(n.dex, n.typ)[1:]
}

// notAnArray is the rest of a target that is one of the app's classes. Each array
// dimension adds one.
const notAnArray hash = 1

func (g *graph) typeNamed(descriptor string) target {
	element := dex.ElementType(descriptor)
	if c := g.classes[element]; c != nil {
		return target{c, notAnArray + hash(len(descriptor)-len(element))}
	}
	return target{rest: hashOf(descriptor)}
}

func (g *graph) methodAt(d int, i dex.MethodIndex) target {
	if g.methods[d][i] == (target{}) {
		id := g.files[d].Method(i)
		g.methods[d][i] = g.member(g.types[d][id.Class], g.files[d].String(id.Name), g.signature(d, id.Proto))
	}
	return g.methods[d][i]
}

func (g *graph) fieldAt(d int, i dex.FieldIndex) target {
	if g.fields[d][i] == (target{}) {
		id := g.files[d].Field(i)
		g.fields[d][i] = g.member(g.types[d][id.Class], g.files[d].String(id.Name), g.files[d].Type(id.Type))
	}
	return g.fields[d][i]
}

// maxSupertypes bounds a lookup in a hierarchy that is absurdly large, or a cycle.
const maxSupertypes = 256

// member finds a member in a class or its supertypes. One that the app does not
// define keeps its name in every build, so the name is part of the target.
func (g *graph) member(owner target, name, signature string) target {
	if owner.node != nil && owner.rest == notAnArray {
		queue := []*node{owner.node}
		for i := 0; i < len(queue); i++ {
			if n := g.members[memberKey{queue[i], name, signature}]; n != nil {
				return target{node: n}
			}
			queue = append(queue, queue[i].refs[:min(len(queue[i].refs), maxSupertypes-len(queue))]...)
		}
	}
	return target{owner.node, owner.rest.with(hashOf(name)).with(hashOf(signature))}
}

func (n *node) refer(t target) {
	if n.shape = n.shape.with(t.rest); t.node != nil {
		n.refs = append(n.refs, t.node)
	}
}

// describe fills in a node's shape and refs.
func (g *graph) describe(n *node) error {
	file, types := g.files[n.dex], g.types[n.dex]
	switch n.kind {
	case field:
		n.refer(g.typeNamed(n.signature))
		return nil
	case method:
		n.shape = hash(n.def.Access & (dex.Static | dex.Abstract | dex.Native | dex.Constructor))
		proto := file.Proto(file.Method(n.def.Index).Proto)
		n.refer(types[proto.Return])
		for i := range proto.Params.Len() {
			n.refer(types[proto.Params.At(i)])
		}
		return g.describeCode(n)
	}
	position, _ := file.FindClass(n.typ)
	def := file.Class(position)
	if n.shape = hash(def.Access & (dex.Interface | dex.Abstract | dex.Enum)); def.HasSuper {
		n.refer(types[def.Super])
	}
	interfaces, err := file.Interfaces(def)
	for i := range interfaces.Len() {
		n.refer(types[interfaces.At(i)])
	}
	return err
}

// noteUses counts first, as lists that grow would take several times the memory.
func (g *graph) noteUses() {
	total := 0
	g.eachUse(func(used *node, _ use) { used.uses++; total++ })
	free := make([]use, total)
	for _, n := range g.nodes {
		n.users, free = free[:0:n.uses], free[n.uses:]
	}
	g.eachUse(func(used *node, u use) { used.users = append(used.users, u) })
}

func (g *graph) eachUse(do func(used *node, u use)) {
	for _, n := range g.nodes {
		for position, ref := range n.refs {
			if ref != n.owner && ref != n {
				do(ref, use{n, position})
			}
			if ref.owner != nil && ref.owner != n.owner {
				do(ref.owner, use{n, position})
			}
		}
	}
}

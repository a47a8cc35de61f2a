package migrate

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A graph is what one build defines, and how it hangs together.
type graph struct {
	obfuscated bool
	dexes      []*app.Dex
	files      []*dex.File
	names      *build.Names
	mapping    *r8map.Mapping
	index      *baseline.Index // only with a mapping

	classes []*classDef
	byName  map[string]*classDef // by residual descriptor
	open    []*node              // those that [match] has not paired

	// These are filled as they are needed.
	signatures [][]string // by DEX file and prototype
	ids        []idTables // by DEX file
	members    map[memberKey]*node
	listed     map[*classDef][]*classDef // the classes in members, with their supertypes
	pcs        []int                     // bodyOf's
}

func newGraph(b *build.Build, isNext bool) (_ *graph, err error) {
	g := &graph{dexes: b.App.Dex, members: map[memberKey]*node{}, listed: map[*classDef][]*classDef{}}
	if g.names, err = b.Names(); err != nil {
		return nil, err
	}
	if g.mapping, err = b.Mapping(); g.mapping != nil {
		g.index, err = b.Index()
	}
	if err != nil {
		return nil, err
	}
	if g.obfuscated, err = b.Obfuscated(); err != nil {
		return nil, err
	}
	g.files = g.names.Files
	classes := 0
	for _, file := range g.files {
		classes += file.NumClasses()
		g.signatures = append(g.signatures, make([]string, file.NumProtos()))
	}
	g.classes, g.byName, g.ids = make([]*classDef, 0, classes), make(map[string]*classDef, classes), make([]idTables, len(g.files))
	for d := range g.files {
		if err := g.declare(d, isNext); err != nil {
			return nil, g.dexes[d].Wrap(err)
		}
	}
	return g, nil
}

// declare adds the nodes of DEX file number d.
func (g *graph) declare(d int, isNext bool) error {
	file := g.files[d]
	classes := make([]classDef, file.NumClasses())
	for i := range classes {
		def := file.Class(dex.ClassIndex(i))
		if g.byName[file.Type(def.Type)] != nil {
			continue // ART loads only the first
		}
		members, err := file.Members(def)
		if err != nil {
			return err
		}
		c := &classes[i]
		c.node, c.dex, c.position = node{class: c, index: uint16(def.Type), inNext: isNext}, d, dex.ClassIndex(i)
		c.members = make([]node, 0, len(members.Methods)+len(members.StaticFields)+len(members.InstanceFields))
		g.classes, g.byName[file.Type(def.Type)] = append(g.classes, c), c
		slices.SortFunc(members.Methods, func(a, b dex.MethodDef) int { return cmp.Compare(a.Index, b.Index) })
		for _, m := range members.Methods {
			g.signature(d, file.Method(m.Index).Proto) // so that residual only reads
			c.members = append(c.members, node{class: c, def: m, index: uint16(m.Index), kind: method, inNext: isNext})
		}
		for _, f := range append(members.StaticFields, members.InstanceFields...) {
			if f.Index < dex.MaxIDs { // as far as an instruction can count
				c.members = append(c.members, node{class: c, def: dex.MethodDef{Access: f.Access}, index: uint16(f.Index), kind: field, inNext: isNext})
			}
		}
	}
	return nil
}

// nodes yields each class, and then its members.
func (g *graph) nodes(yield func(*node) bool) {
	for _, c := range g.classes {
		if !yield(&c.node) {
			return
		}
		for i := range c.members {
			if !yield(&c.members[i]) {
				return
			}
		}
	}
}

func (g *graph) signature(d int, i dex.ProtoIndex) string {
	if g.signatures[d][i] == "" {
		g.signatures[d][i] = g.files[d].Signature(i)
	}
	return g.signatures[d][i]
}

// descriptor returns a class's name as the DEX file has it.
func (g *graph) descriptor(c *classDef) string { return g.files[c.dex].Type(dex.TypeIndex(c.index)) }

// residual returns a member's name as the DEX file has it, and its prototype or type.
func (g *graph) residual(n *node) (name, signature string) {
	file := g.files[n.class.dex]
	if n.kind == field {
		id := file.Field(dex.FieldIndex(n.index))
		return file.String(id.Name), file.Type(id.Type)
	}
	id := file.Method(n.def.Index)
	return file.String(id.Name), g.signatures[n.class.dex][id.Proto]
}

// defined returns the method with an id, if DEX file number d defines it.
func (g *graph) defined(d int, i dex.MethodIndex) *node {
	c := g.byName[g.files[d].Type(g.files[d].Method(i).Class)]
	if c == nil || c.dex != d {
		return nil
	}
	at, found := slices.BinarySearchFunc(c.members, i, func(n node, i dex.MethodIndex) int {
		return cmp.Or(cmp.Compare(n.kind, method), cmp.Compare(n.def.Index, i))
	})
	if !found {
		return nil
	}
	return &c.members[at]
}

// link reads the code, and describes the open nodes and those that refer to one.
func (g *graph) link() error {
	if len(g.open) == 0 {
		return nil
	}
	var described []*node
	var scratch detail
	for n := range g.nodes {
		scratch.refs = scratch.refs[:0]
		if err := g.describe(n, &scratch); err != nil {
			return g.dexes[n.class.dex].Wrap(err)
		}
		if n.detail == nil && slices.ContainsFunc(scratch.refs, func(ref *node) bool { return ref.partner == nil }) {
			n.detail = new(detail)
		}
		if n.detail != nil {
			n.shape, n.refs, described = scratch.shape, slices.Clone(scratch.refs), append(described, n)
		}
	}
	// Count first, as lists that grow would take several times the memory.
	total := 0
	eachUse(described, func(used *node, _ use) { used.uses++; total++ })
	free := make([]use, total)
	for _, n := range g.open {
		n.users, free = free[:0:n.uses], free[n.uses:]
	}
	eachUse(described, func(used *node, u use) { used.users = append(used.users, u) })
	return nil
}

// eachUse calls do for each use of an open node by one of users.
func eachUse(users []*node, do func(used *node, u use)) {
	for _, n := range users {
		for position, ref := range n.refs {
			if ref.partner == nil && ref != n.owner() && ref != n {
				do(ref, use{n, position})
			}
			if owner := ref.owner(); owner != nil && owner.partner == nil && owner != n.owner() {
				do(owner, use{n, position})
			}
		}
	}
}

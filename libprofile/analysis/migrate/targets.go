package migrate

import "github.com/artprof/artprof/libprofile/dex"

// A target is what an id refers to: a node, and a hash of whatever else it says.
type target struct {
	node *node // nil for something of the platform's
	rest hash
}

// idTables holds the targets of one DEX file's ids. A zero one is not known yet.
type idTables struct{ types, methods, fields []target }

type memberKey struct {
	owner           *classDef
	name, signature string
}

// notAnArray is the rest of a target that is one of the app's classes. Each array
// dimension adds one.
const notAnArray hash = 1

// slot returns a place in one of the [idTables], which has size ids.
func slot(table *[]target, size, i int) *target {
	if *table == nil {
		*table = make([]target, size)
	}
	return &(*table)[i]
}

func (g *graph) typeAt(d int, i dex.TypeIndex) target {
	t := slot(&g.ids[d].types, g.files[d].NumTypes(), int(i))
	if *t == (target{}) {
		descriptor := g.files[d].Type(i)
		element := dex.ElementType(descriptor)
		if c := g.byName[element]; c != nil {
			*t = target{&c.node, notAnArray + hash(len(descriptor)-len(element))}
		} else {
			t.rest = hashOf(descriptor)
		}
	}
	return *t
}

func (g *graph) methodAt(d int, i dex.MethodIndex) target {
	file := g.files[d]
	t := slot(&g.ids[d].methods, file.NumMethods(), int(i))
	if *t == (target{}) {
		if t.node = g.defined(d, i); t.node == nil {
			id := file.Method(i)
			*t = g.member(g.typeAt(d, id.Class), file.String(id.Name), g.signature(d, id.Proto))
		}
	}
	return *t
}

func (g *graph) fieldAt(d int, i dex.FieldIndex) target {
	file := g.files[d]
	t := slot(&g.ids[d].fields, file.NumFields(), int(i))
	if *t == (target{}) {
		id := file.Field(i)
		*t = g.member(g.typeAt(d, id.Class), file.String(id.Name), file.Type(id.Type))
	}
	return *t
}

// maxSupertypes bounds a lookup in a hierarchy that is absurdly large, or a cycle.
const maxSupertypes = 256

// member finds a member in a class or its supertypes. One that the app does not
// define keeps its name in every build, so the name is part of the target.
func (g *graph) member(owner target, name, signature string) target {
	if owner.node != nil && owner.rest == notAnArray {
		queue := []*classDef{owner.node.class}
		for i := 0; i < len(queue); i++ {
			supertypes := g.list(queue[i])
			if n := g.members[memberKey{queue[i], name, signature}]; n != nil {
				return target{node: n}
			}
			queue = append(queue, supertypes[:min(len(supertypes), maxSupertypes-len(queue))]...)
		}
	}
	return target{owner.node, owner.rest.with(hashOf(name)).with(hashOf(signature))}
}

// list enters a class's members in g.members, and returns its supertypes.
func (g *graph) list(c *classDef) []*classDef {
	supertypes, done := g.listed[c]
	if done {
		return supertypes
	}
	for i := range c.members {
		name, signature := g.residual(&c.members[i])
		g.members[memberKey{c, name, signature}] = &c.members[i]
	}
	var described detail
	_ = g.describe(&c.node, &described) // ART would not load a class with a corrupt list
	for _, super := range described.refs {
		supertypes = append(supertypes, super.class)
	}
	g.listed[c] = supertypes
	return supertypes
}

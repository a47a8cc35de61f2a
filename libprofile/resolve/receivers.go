package resolve

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/rules"
)

// Receivers is the inline caches of one DEX file's methods as rules spell them:
// joined by the class that a site calls, and no longer by dex pc. The zero value
// is empty.
type Receivers struct {
	unit    *unit
	methods map[dex.MethodIndex][]rules.Cache
}

// Add joins in the caches of a binding. All must be for the same DEX file, which
// is loaded only if there are caches. A cache whose pc is not a call in the
// method's own code has no receiver, and is left out.
func (rs *Receivers) Add(b Binding) error {
	caches := b.Entry.Caches()
	if len(caches) > 0 && rs.unit == nil {
		f, err := b.Dex.Load()
		if err != nil {
			return err
		}
		rs.unit, rs.methods = &unit{Dex: b.Dex, file: f}, map[dex.MethodIndex][]rules.Cache{}
	}
	var calls []dex.Call
	for i, c := range caches {
		if i == 0 || c.Method != caches[i-1].Method {
			def, _, err := rs.unit.declaration(c.Method)
			if err != nil {
				return err
			}
			if calls, err = rs.unit.calls(def, func(dex.Opcode) bool { return true }); err != nil {
				return err
			}
		}
		at, ok := slices.BinarySearchFunc(calls, int(c.PC), func(call dex.Call, pc int) int { return call.PC - pc })
		if !ok {
			continue
		}
		named, err := b.nameCache(c)
		if err != nil {
			return err
		}
		named.Receiver = rs.unit.file.Type(rs.unit.file.Method(calls[at].Callee).Class)
		if len(named.Types) > 0 || named.Megamorphic || named.MissingTypes {
			rs.methods[c.Method] = joinByReceiver(rs.methods[c.Method], named)
		}
	}
	return nil
}

// Of returns a method's caches, sorted by receiver. Joined sites may list more
// than four types.
func (rs *Receivers) Of(m dex.MethodIndex) []rules.Cache { return rs.methods[m] }

func joinByReceiver(groups []rules.Cache, c rules.Cache) []rules.Cache {
	at, found := slices.BinarySearchFunc(groups, c, func(a, b rules.Cache) int { return cmp.Compare(a.Receiver, b.Receiver) })
	if !found {
		groups = slices.Insert(groups, at, rules.Cache{Receiver: c.Receiver})
	}
	g := &groups[at]
	g.MissingTypes = g.MissingTypes || c.MissingTypes
	g.Megamorphic = g.Megamorphic || c.Megamorphic
	for _, t := range c.Types {
		if at, found := slices.BinarySearch(g.Types, t); !found {
			g.Types = slices.Insert(g.Types, at, t)
		}
	}
	return groups
}

package r8map

import "slices"

// A Member is an [Entry] with everything spelled out. Each call that returns
// one builds it anew.
type Member struct {
	Name, Proto      string
	Original         Method
	Synthesized      bool
	Origins, Inlined []Method
}

// Member spells the entry out. It returns nil if the method is not listed.
func (e Entry) Member() *Member {
	if !e.Listed() {
		return nil
	}
	return &Member{e.Name(), e.Proto(), e.Original(), e.Synthesized(), slices.Collect(e.Origins), slices.Collect(e.Inlined)}
}

// Member is [Class.Entry], spelled out.
func (c *Class) Member(name, proto string) *Member { return c.Entry(name, proto).Member() }

// Members is [Class.Entries], spelled out.
func (c *Class) Members() []*Member { return membersOf(slices.Collect(c.Entries())) }

// Bind is [Class.BindEntries], spelled out.
func (c *Class) Bind(declared []Method) []*Member { return membersOf(c.BindEntries(nil, declared)) }

func membersOf(entries []Entry) []*Member {
	members := make([]*Member, len(entries))
	for i, e := range entries {
		members[i] = e.Member()
	}
	return members
}

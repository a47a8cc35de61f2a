package migrate

import (
	"math"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
)

// A label describes something in terms that both builds share.
type label struct {
	hash
	// unsure is set if it involves a node without a partner, which could be any.
	unsure bool
}

func (l label) and(next label) label { return label{l.with(next.hash), l.unsure || next.unsure} }

func (t target) label() label {
	if t.node == nil {
		return label{hash: t.rest}
	}
	return label{t.rest.with(t.node.id()), t.node.partner == nil}
}

// A site is a virtual or interface call. Its label says what it calls, and where
// its receiver comes from: a parameter, a field, another call's result.
type site struct {
	pc int
	label
}

// sitesOf returns the sites of a method. It follows registers in the order of
// the code and ignores branches, which is enough to tell sites apart.
func (g *graph) sitesOf(n *node) ([]site, error) {
	b, err := g.bodyOf(n)
	if err != nil {
		return nil, err
	}
	holds := map[int]label{}
	for i := range int(b.Ins) {
		holds[int(b.Registers)-int(b.Ins)+i] = label{hash: hash(i + 1)}
	}
	var sites []site
	var result label
	for _, pc := range b.pcs {
		operand, err := g.operand(n.class.dex, b, pc)
		if err != nil {
			return nil, err
		}
		op, high := b.Opcode(pc), int(b.Unit(pc)>>8)
		made := operand.label().and(label{hash: hash(op.Ref())})
		switch op {
		case dex.OpMoveObject:
			holds[high&0xf] = holds[high>>4]
		case dex.OpMoveObjectFrom16:
			holds[high] = holds[int(b.Unit(pc+1))]
		case dex.OpMoveObject16:
			holds[int(b.Unit(pc+1))] = holds[int(b.Unit(pc+2))]
		case dex.OpMoveResultObject:
			holds[high] = result
		case dex.OpMoveException, dex.OpConstString, dex.OpConstStringJumbo, dex.OpConstClass, dex.OpNewInstance, dex.OpSgetObject:
			holds[high] = made
		case dex.OpNewArray:
			holds[high&0xf] = made
		case dex.OpIgetObject:
			holds[high&0xf] = made.and(holds[high>>4])
		case dex.OpAgetObject:
			holds[high] = made.and(holds[int(b.Unit(pc+1)&0xff)])
		}
		if result = made; op.Ref() == dex.RefMethod && op != dex.OpInvokeStatic && op != dex.OpInvokeStaticRange {
			receiver := int(b.Unit(pc + 2))
			if op.Format() == dex.Format35c || op.Format() == dex.Format45cc {
				receiver &= 0xf
			}
			result = made.and(holds[receiver])
		}
		if op.HasInlineCache() {
			sites = append(sites, site{pc, result})
		}
	}
	return sites, nil
}

// moveSites returns the new pc of each old site that has a certain one. If both
// methods make the same calls, they pair in order; if not, a site must be the
// only one of its kind in each.
func moveSites(old, next []site) map[int]int {
	sameCalls := slices.EqualFunc(old, next, func(a, b site) bool { return a.label == b.label })
	counts, places := map[label]int{}, map[label][]int{}
	for _, s := range old {
		counts[s.label]++
	}
	for _, s := range next {
		places[s.label] = append(places[s.label], s.pc)
	}
	moved := map[int]int{}
	for i, s := range old {
		pc := math.MaxInt
		switch {
		case s.unsure:
		case sameCalls:
			pc = next[i].pc
		case counts[s.label] == 1 && len(places[s.label]) == 1:
			pc = places[s.label][0]
		}
		if pc < math.MaxUint16 { // as far as a profile can count
			moved[s.pc] = pc
		}
	}
	return moved
}

// Package wildcard matches names against the patterns of baseline profile
// rules, with the meaning that Gradle gives them. With W for the ASCII letters
// and digits and "_<>[]":
//
//	?   one of W
//	*   any run of W, "$" and "-"
//	**  any run of W, "$", "-", "/" and ";"
//
// All patterns of a [Set] share one trie, which a [Matcher] runs as an
// automaton. So a name is read once, however many patterns there are, and no
// pattern causes backtracking.
package wildcard

import "strings"

// An ID stands for a pattern. IDs count up from 0, and equal patterns share one.
type ID int32

// A Set holds class patterns and method patterns. The zero value is empty.
type Set struct {
	nodes    []node // the root is nodes[0], so 0 can mean "no edge"
	patterns int
}

// A reach is a class of characters; each includes those before it.
type reach uint8

const (
	_            reach = iota
	reachWord          // ?
	reachSegment       // *
	reachPath          // **
	reachLiteral       // no wildcard matches the character
)

// needs holds the least reach that matches each byte.
var needs = func() (table [256]reach) {
	for c := range table {
		switch c := byte(c); {
		case c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z', c >= '0' && c <= '9', strings.IndexByte("_<>[]", c) >= 0:
			table[c] = reachWord
		case c == '$' || c == '-':
			table[c] = reachSegment
		case c == '/' || c == ';':
			table[c] = reachPath
		default:
			table[c] = reachLiteral
		}
	}
	return table
}()

type node struct {
	child, sibling        int32 // the list of literal edges
	one, star, doubleStar int32
	nextPart              int32 // follows the end of the class, name or parameters
	accepts               ID    // plus one
	label                 byte  // on the literal edge that leads here
	repeats               reach // what a star that leads here can go on matching
}

// Len returns the number of distinct patterns, which is one more than the last ID.
func (s *Set) Len() int { return s.patterns }

// AddClass adds a pattern for class descriptors.
func (s *Set) AddClass(class string) ID { return s.add(class) }

// AddMethod adds a pattern for methods. Each part must match in full; params is
// matched against the parameters' descriptors joined.
func (s *Set) AddMethod(class, name, params, result string) ID {
	return s.add(class, name, params, result)
}

func (s *Set) add(parts ...string) ID {
	if s.nodes == nil {
		s.nodes = []node{{}}
	}
	var at int32
	for i, part := range parts {
		if i > 0 {
			at = s.follow(&s.nodes[at].nextPart, node{})
		}
		for part != "" {
			n, rest := &s.nodes[at], part[1:]
			switch {
			case strings.HasPrefix(part, "**"):
				at, rest = s.follow(&n.doubleStar, node{repeats: reachPath}), strings.TrimLeft(part, "*")
			case part[0] == '*':
				at = s.follow(&n.star, node{repeats: reachSegment})
			case part[0] == '?':
				at = s.follow(&n.one, node{})
			default:
				edge := &n.child
				for *edge != 0 && s.nodes[*edge].label != part[0] {
					edge = &s.nodes[*edge].sibling
				}
				at = s.follow(edge, node{label: part[0]})
			}
			part = rest
		}
	}
	if s.nodes[at].accepts == 0 {
		s.patterns++
		s.nodes[at].accepts = ID(s.patterns)
	}
	return s.nodes[at].accepts - 1
}

// follow returns the node that edge leads to, making it from fresh if need be.
func (s *Set) follow(edge *int32, fresh node) int32 {
	to := *edge
	if to == 0 {
		to = int32(len(s.nodes))
		*edge = to // before append moves what edge points into
		s.nodes = append(s.nodes, fresh)
	}
	return to
}

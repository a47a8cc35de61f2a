package export

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// This file knows JFR's encoding, and nothing about the model. A chunk is:
//
//	header, event..., checkpoint (constant pools), metadata (the types)

const (
	jfrHeaderSize = 68
	jfrMetadata   = 0
	jfrCheckpoint = 1
	jfrFirstType  = 2
)

// jfrType declares a class, an event or an annotation.
type jfrType struct {
	name, super string
	fields      []jfrField
	annotations []jfrAnnotation
}

type jfrField struct {
	name, class   string
	pooled, array bool
	annotations   []jfrAnnotation
}

// jfrAnnotation applies an annotation. Attributes holds keys and values in turn.
type jfrAnnotation struct {
	class      string
	attributes []string
}

// jfrElement is a node of the metadata tree.
type jfrElement struct {
	name       string
	attributes []string // keys and values in turn
	children   []jfrElement
}

type jfrPool struct {
	keys    map[string]int64 // by encoded value
	entries []byte
}

// jfrChunk builds one chunk in which a tick is a nanosecond.
type jfrChunk struct {
	types  []jfrType
	ids    map[string]int64
	events []byte
	pools  map[int64]*jfrPool
}

func newJFRChunk(types []jfrType) *jfrChunk {
	c := &jfrChunk{types: types, ids: map[string]int64{}, pools: map[int64]*jfrPool{}}
	for i, t := range types {
		c.ids[t.name] = int64(jfrFirstType + i)
	}
	return c
}

// appendJFR appends values. An integer must not be negative, which is where
// JFR's varint and Go's part ways.
func appendJFR(b []byte, values ...any) []byte {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			b = binary.AppendUvarint(b, uint64(v))
		case int64:
			b = binary.AppendUvarint(b, uint64(v))
		case uint64:
			b = binary.AppendUvarint(b, v)
		case time.Duration:
			b = binary.AppendUvarint(b, uint64(v))
		case bool:
			if b = append(b, 0); v {
				b[len(b)-1] = 1
			}
		case string:
			const utf8Tag = 3
			v = strings.ToValidUTF8(v, "\uFFFD")
			b = append(binary.AppendUvarint(append(b, utf8Tag), uint64(len(v))), v...)
		default:
			panic(fmt.Sprintf("export: no JFR encoding for %T", value))
		}
	}
	return b
}

// appendJFRRecord appends body after a size that counts its own bytes.
func appendJFRRecord(b, body []byte) []byte {
	size := len(body) + 1
	for len(appendJFR(nil, size))+len(body) != size {
		size++
	}
	return append(appendJFR(b, size), body...)
}

// event adds an event whose fields have the given values, in declared order.
func (c *jfrChunk) event(name string, values ...any) {
	c.events = appendJFRRecord(c.events, appendJFR(appendJFR(nil, c.ids[name]), values...))
}

// constant returns the key of a pooled value with the given fields.
func (c *jfrChunk) constant(class string, values ...any) int64 {
	pool := c.pools[c.ids[class]]
	if pool == nil {
		pool = &jfrPool{keys: map[string]int64{}}
		c.pools[c.ids[class]] = pool
	}
	encoded := appendJFR(nil, values...)
	key, ok := pool.keys[string(encoded)]
	if !ok {
		key = int64(len(pool.keys) + 1)
		pool.keys[string(encoded)] = key
		pool.entries = append(appendJFR(pool.entries, key), encoded...)
	}
	return key
}

func (c *jfrChunk) checkpoint() []byte {
	const start, duration, previous, flags = 0, 0, 0, 0
	b := appendJFR(nil, jfrCheckpoint, start, duration, previous, flags, len(c.pools))
	for _, id := range slices.Sorted(maps.Keys(c.pools)) {
		b = append(appendJFR(b, id, len(c.pools[id].keys)), c.pools[id].entries...)
	}
	return b
}

func (c *jfrChunk) id(class string) string { return strconv.FormatInt(c.ids[class], 10) }

func (c *jfrChunk) annotate(e jfrElement, annotations []jfrAnnotation) jfrElement {
	for _, a := range annotations {
		e.children = append(e.children, jfrElement{name: "annotation", attributes: append([]string{"class", c.id(a.class)}, a.attributes...)})
	}
	return e
}

func (c *jfrChunk) typeTree() jfrElement {
	classes := jfrElement{name: "metadata"}
	for _, t := range c.types {
		class := jfrElement{name: "class", attributes: []string{"id", c.id(t.name), "name", t.name}}
		if t.super != "" {
			class.attributes = append(class.attributes, "superType", t.super)
		}
		for _, f := range t.fields {
			field := jfrElement{name: "field", attributes: []string{"name", f.name, "class", c.id(f.class)}}
			if f.pooled {
				field.attributes = append(field.attributes, "constantPool", "true")
			}
			if f.array {
				field.attributes = append(field.attributes, "dimension", "1")
			}
			class.children = append(class.children, c.annotate(field, f.annotations))
		}
		classes.children = append(classes.children, c.annotate(class, t.annotations))
	}
	region := jfrElement{name: "region", attributes: []string{"locale", "en_US", "gmtOffset", "0"}}
	return jfrElement{name: "root", children: []jfrElement{classes, region}}
}

func (c *jfrChunk) metadata() []byte {
	var table, tree []byte
	indexes := map[string]int{}
	index := func(s string) int {
		if _, ok := indexes[s]; !ok {
			indexes[s] = len(indexes)
			table = appendJFR(table, s)
		}
		return indexes[s]
	}
	var write func(jfrElement)
	write = func(e jfrElement) {
		tree = appendJFR(tree, index(e.name), len(e.attributes)/2)
		for _, s := range e.attributes {
			tree = appendJFR(tree, index(s))
		}
		tree = appendJFR(tree, len(e.children))
		for _, child := range e.children {
			write(child)
		}
	}
	write(c.typeTree())
	const start, duration, id = 0, 0, 1
	return slices.Concat(appendJFR(nil, jfrMetadata, start, duration, id, len(indexes)), table, tree)
}

// finish returns the chunk. It starts at the epoch, so that equal runs give equal bytes.
func (c *jfrChunk) finish(duration time.Duration) []byte {
	body := c.events
	checkpointAt := jfrHeaderSize + len(body)
	body = appendJFRRecord(body, c.checkpoint())
	metadataAt := jfrHeaderSize + len(body)
	body = appendJFRRecord(body, c.metadata())

	const startNanos, startTicks, ticksPerSecond = 0, 0, 1e9
	b := []byte("FLR\x00\x00\x02\x00\x01")
	for _, v := range []int64{int64(jfrHeaderSize + len(body)), int64(checkpointAt), int64(metadataAt), startNanos, int64(duration), startTicks, ticksPerSecond} {
		b = binary.BigEndian.AppendUint64(b, uint64(v))
	}
	const compressedIntegers, lastChunk = 1, 2
	return append(append(b, 0, 0, 0, compressedIntegers|lastChunk), body...)
}

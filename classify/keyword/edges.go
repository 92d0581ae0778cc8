package keyword

import "math/bits"

// edges are the links of a trie whose root is node 0. They are an open-addressed table because a look-up is
// in the innermost loop, where a map takes several times as long.
type edges struct {
	slots []edge
	shift uint
}

type edge struct{ from, label, to int32 }

// newEdges makes room for up to n edges.
func newEdges(n int) edges {
	order := bits.Len(uint(2*n + 1))
	return edges{make([]edge, 1<<order), uint(64 - order)}
}

// slot returns the edge with this origin and label, or the free slot for it, which leads to 0.
func (e *edges) slot(from, label int32) *edge {
	for i := int(scatter(uint64(from)<<32|uint64(label)) >> (e.shift % 64)); ; i++ {
		if s := &e.slots[i&(len(e.slots)-1)]; s.to == 0 || s.from == from && s.label == label {
			return s
		}
	}
}

// scatter is Fibonacci hashing: the result's high bits depend on all of the key.
func scatter(key uint64) uint64 { return key * 0x9E3779B97F4A7C15 }

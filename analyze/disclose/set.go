package disclose

import (
	"iter"
	"math/bits"
)

const wordBits = 64

// A Set holds some of a list of posts, by their positions in it.
type Set []uint64

// NewSet returns an empty set for a list of this length.
func NewSet(posts int) Set { return make(Set, (posts+wordBits-1)/wordBits) }

// Add puts a position in the set.
func (s Set) Add(at int) { s[at/wordBits] |= 1 << (at % wordBits) }

// Has reports whether the set holds a position.
func (s Set) Has(at int) bool { return s[at/wordBits]>>(at%wordBits)&1 == 1 }

// Len counts the set's posts.
func (s Set) Len() int {
	total := 0
	for _, word := range s {
		total += bits.OnesCount64(word)
	}
	return total
}

// All yields the set's positions in rising order.
func (s Set) All() iter.Seq[int] { return s.In(Stretch{To: len(s) * wordBits}) }

// In yields, in rising order, the positions in a stretch that the set holds and none of some others does.
func (s Set) In(stretch Stretch, without ...Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := stretch.From / wordBits; i*wordBits < stretch.To; i++ {
			word := s[i]
			for _, other := range without {
				word &^= other[i]
			}
			for ; word != 0; word &= word - 1 {
				at := i*wordBits + bits.TrailingZeros64(word)
				if stretch.From <= at && at < stretch.To && !yield(at) {
					return
				}
			}
		}
	}
}

// within reports whether another set holds all of this one.
func (s Set) within(other Set) bool {
	for i, word := range s {
		if word&^other[i] != 0 {
			return false
		}
	}
	return true
}

// A Stretch is the positions from From up to, but not including, To.
type Stretch struct {
	From, To int
}

package keyword

import (
	"iter"
	"math/bits"

	"xstudy/queries"
)

// MaxTags is the most tags that a Set can tell apart.
const MaxTags = queries.MaxTags

// A Set holds tags by their index in the study.
type Set [MaxTags / 64]uint64

// Add puts a tag in the set.
func (s *Set) Add(tag int) { s[tag/64] |= 1 << (tag % 64) }

// Has reports whether the set holds a tag.
func (s *Set) Has(tag int) bool { return s[tag/64]&(1<<(tag%64)) != 0 }

// All yields the set's tags in rising order.
func (s *Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Without returns the tags that are in the set and not in the other.
func (s *Set) Without(other Set) Set {
	var rest Set
	for i := range s {
		rest[i] = s[i] &^ other[i]
	}
	return rest
}

// AddAll puts the other set's tags in the set.
func (s *Set) AddAll(other Set) {
	for i := range s {
		s[i] |= other[i]
	}
}

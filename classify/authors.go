package classify

import "slices"

// An authorKey is an account's id or, where no copy in the run gives that, its handle's key. 0 is no author.
type authorKey uint64

// authors tells accounts apart. Handles change, so ids decide; files that have only handles are joined to them.
type authors struct {
	idOf     map[uint64]uint64
	excluded map[authorKey]bool
	numbers  map[authorKey]int32
}

func newAuthors(all []postCopy) *authors {
	a := &authors{idOf: map[uint64]uint64{}, excluded: map[authorKey]bool{}, numbers: make(map[authorKey]int32, len(all)/4)}
	if slices.ContainsFunc(all, func(c postCopy) bool { return c.authorID == 0 && c.handle != 0 }) {
		for i := range all {
			if c := &all[i]; c.handle != 0 {
				a.idOf[c.handle] = max(a.idOf[c.handle], c.authorID)
			}
		}
	}
	for i := range all {
		if all[i].excluded {
			a.excluded[a.key(&all[i])] = true
		}
	}
	return a
}

func (a *authors) key(c *postCopy) authorKey {
	if c.authorID != 0 {
		return authorKey(c.authorID)
	}
	if id := a.idOf[c.handle]; id != 0 {
		return authorKey(id)
	}
	return authorKey(c.handle)
}

// of names a post's author from the best of its copies that has one.
func (a *authors) of(all []postCopy, copies []copyRef) authorKey {
	for _, ref := range copies {
		if key := a.key(&all[ref.index]); key != 0 {
			return key
		}
	}
	return 0
}

// number counts authors from 1 in order of first asking, so that a number says nothing of the account.
func (a *authors) number(key authorKey) int32 {
	if key == 0 {
		return 0
	}
	n, known := a.numbers[key]
	if !known {
		n = int32(len(a.numbers) + 1)
		a.numbers[key] = n
	}
	return n
}

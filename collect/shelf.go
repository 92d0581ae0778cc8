package collect

import "xstudy/collect/store"

// A shelf holds the answers that a run has already bought.
type shelf map[shelfKey]*store.Attempt

// The cursor is no part of the key: it follows from the place, and erasure removes it.
type shelfKey struct {
	store.Place
	path, query string
}

func newShelf(attempts store.Attempts) shelf {
	saved := shelf{}
	for i := range attempts {
		if a := &attempts[i]; a.Answered() {
			saved[shelfKey{a.Place, a.Path, a.Params.Query}] = a
		}
	}
	return saved
}

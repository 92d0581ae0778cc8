package classify

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"hash/fnv"
	"strconv"
	"strings"

	"xstudy/queries"
)

// An Account is an author as one page names it: an id and a hash of a handle, either of which may be 0.
type Account struct {
	ID, Handle uint64
}

// key tells accounts apart as far as this page can. It is 0 for no author.
func (a Account) key() uint64 { return cmp.Or(a.ID, a.Handle) }

// handleKey stands for a handle in any letter case. It is 0 for none.
func handleKey(handle string) uint64 {
	if handle == "" {
		return 0
	}
	hash := fnv.New64a()
	hash.Write([]byte(strings.ToLower(handle)))
	return hash.Sum64() | 1
}

// Exclusions are the accounts that a study's exclude_authors names.
type Exclusions struct {
	ids, handles map[uint64]bool
}

// ExclusionsOf reads exclude_authors. A string of digits may be an id or a handle.
func ExclusionsOf(study *queries.Study) Exclusions {
	e := Exclusions{ids: map[uint64]bool{}, handles: map[uint64]bool{}}
	for _, author := range study.ExcludeAuthors {
		e.handles[handleKey(author)] = true
		id, err := strconv.ParseUint(author, 10, 64)
		if err == nil && id != 0 {
			e.ids[id] = true
		}
	}
	return e
}

// Has reports whether the account is named, by its id or by its handle.
func (e Exclusions) Has(a Account) bool { return e.ids[a.ID] || e.handles[a.Handle] }

// authors tells accounts apart. Handles change, so ids decide; files that have only handles are joined to them.
type authors struct {
	idOf     map[uint64]uint64
	excluded map[uint64]bool
}

// newAuthors learns from the sources' accounts, and from others that are known from elsewhere.
func newAuthors(study *queries.Study, sources []Source, others []Account) *authors {
	each := func(visit func(Account)) {
		for _, source := range sources {
			for i := range source.Sightings {
				visit(source.Sightings[i].Account)
			}
		}
		for _, account := range others {
			visit(account)
		}
	}
	a := &authors{idOf: map[uint64]uint64{}, excluded: map[uint64]bool{}}
	each(func(account Account) {
		if account.ID == 0 && account.Handle != 0 {
			a.idOf[account.Handle] = 0
		}
	})
	each(func(account Account) {
		id, wanted := a.idOf[account.Handle]
		if wanted {
			a.idOf[account.Handle] = max(id, account.ID)
		}
	})
	exclusions := ExclusionsOf(study)
	each(func(account Account) {
		if exclusions.Has(account) {
			a.excluded[a.key(account)] = true
		}
	})
	return a
}

// key is the account's id or, where nothing gives that, its handle's hash. It is 0 for no author.
func (a *authors) key(account Account) uint64 {
	if account.ID != 0 {
		return account.ID
	}
	return cmp.Or(a.idOf[account.Handle], account.Handle)
}

// of names a post's author from the best of its sightings that has one.
func (a *authors) of(sightings []sightingRef) uint64 {
	for _, ref := range sightings {
		key := a.key(ref.Account)
		if key != 0 {
			return key
		}
	}
	return 0
}

// disguised is a hash of an author's key, so that a stored table holds no account's id.
func disguised(key uint64) uint64 {
	if key == 0 {
		return 0
	}
	var plain [8]byte
	binary.BigEndian.PutUint64(plain[:], key)
	sum := sha256.Sum256(plain[:])
	return binary.BigEndian.Uint64(sum[:])>>1 | 1
}

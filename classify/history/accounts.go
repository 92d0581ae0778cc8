package history

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"xstudy/classify"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func compareAccounts(a, b classify.Account) int {
	if a.ID != b.ID {
		return cmp.Compare(a.ID, b.ID)
	}
	return cmp.Compare(a.Handle, b.Handle)
}

func unlinked(a classify.Account) bool { return a.ID == 0 && a.Handle != 0 }

// accountsIn lists the sources' accounts, in order and each once.
func accountsIn(sources []classify.Source) []classify.Account {
	var accounts []classify.Account
	for _, source := range sources {
		accounts = slices.Grow(accounts, len(source.Sightings))
		for i := range source.Sightings {
			accounts = append(accounts, source.Sightings[i].Account)
		}
	}
	slices.SortFunc(accounts, compareAccounts)
	return slices.Compact(accounts)
}

func digestOf(accounts []classify.Account) string {
	var listing []byte
	for _, a := range accounts {
		listing = binary.BigEndian.AppendUint64(listing, a.ID)
		listing = binary.BigEndian.AppendUint64(listing, a.Handle)
	}
	return store.Digest(listing)
}

// linkAccounts lets each month know what the others show of its authors: the id behind a handle, so that an author
// has one key, and the excluded handle that an id once had, so that a new handle does not bring the account back.
func (u *updater) linkAccounts(ctx context.Context) error {
	h := &History{index: u.index}
	months := h.monthsIn(calendar.Window{})
	anyUnlinked := slices.ContainsFunc(months, func(first calendar.Day) bool { return u.index.Months[first].Unlinked })
	accounts := make([][]classify.Account, len(months))
	if anyUnlinked || len(u.study.ExcludeAuthors) > 0 {
		for i, first := range months {
			var err error
			accounts[i], err = u.accountsOf(ctx, first)
			if err != nil {
				return err
			}
		}
	}
	known := newLinks(accounts, classify.ExclusionsOf(u.study))
	for i, first := range months {
		links := known.neededBy(accounts[i])
		if digestOf(links) == u.index.Months[first].Links {
			continue
		}
		c, err := u.contentOf(ctx, first)
		if err != nil {
			return err
		}
		c.Links = links
		if err := u.write(first, u.index.Months[first], c, false); err != nil {
			return err
		}
	}
	return nil
}

// contentOf reads a month's content from the cache, or from the pages if the cache is damaged.
func (u *updater) contentOf(ctx context.Context, first calendar.Day) (*content, error) {
	c, err := load[content](u.folder, contentFile(first))
	if err != nil {
		return u.choose(ctx, first, &content{})
	}
	return c, nil
}

func (u *updater) accountsOf(ctx context.Context, first calendar.Day) ([]classify.Account, error) {
	accounts, err := load[[]classify.Account](u.folder, accountsFile(first))
	if err == nil {
		return *accounts, nil
	}
	c, err := u.contentOf(ctx, first)
	if err != nil {
		return nil, err
	}
	return accountsIn(c.sources(calendar.Window{})), nil
}

// links are the pairs of an id and a handle that can matter to a month other than their own.
type links struct {
	// byHandle has an entry for each handle that some month knows without an id. excluded is by id.
	byHandle, excluded map[uint64][]classify.Account
}

func newLinks(months [][]classify.Account, exclusions classify.Exclusions) links {
	l := links{byHandle: map[uint64][]classify.Account{}, excluded: map[uint64][]classify.Account{}}
	for _, accounts := range months {
		for _, a := range accounts {
			if unlinked(a) {
				l.byHandle[a.Handle] = nil
			}
		}
	}
	for _, accounts := range months {
		for _, a := range accounts {
			if a.ID == 0 || a.Handle == 0 {
				continue
			}
			pairs, wanted := l.byHandle[a.Handle]
			if wanted && !slices.Contains(pairs, a) {
				l.byHandle[a.Handle] = append(pairs, a)
			}
			if exclusions.Has(a) && !slices.Contains(l.excluded[a.ID], a) {
				l.excluded[a.ID] = append(l.excluded[a.ID], a)
			}
		}
	}
	return l
}

// neededBy lists the pairs that bear on a month's accounts, and that it lacks.
func (l links) neededBy(accounts []classify.Account) []classify.Account {
	var needed []classify.Account
	for _, a := range accounts {
		needed = append(needed, l.excluded[a.ID]...)
		if unlinked(a) {
			for _, pair := range l.byHandle[a.Handle] {
				needed = append(needed, pair)
				needed = append(needed, l.excluded[pair.ID]...)
			}
		}
	}
	slices.SortFunc(needed, compareAccounts)
	return slices.DeleteFunc(slices.Compact(needed), func(pair classify.Account) bool {
		_, own := slices.BinarySearchFunc(accounts, pair, compareAccounts)
		return own
	})
}

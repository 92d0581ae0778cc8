// Package erase removes people and posts from every run in a workspace, and keeps them out of later ones.
//
// The workspace remembers whom it has forgotten only as salted hashes, and every step works from those alone. So the
// list is written first, and an erasure that was cut short can be finished by any later command. What was billed is
// never changed.
package erase

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
)

// A kind says what an entry on the list is. One entry may be of several.
type kind uint8

const (
	// askedKind is a handle that was asked for. aliasKind is another that the account has had, which may have passed
	// to someone else.
	askedKind kind = 1 << iota
	aliasKind
	authorKind
	postKind
	// displayKind is a display name, in the form that displayKeys gives. It is looked for in reports,
	// and erases nothing.
	displayKind

	handleKind = askedKind | aliasKind
	// wordKind is any entry that stands in a text as one word.
	wordKind = handleKind | authorKind | postKind
)

// A name is an identifier in clear. It is never stored.
type name struct {
	kind kind
	text string
}

// A digest is two bytes of a quick hash, which let most words be passed over at once, then a part of a SHA-256.
type digest [16]byte

// A List holds the forgotten handles, display names, author ids and post ids. It is safe for concurrent use.
type List struct {
	// sets has one set for each salt, since lists that were begun apart cannot be hashed again.
	// New entries go in the first.
	sets []*hashSet
}

// A hashSet holds the entries that share a salt.
type hashSet struct {
	salt  string
	seed  uint32
	kinds map[digest]kind
	quick [1 << 16]bool
	// requests counts the accounts and posts that were asked for, as against those that pages tied to them.
	requests int
}

func newHashSet(salt string) *hashSet {
	return &hashSet{salt: salt, seed: crc32.ChecksumIEEE([]byte(salt)), kinds: map[digest]kind{}}
}

// HasPost reports whether a post has been forgotten, by its own id or with its author.
func (l *List) HasPost(id uint64) bool { return l.has(postKind, strconv.FormatUint(id, 10)) }

// has reports whether a text is on the list as any of some kinds.
func (l *List) has(k kind, text string) bool {
	if !fits(k, text) {
		return false
	}
	for _, set := range l.sets {
		if set.quick[set.quickHash(text)] && set.kinds[set.digest(text)]&k != 0 {
			return true
		}
	}
	return false
}

func fits(k kind, text string) bool {
	return text != "" && (k == displayKind || len(text) <= longestName)
}

// add reports whether the name is new.
func (l *List) add(n name) bool {
	if !fits(n.kind, n.text) || l.has(n.kind, n.text) {
		return false
	}
	if len(l.sets) == 0 {
		l.sets = append(l.sets, newHashSet(rand.Text()))
	}
	l.sets[0].insert(n.kind, l.sets[0].digest(n.text))
	return true
}

// extended returns a list that can be added to without changing l.
func (l *List) extended() *List {
	return &List{sets: slices.Concat([]*hashSet{newHashSet("")}, l.sets)}
}

// Requests counts the accounts and posts that were asked for.
func (l *List) Requests() int {
	total := 0
	for _, set := range l.sets {
		total += set.requests
	}
	return total
}

func (s *hashSet) insert(k kind, d digest) {
	s.kinds[d] |= k
	s.quick[binary.BigEndian.Uint16(d[:])] = true
}

func (s *hashSet) digest(text string) digest {
	var d digest
	sum := sha256.Sum256([]byte(s.salt + " " + strings.ToLower(text)))
	binary.BigEndian.PutUint16(d[:], s.quickHash(text))
	copy(d[2:], sum[:])
	return d
}

// quickHash is FNV-1a without regard to letter case. It is part of the stored format.
func (s *hashSet) quickHash(text string) uint16 {
	const prime = 16777619
	h := s.seed
	for i := range len(text) {
		h = (h ^ uint32(text[i]|0x20)) * prime
	}
	return uint16(h>>16) ^ uint16(h)
}

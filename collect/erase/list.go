// Package erase removes people and posts from a study's runs, and keeps them out of later ones.
//
// The study remembers whom it has forgotten only as salted hashes, and every step works from those alone. So the list
// is written first, and an erasure that was cut short is finished by repeating it. What was billed is never changed.
package erase

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// File is the list's name in a study's private folder.
const File = ".forgotten.json"

// A kind says what a word on the list is. One word may be of several.
type kind uint8

const (
	// askedKind is a handle that was asked for. aliasKind is another that the account has had, which may have passed
	// to someone else.
	askedKind kind = 1 << iota
	aliasKind
	authorKind
	postKind

	handleKind = askedKind | aliasKind
	anyKind    = handleKind | authorKind | postKind
)

// A name is an identifier in clear. It is never stored.
type name struct {
	kind kind
	text string
}

// A digest is two bytes of a quick hash, which let most words be passed over at once, then a part of a SHA-256.
type digest [16]byte

// A List holds the forgotten handles, author ids and post ids. It is safe for concurrent use.
type List struct {
	salt  string
	seed  uint32
	kinds map[digest]kind
	quick [1 << 16]bool
}

type storedList struct {
	Format  int      `json:"format"`
	Salt    string   `json:"salt"`
	Handles []string `json:"handles,omitempty"`
	Aliases []string `json:"aliases,omitempty"`
	Authors []string `json:"authors,omitempty"`
	Posts   []string `json:"posts,omitempty"`
}

func (s *storedList) byKind() map[kind]*[]string {
	return map[kind]*[]string{askedKind: &s.Handles, aliasKind: &s.Aliases, authorKind: &s.Authors, postKind: &s.Posts}
}

func newList(salt string) *List {
	return &List{salt: salt, seed: crc32.ChecksumIEEE([]byte(salt)), kinds: map[digest]kind{}}
}

// Load reads a study's list. It is nil where nobody has been forgotten.
func Load(ws store.Workspace, study string) (*List, error) {
	const mend = "restore it from a backup; or delete it and repeat every `xstudy forget`, or those posts will be collected again"
	path := filepath.Join(ws.Data(study), File)
	stored, err := store.ReadJSON[storedList](path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if stored.Salt == "" {
		return nil, hint.With(fmt.Errorf("%s is damaged: it has no salt", path), mend)
	}
	list := newList(stored.Salt)
	for k, hashes := range stored.byKind() {
		for _, text := range *hashes {
			raw, err := hex.DecodeString(text)
			if err != nil || len(raw) != len(digest{}) {
				return nil, hint.With(fmt.Errorf("%s is damaged: an entry is no hash", path), mend)
			}
			list.insert(k, digest(raw))
		}
	}
	return list, nil
}

func loadOrNew(ws store.Workspace, study string) (*List, error) {
	list, err := Load(ws, study)
	if list == nil && err == nil {
		list = newList(rand.Text())
	}
	return list, err
}

func (l *List) save(ws store.Workspace, study string) error {
	stored := storedList{Format: store.Format, Salt: l.salt}
	for k, hashes := range stored.byKind() {
		for d, kinds := range l.kinds {
			if kinds&k != 0 {
				*hashes = append(*hashes, hex.EncodeToString(d[:]))
			}
		}
		slices.Sort(*hashes)
	}
	data, err := store.IndentedJSON(stored)
	if err != nil {
		return err
	}
	return ws.WriteFile(filepath.Join(ws.Data(study), File), data, store.PrivateFile)
}

// HasPost reports whether a post has been forgotten, by its own id or with its author.
func (l *List) HasPost(id uint64) bool { return l.has(postKind, strconv.FormatUint(id, 10)) }

// has reports whether a word is on the list as any of some kinds.
func (l *List) has(k kind, text string) bool {
	return text != "" && len(text) <= longestName && l.quick[l.quickHash(text)] && l.kinds[l.digest(text)]&k != 0
}

// add reports whether the name is new.
func (l *List) add(n name) bool {
	if n.text == "" || len(n.text) > longestName || l.has(n.kind, n.text) {
		return false
	}
	l.insert(n.kind, l.digest(n.text))
	return true
}

func (l *List) insert(k kind, d digest) {
	l.kinds[d] |= k
	l.quick[binary.BigEndian.Uint16(d[:])] = true
}

func (l *List) clone() *List {
	twin := *l
	twin.kinds = maps.Clone(l.kinds)
	return &twin
}

func (l *List) digest(word string) (d digest) {
	sum := sha256.Sum256([]byte(l.salt + " " + strings.ToLower(word)))
	binary.BigEndian.PutUint16(d[:], l.quickHash(word))
	copy(d[2:], sum[:])
	return d
}

// quickHash is FNV-1a without regard to letter case. It is part of the stored format.
func (l *List) quickHash(word string) uint16 {
	const prime = 16777619
	h := l.seed
	for i := range len(word) {
		h = (h ^ uint32(word[i]|0x20)) * prime
	}
	return uint16(h>>16) ^ uint16(h)
}

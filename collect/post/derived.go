package post

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// firstDerivedID starts the ids that are computed here for what a file gives no id. X's own reach it in 2045.
const firstDerivedID = 1 << 62

// IsDerivedID reports whether an id of a post or an account was computed here. X knows nothing of such an id,
// so it makes no link, and it says nothing about time or order.
func IsDerivedID(id uint64) bool { return id >= firstDerivedID }

// DerivedPostID is the id of a post that came without one. Copies with the same author, time and text share it.
func DerivedPostID(p *Post) uint64 {
	author := strings.ToLower(p.Author.Handle)
	if author == "" {
		author = strconv.FormatUint(p.Author.ID, 10)
	}
	return derivedID(author + "\x00" + strconv.FormatInt(p.Time, 10) + "\x00" + p.Text)
}

// DerivedAuthorID is the id of an account that a file knows only by a display name or a hash.
// Letter case, spacing and a leading @ make no difference.
func DerivedAuthorID(name string) uint64 {
	words := strings.Fields(strings.ToLower(name))
	return derivedID(strings.TrimPrefix(strings.Join(words, " "), "@"))
}

// derivedID is part of the stored format. The result fits an int64.
func derivedID(key string) uint64 {
	sum := sha256.Sum256(norm.NFC.Bytes([]byte(key)))
	return firstDerivedID | binary.BigEndian.Uint64(sum[:])>>2
}

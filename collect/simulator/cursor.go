package simulator

import (
	"encoding/base64"
	"encoding/binary"
	"strings"
)

// cursor is a place in a chain. It holds all the state of paging, so chains
// cannot disturb each other, and one outlives the Service that gave it.
type cursor struct {
	// Chain ties the cursor to the request that began the chain.
	Chain seed
	// Ceiling is above every id of the chain; it keeps out later posts.
	Ceiling uint64
	// Below is above every id still to come in a newest-first chain.
	Below  uint64
	Served uint32
	// Nonce makes a fresh cursor for the same place.
	Nonce uint32
}

// cursorPrefix is garbled by a client that does not URL-encode it.
const cursorPrefix = "DA+C/g=="

// encode gives a text that grows with the chain, to 1,400 characters.
func (c cursor) encode() string {
	raw, _ := binary.Append(nil, binary.BigEndian, c) // A fixed size cannot fail.
	d := c.Chain.with(uint64(c.Served)).dice()
	size := min(120+8*int(c.Served), 1044)
	for len(raw) < size {
		raw = binary.BigEndian.AppendUint64(raw, d.Uint64())
	}
	return cursorPrefix + base64.StdEncoding.EncodeToString(raw[:size])
}

// decodeCursor accepts only what encode gave for the same chain.
func decodeCursor(text string, chain seed) (c cursor, valid bool) {
	raw, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(text, cursorPrefix))
	if err == nil {
		_, err = binary.Decode(raw, binary.BigEndian, &c)
	}
	return c, err == nil && c.Chain == chain && c.encode() == text
}

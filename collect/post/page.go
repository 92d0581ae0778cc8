package post

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"
)

var (
	// ErrNotJSON says that a body is empty, cut off, or something else, such as HTML.
	ErrNotJSON = errors.New("not JSON")
	// ErrShape says that a body is JSON, but no page of posts.
	ErrShape = errors.New("not a page of posts")
)

// A Page is one response of a search or a timeline, or one stored page of imported posts.
type Page struct {
	Posts []Post
	// References are what the posts point to. It is nil if there is nothing.
	References []Reference
	// Listed is the number of entries in the list, as billed, usable or not.
	Listed int
	// Pinned says that a pinned post came beside the list. It is in neither Posts nor Listed.
	Pinned  bool
	HasNext bool
	Cursor  string
}

// DecodePage is Decoder.Page with a result that shares no memory with body or with another call.
func DecodePage(body []byte) (Page, error) {
	return new(Decoder).Page(bytes.Clone(body))
}

// A Decoder reuses its buffers from call to call. The zero value is ready for use by one goroutine.
//
// A result is valid until the next call, and its strings point into the input:
// clone any that must outlive a change to those bytes.
type Decoder struct {
	object     object
	posts      []Post
	references []Reference
}

// An object is read as a page and as a post at once, so that no byte is scanned twice to learn which it is.
type object struct {
	listing
	Data    listing `json:"data"`
	Status  string  `json:"status"`
	HasNext flag    `json:"has_next_page"`
	Cursor  string  `json:"next_cursor"`
	entry
}

type listing struct {
	Tweets []entry `json:"tweets"`
	Pin    present `json:"pin_tweet"`
}

func (o *object) entries() []entry {
	if len(o.Tweets) > 0 {
		return o.Tweets
	}
	return o.Data.Tweets
}

// Page decodes a page. The error is a *ServiceError, or wraps ErrNotJSON or ErrShape.
func (d *Decoder) Page(body []byte) (Page, error) {
	if err := d.decode(body); err != nil {
		return Page{}, err
	}
	o := &d.object
	entries := o.entries()
	if o.Status == "error" || len(entries) == 0 && !hasList(body) {
		if f := failureIn(body); f.claimed() {
			return Page{}, &ServiceError{Message: f.message()}
		}
		return Page{}, fmt.Errorf("%w: it has no list of tweets", ErrShape)
	}
	d.read(entries)
	if unusable := len(entries) - len(d.posts); 2*unusable > len(entries) {
		return Page{}, fmt.Errorf("%w: %d of its %d entries are unusable", ErrShape, unusable, len(entries))
	}
	return Page{
		Posts:      d.posts,
		References: d.referencesOf(entries),
		Listed:     len(entries),
		Pinned:     bool(o.Pin || o.Data.Pin),
		HasNext:    o.HasNext == yes || o.HasNext == unset && o.Cursor != "",
		Cursor:     o.Cursor,
	}, nil
}

func (d *Decoder) referencesOf(entries []entry) []Reference {
	d.references = d.references[:0]
	for i := range entries {
		d.references = entries[i].references(d.references)
	}
	if len(d.references) == 0 {
		return nil
	}
	return d.references
}

// hasList tells an empty list from a missing one.
func hasList(body []byte) bool {
	for _, list := range gjson.GetManyBytes(body, "tweets", "data.tweets") {
		if list.IsArray() || list.Raw == "null" {
			return true
		}
	}
	return false
}

func (d *Decoder) decode(body []byte) error {
	o := &d.object
	*o = object{listing: o.emptied(), Data: o.Data.emptied()}
	return unmarshal(body, o)
}

// maxKeptEntries keeps one outsize list from holding its memory for as long as the decoder lives.
const maxKeptEntries = 1 << 13

// emptied returns the listing's buffer for reuse. The library decodes into elements without clearing them.
func (l listing) emptied() listing {
	if cap(l.Tweets) > maxKeptEntries {
		return listing{}
	}
	clear(l.Tweets)
	return listing{Tweets: l.Tweets[:0]}
}

// read replaces the decoder's posts with those of the usable entries.
func (d *Decoder) read(entries []entry) {
	d.posts = d.posts[:0]
	for i := range entries {
		var p Post
		if entries[i].read(&p) {
			d.posts = append(d.posts, p)
		}
	}
}

// unmarshal passes over values of an unexpected type. Its error leaves out the library's, which quotes the input.
func unmarshal[T any](body []byte, into *T) error {
	// When the first of two equal keys wins, the library can skip an object's rest once it has the fields it needs.
	err := json.UnmarshalWithOption(body, into, json.DecodeNoCopyString(), json.DecodeFieldPriorityFirstWin())
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err == nil || mistyped {
		return nil
	}
	switch start := bytes.TrimSpace(body); {
	case len(start) == 0:
		return fmt.Errorf("%w: it is empty", ErrNotJSON)
	case start[0] == '<':
		return fmt.Errorf("%w: it looks like HTML", ErrNotJSON)
	}
	return fmt.Errorf("%w: it is cut off or broken", ErrNotJSON)
}

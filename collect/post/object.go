package post

import "github.com/goccy/go-json"

// A Kind is what an object in a saved file turned out to be.
type Kind uint8

// The kinds of object. Other and Failure may still hold posts under keys of their own.
const (
	// Other is a wrapper, a log, an account or anything else.
	Other Kind = iota
	// Single is one post, or one response that holds a single post.
	Single
	// Listing is a response that holds a list of posts, which may be empty.
	Listing
	// Failure is an error body, or a tool's result that is marked as an error.
	Failure
)

// An Object is what one JSON object gave. Filler rows are in neither Posts nor Flaws.
type Object struct {
	Kind  Kind
	Posts []Post
	Flaws []Flaw
}

// Object decodes a JSON object of unknown origin. The error wraps ErrNotJSON.
//
// Only a response as an API gave it is a Listing. A script's own object with a list of tweets is Other,
// since its other keys may hold more.
func (d *Decoder) Object(body []byte) (Object, error) {
	if err := d.decode(body); err != nil {
		return Object{}, err
	}
	kind := d.readObject(body)
	if kind == Other || kind == Failure {
		return Object{Kind: kind}, nil
	}
	return Object{kind, d.posts, d.flaws}, nil
}

func (d *Decoder) readObject(body []byte) Kind {
	o := &d.object
	entries := o.entries()
	paged := o.Status != "error" && (o.HasNext != unset || o.Cursor != "")
	switch whole := d.read(entries, &includes{}); {
	case whole && paged && (len(entries) > 0 || hasList(body)):
		return Listing
	case len(entries) == 0 && d.add(&o.entry, &includes{}):
		return Single
	}
	if len(entries) == 0 && (o.Includes != nil || o.Meta != nil) {
		if kind := d.readV2(body); kind != Other {
			return kind
		}
	}
	if failureIn(body).isBody() {
		return Failure
	}
	return Other
}

// readV2 reads a response of X API v2, whose data is a list of posts, one post, or absent when nothing was found.
func (d *Decoder) readV2(body []byte) Kind {
	var response struct {
		Data     json.RawMessage `json:"data"`
		Includes v2Includes      `json:"includes"`
		Meta     struct {
			Results count `json:"result_count"`
		} `json:"meta"`
	}
	if unmarshal(body, &response) != nil {
		return Other
	}
	if response.Meta.Results == (count{known: true}) && !holds(string(response.Data)) {
		d.read(nil, nil)
		return Listing
	}
	kind, entries := Single, make([]entry, 1)
	var err error
	if len(response.Data) > 0 && response.Data[0] == '[' {
		kind, err = Listing, unmarshal(response.Data, &entries)
	} else {
		err = unmarshal(response.Data, &entries[0])
	}
	if err != nil || len(entries) == 0 || !d.read(entries, response.Includes.index()) {
		return Other
	}
	// A script's own meta, beside data and perhaps more posts, does not make a response.
	if d.object.Includes == nil && !response.Meta.Results.known {
		return Other
	}
	return kind
}

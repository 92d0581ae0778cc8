package erase

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxDepth keeps time linear. A value that lies deeper and may name someone goes whole.
const maxDepth = 40

var (
	repostOf = regexp.MustCompile(`^RT @(\w+):`)
	// These say by its key what a value is, however short or ordinary.
	handleKey = regexp.MustCompile(`(?i)(user_?name|screen_?name)$`)
	authorKey = regexp.MustCompile(`(?i)(user|author)_?id(s|_str)?$`)
	postKey   = regexp.MustCompile(`(?i)(tweet|status|conversation|replyto)_?id(s|_str)?$`)
	postKeys  = []string{"tweets", "pin_tweet", "quoted_tweet", "retweeted_tweet"}
)

// An account is an id, a handle and a display name that were seen together. Any may be empty.
type account struct{ id, handle, display string }

// A finding is what one body held of the forgotten.
type finding struct {
	// listed are the ids of the entries that left the page's own list. copies counts quoted and pinned posts.
	listed []string
	copies int
	// posts and accounts are what the body tells of them, on the list or not.
	posts    []string
	accounts []account
}

// A scrubber rewrites one body. It goes by the shape of objects, not by paths, since names sit in dozens of places.
type scrubber struct {
	*List
	finding
}

// value returns a value's JSON without the forgotten, and every other byte as it was, or "" if it goes whole.
func (s *scrubber) value(v gjson.Result, key string, depth int) string {
	switch {
	case !s.mayName(v.Raw):
		return v.Raw
	case v.Type != gjson.JSON:
		return s.scalar(v, key)
	case depth > maxDepth || depth > 0 && v.IsObject() && s.goes(v, key):
		return ""
	}
	var out strings.Builder
	list := v.IsArray()
	read := 1
	kept := 0
	out.WriteString(v.Raw[:read])
	v.ForEach(func(childKey, child gjson.Result) bool {
		start := child.Index - v.Index
		lead := v.Raw[read:start]
		clean := s.value(child, cmp.Or(childKey.Str, key), depth+1)
		read = start + len(child.Raw)
		if list && clean == "" {
			return true
		}
		if list && kept == 0 {
			lead = strings.Replace(lead, ",", "", 1)
		}
		kept++
		out.WriteString(lead)
		out.WriteString(cmp.Or(clean, "null"))
		return true
	})
	return out.String() + v.Raw[read:]
}

func (s *scrubber) scalar(v gjson.Result, key string) string {
	text := plain(v)
	if s.has(handleKind, text) && handleKey.MatchString(key) ||
		s.has(authorKind, text) && authorKey.MatchString(key) ||
		s.has(postKind, text) && postKey.MatchString(key) {
		return ""
	}
	if masked := s.Mask(v.Str); masked != v.Str {
		return string(gjson.AppendJSONString(nil, masked))
	}
	return v.Raw
}

// goes reports whether an object is a forgotten post or account, or a link to one.
func (s *scrubber) goes(object gjson.Result, key string) bool {
	if key == "urls" {
		link := object.Get("expanded_url").Str
		return s.Mask(link) != link
	}
	if !slices.Contains(postKeys, key) && !object.Get("text").Exists() {
		// A bare id may be anything's, unless a handle or the key says that it is an account's.
		who := account{
			id:      first(object, "user_id", "id_str", "id"),
			handle:  first(object, "userName", "screen_name", "username"),
			display: first(object, "name"),
		}
		byKey := key == "author" || strings.HasPrefix(key, "user") || object.Get("user_id").Exists()
		return (who.handle != "" || byKey) && s.isAccount(who)
	}
	if !s.isPost(object, 0) {
		return false
	}
	if key == "tweets" {
		s.listed = append(s.listed, first(object, "id"))
	} else {
		s.copies++
	}
	return true
}

// isPost reports whether a post is forgotten, is by someone who is, or reposts one that is.
func (s *scrubber) isPost(post gjson.Result, depth int) bool {
	if !post.IsObject() || depth > maxDepth {
		return false
	}
	if s.isAccount(account{id: first(post, "inReplyToUserId"), handle: first(post, "inReplyToUsername")}) {
		s.posts = append(s.posts, first(post, "inReplyToId"))
	}
	id := first(post, "id")
	reposted := repostOf.FindStringSubmatch(post.Get("text").Str)
	byAuthor := s.isAccount(account{first(post, "author.id"), first(post, "author.userName"),
		first(post, "author.name")})
	original := post.Get("retweeted_tweet")
	ofOriginal := s.isPost(original, depth+1)
	if !ofOriginal && reposted != nil {
		ofOriginal = s.isAccount(account{id: first(original, "author.id"), handle: strings.Clone(reposted[1])})
	}
	gone := byAuthor || ofOriginal || s.has(postKind, id)
	if gone {
		s.posts = append(s.posts, id)
		// A post of theirs that it quotes may be known from here alone.
		s.isPost(post.Get("quoted_tweet"), depth+1)
	}
	return gone
}

func (s *scrubber) isAccount(who account) bool {
	gone := s.has(authorKind, who.id) || s.has(askedKind, who.handle) || who.id == "" && s.has(aliasKind, who.handle)
	if gone {
		s.accounts = append(s.accounts, who)
	}
	return gone
}

// first is the first of an object's fields that holds a string or a number.
func first(object gjson.Result, paths ...string) string {
	for _, path := range paths {
		if text := plain(object.Get(path)); text != "" {
			return strings.Clone(text)
		}
	}
	return ""
}

// plain keeps every digit of a number.
func plain(v gjson.Result) string {
	if v.Type == gjson.Number {
		return v.Raw
	}
	return v.Str
}

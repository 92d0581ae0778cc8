package jsonfile

import (
	"cmp"
	"encoding/json/jsontext"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"xstudy/collect/importer/record"
)

// A piece is text that a walker lifted out to be decoded, followed by one more byte.
type piece struct {
	text []byte
	place
}

// A place is where a piece stood.
type place struct {
	line, indent, depth int
	// list names the list around it.
	list uint64
	// quoted says that it came out of a string, so that all of it is on one line of the file.
	quoted bool
	// failed says that an error body around it has been reported.
	failed bool
}

// A sink takes what a walker finds, in order.
type sink interface {
	object(p piece) error
	problem(p record.Problem)
	emptyPage()
}

// A walker finds the outermost objects of a text without decoding them. It goes into an object only if
// that is too large to take whole, has no end, or was tried whole already.
type walker struct {
	src    *source
	tokens *jsontext.Decoder
	sink   sink
	// lists gives each list of a file a name of its own.
	lists *atomic.Uint64
	// place describes the text as a whole, and tried says that it was tried as one object.
	place
	tried bool
	damage
}

// value walks the next value, which stands under key, in the given list.
func (w *walker) value(key string, list uint64) error {
	token, err := w.token()
	if err != nil {
		return err
	}
	switch kind := token.Kind(); {
	case aside(key, kind):
		return w.skip()
	case kind == '{':
		return w.object(list)
	case kind == '[':
		return w.array(key)
	case kind == '"':
		return w.quotedJSON(key, token.String(), list)
	}
	return nil
}

// aside reports whether a value holds posts that are not of the sample: pinned ones and originals.
func aside(key string, kind jsontext.Kind) bool {
	switch key {
	case "pin_tweet", "pinned_tweet", "quoted_tweet", "retweeted_tweet", "quote", "retweet", "includes", "note_tweet",
		"quoted_status", "retweeted_status", "quoted_status_result", "retweeted_status_result", "quotedTweet",
		"retweetedTweet":
		return kind == '{'
	case "referenced_tweets", "referenced_posts":
		return kind == '['
	}
	return false
}

func (w *walker) token() (jsontext.Token, error) {
	w.src.allowance = MaxValueBytes
	token, err := w.tokens.ReadToken()
	switch {
	case err != nil:
		return token, err
	case w.depth+w.tokens.StackDepth() > MaxDepth:
		return token, pastLimit(w.lineAt(w.offset()), "arrays and objects are nested more than %d deep", MaxDepth)
	}
	return token, w.src.ctx.Err()
}

// offset returns the end of the last token.
func (w *walker) offset() int64 { return w.src.next - int64(len(w.tokens.UnreadBuffer())) }

func (w *walker) lineAt(offset int64) int {
	if w.quoted {
		return w.line
	}
	return w.src.lineAt(offset)
}

// skip passes over the rest of the array or object that was just opened.
func (w *walker) skip() error {
	for depth := w.tokens.StackDepth(); w.tokens.StackDepth() >= depth; {
		if _, err := w.token(); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) array(key string) error {
	w.src.mark = w.offset()
	if key == "tweets" && w.tokens.PeekKind() == ']' {
		w.sink.emptyPage()
	}
	list := w.lists.Add(1)
	for depth := w.tokens.StackDepth(); w.tokens.StackDepth() >= depth; {
		if err := w.value("", list); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) object(list uint64) error {
	start := w.offset() - 1
	at := w.place
	at.line = w.lineAt(start)
	at.list = list
	at.depth += w.tokens.StackDepth() - 1
	if start > 0 {
		at.indent = w.src.indentAt(start)
	}
	w.src.mark = start
	text := w.whole(start, at.indent)
	if text == nil {
		w.src.mark++
		return w.members(at)
	}
	// The tokenizer goes on at the closing brace, and so sees an empty object.
	w.src.next = start + int64(len(text)) - 2
	w.src.mark = w.src.next
	w.open.indent = cmp.Or(w.open.indent, at.indent)
	if err := w.sink.object(piece{text, at}); err != nil {
		return err
	}
	return w.skip()
}

// members walks the rest of an object that was not taken whole. If it is a post, that post is lost.
func (w *walker) members(at place) error {
	if w.wasted > 16*w.src.next+MaxDepth*int64(min(len(w.src.window), MaxValueBytes)) {
		return pastLimit(at.line, "too many objects are never closed")
	}
	outer := w.open
	w.open.enter(at)
	var hasText, hasPostKey bool
	for {
		name, err := w.token()
		if err != nil {
			return err
		}
		if name.Kind() == '}' {
			if hasText && hasPostKey {
				w.sink.problem(record.Problem{Line: at.line, Cause: causeUnread})
			}
			w.open = outer
			return nil
		}
		key := name.String()
		hasText = hasText || key == "text" || key == "full_text"
		hasPostKey = hasPostKey || key == "likeCount" || key == "public_metrics" || key == "created_at"
		if err := w.value(key, at.list); err != nil {
			return err
		}
	}
}

// quotedJSON lifts out JSON that was saved as a string, as the result of an MCP tool is.
func (w *walker) quotedJSON(key, text string, list uint64) error {
	text = strings.TrimLeft(text, whitespace)
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return nil
	}
	unquoted := append([]byte(text), '\n')
	cutResult := key == "text" && strings.Contains(text, `"tweets"`)
	if !cutResult && !gjson.Valid(text) {
		return nil
	}
	w.src.mark = w.offset()
	at := place{line: w.lineAt(w.src.mark), list: list, quoted: true, failed: w.failed}
	at.depth = w.depth + w.tokens.StackDepth() + 1
	return w.sink.object(piece{unquoted, at})
}

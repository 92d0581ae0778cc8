package verify

import (
	"bytes"
	"context"
	"html"
	"os"
	"runtime"
	"strings"
	"sync/atomic"

	"xstudy/collect/parallel"

	"github.com/goccy/go-json"
)

// An index holds the marks of the checked files, and what the pages say of each. The files are the small side, so
// memory does not grow with the pages. Its keys are fixed before any page is read.
type index map[key]*evidence

// enoughAuthors is how many must write a word, or share a link, for it to be nobody's own.
const enoughAuthors = 3

type evidence struct {
	// private is set where the mark belongs to a private account, and listed where it belongs to an organization.
	private, listed atomic.Bool
	users           [enoughAuthors]atomic.Uint64
}

func (e *evidence) usedBy(author key) {
	for i := range e.users {
		if user := &e.users[i]; user.Load() == 0 && user.CompareAndSwap(0, uint64(author)) || user.Load() == uint64(author) {
			return
		}
	}
}

func (e *evidence) common() bool { return e != nil && e.users[enoughAuthors-1].Load() != 0 }

func (e *evidence) exposes() bool { return e != nil && e.private.Load() && !e.listed.Load() }

// A rawPage has the fields that point to people, most of which the table's own decoder never reads.
type rawPage struct {
	Tweets []rawPost `json:"tweets"`
	Pinned *rawPost  `json:"pin_tweet"`
	Data   *rawPage  `json:"data"`
}

type rawPost struct {
	ID     json.RawMessage `json:"id"`
	Text   string          `json:"text"`
	Author struct {
		ID     json.RawMessage `json:"id"`
		Handle string          `json:"userName"`
		Name   string          `json:"name"`
	} `json:"author"`
	Article struct {
		Title   string `json:"title"`
		Preview string `json:"preview_text"`
	} `json:"article"`
	Entities struct {
		Links []struct {
			URL string `json:"expanded_url"`
		} `json:"urls"`
		Mentions []struct {
			ID     json.RawMessage `json:"id_str"`
			Handle string          `json:"screen_name"`
			Name   string          `json:"name"`
		} `json:"user_mentions"`
	} `json:"entities"`
	ReplyTo       json.RawMessage `json:"inReplyToId"`
	ReplyToAuthor json.RawMessage `json:"inReplyToUserId"`
	ReplyToHandle string          `json:"inReplyToUsername"`
	Quoted        *rawPost        `json:"quoted_tweet"`
	Reposted      *rawPost        `json:"retweeted_tweet"`
}

// A witness reads pages past the index.
type witness struct {
	index index
	// organizations holds the listed handles, in lower case.
	organizations map[string]bool
	body          bytes.Buffer
	tokens        []token
}

// consultPages streams the run's pages past an index.
func (c *check) consultPages(ctx context.Context, marks index) error {
	pages, organizations := c.attempts.Pages(), c.organizations()
	return parallel.Each(ctx, runtime.GOMAXPROCS(0), len(pages), func() func(int) error {
		w := &witness{index: marks, organizations: organizations}
		return func(i int) error {
			w.read(c.run.Path(pages[i].File))
			return nil
		}
	})
}

// read takes what it can of a page. One that is missing or changed has been reported already.
func (w *witness) read(path string) {
	w.body.Reset()
	if file, err := os.Open(path); err == nil {
		_, _ = w.body.ReadFrom(file)
		file.Close()
	}
	var page rawPage
	_ = json.UnmarshalWithOption(w.body.Bytes(), &page, json.DecodeNoCopyString())
	w.page(&page)
}

func (c *check) organizations() map[string]bool {
	listed := map[string]bool{}
	for _, organization := range c.study.Organizations {
		listed[strings.ToLower(organization.Handle)] = true
	}
	return listed
}

func (w *witness) page(page *rawPage) {
	for ; page != nil; page = page.Data {
		for i := range page.Tweets {
			w.post(&page.Tweets[i])
		}
		w.post(page.Pinned)
	}
}

func (w *witness) post(p *rawPost) {
	if p == nil {
		return
	}
	listed := w.account(p.Author.ID, p.Author.Handle, p.Author.Name)
	w.id(p.ID, listed)
	w.id(p.ReplyTo, w.account(p.ReplyToAuthor, p.ReplyToHandle, ""))
	for _, m := range p.Entities.Mentions {
		w.account(m.ID, m.Handle, m.Name)
	}
	// A repost's words are its original's author's.
	writer := p
	if p.Reposted != nil {
		writer, listed = p.Reposted, w.organizations[strings.ToLower(p.Reposted.Author.Handle)]
	}
	author := keyOf(wordMark, strings.ToLower(writer.Author.Handle)+string(writer.Author.ID))
	if writer.Author.Handle == "" && len(writer.Author.ID) == 0 {
		author = keyOf(idMark, string(writer.ID))
	}
	for _, text := range []string{p.Text, p.Article.Title, p.Article.Preview} {
		w.text(text, author, listed)
	}
	for _, link := range p.Entities.Links {
		w.text(link.URL, author, listed)
	}
	w.post(p.Quoted)
	w.post(p.Reposted)
}

func (w *witness) claim(e *evidence, listed bool) {
	switch {
	case e == nil:
	case listed:
		e.listed.Store(true)
	default:
		e.private.Store(true)
	}
}

func (w *witness) id(raw json.RawMessage, listed bool) {
	w.claim(w.index[keyOf(idMark, strings.Trim(string(raw), `"`))], listed)
}

// account reports whether the account is a listed organization.
func (w *witness) account(id json.RawMessage, handle, name string) bool {
	handle = strings.ToLower(handle)
	listed := w.organizations[handle]
	w.id(id, listed)
	w.claim(w.index[keyOf(mentionMark, handle)], listed)
	w.claim(w.index[keyOf(wordMark, handle)], listed)
	if name == "" {
		return listed
	}
	if w.tokens = appendTokens(w.tokens[:0], name); len(w.tokens) == 1 {
		w.claim(w.index[w.tokens[0].key], listed)
	}
	// A name often goes on with a slogan, so its start is enough.
	for end := 2; end <= min(3, len(w.tokens)); end++ {
		w.claim(w.index[keyOfAll(nameMark, w.tokens[:end])], listed)
	}
	return listed
}

func (w *witness) text(text string, author key, listed bool) {
	if text == "" {
		return
	}
	all := appendTokens(w.tokens[:0], strings.ReplaceAll(html.UnescapeString(text), "*", ""))
	// The words are gathered in place, and the accounts read once the buffer is free.
	words, handles := all[:0], []string(nil)
	for _, t := range all {
		e := w.index[t.key]
		switch {
		case t.kind == mentionMark:
			handles = append(handles, t.text)
		case t.inLink:
			if t.numeric && len(t.text) >= 2*shortestID {
				w.claim(w.index[keyOf(idMark, t.text)], listed)
			}
		case e != nil:
			if e.usedBy(author); t.kind == linkMark {
				w.claim(e, listed)
			}
		}
		if t.prose() {
			words = append(words, t)
		}
	}
	w.phrases(words, listed)
	w.tokens = all
	for _, handle := range handles {
		w.account(nil, handle, "")
	}
}

// A run of a post's words is a quotation from 8 words, or 20 characters of a script without spaces. A whole post is
// one from three quarters of that.
const (
	wordWeight, characterWeight = 5, 2
	quotation, wholePost        = 40, 30
)

// phrases claims the post's runs of phrases that are all in the index, where they are too long to be chance.
func (w *witness) phrases(words []token, listed bool) {
	var run []*evidence
	for end := phraseWords; end <= len(words)+1; end++ {
		if end <= len(words) {
			if e := w.index[keyOfAll(phraseMark, words[end-phraseWords:end])]; e != nil {
				run = append(run, e)
				continue
			}
		}
		if len(run) == 0 {
			continue
		}
		quoted, weight := words[end-len(run)-phraseWords:end-1], 0
		for i := range quoted {
			if weight += wordWeight; quoted[i].unspaced {
				weight += characterWeight - wordWeight
			}
		}
		if weight >= quotation || weight >= wholePost && len(quoted) == len(words) {
			for _, e := range run {
				w.claim(e, listed)
			}
		}
		run = run[:0]
	}
}

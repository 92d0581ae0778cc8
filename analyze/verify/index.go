package verify

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"xstudy/classify/names"
	"xstudy/collect/post"
	"xstudy/queries"
)

// An index holds the marks of the checked files, and what the pages say of each. The files are the small side, so
// memory does not grow with the pages. Its keys are fixed before any page is read.
type index struct {
	entries [phraseMark + 1]map[names.Key]*entry
	// phraseWords has a bit set for each word of a phrase, and rules out most of a post's words at once.
	phraseWords   [1 << 14]uint64
	finder        *names.Finder
	organizations map[names.Key]bool
}

// enoughSharers is how many authors must share a link for it to be nobody's own.
const enoughSharers = 3

// An entry is what is known of one mark.
type entry struct {
	// text is the mark as it was first seen, and candidate a name's.
	text      string
	candidate names.Candidate
	// private is set where the mark belongs to a private account, and listed where it belongs to an organization.
	private, listed atomic.Bool
	sharers         [enoughSharers]atomic.Uint64
}

func (e *entry) sharedBy(author names.Key) {
	for i := range e.sharers {
		sharer := &e.sharers[i]
		if sharer.CompareAndSwap(0, uint64(author)) || sharer.Load() == uint64(author) {
			return
		}
	}
}

func (e *entry) widelyShared() bool { return e.sharers[enoughSharers-1].Load() != 0 }

func (e *entry) exposes() bool { return e.private.Load() && !e.listed.Load() }

// claim records whose a mark is. A nil entry is of a mark that no file has.
func (e *entry) claim(listed bool) {
	switch {
	case e == nil:
	case listed:
		e.listed.Store(true)
	default:
		e.private.Store(true)
	}
}

// newIndex reads the files. The study says which accounts are listed.
func newIndex(ctx context.Context, files []file, study *queries.Study) (*index, error) {
	x := &index{organizations: map[names.Key]bool{}}
	for kind := range x.entries {
		x.entries[kind] = map[names.Key]*entry{}
	}
	for _, organization := range study.Organizations {
		x.organizations[names.KeyOf(organization.Handle)] = true
	}
	var mu sync.Mutex
	var candidates []names.Candidate
	err := inParallel(ctx, len(files), func(i int) error {
		return files[i].eachMark(func(m *mark) {
			mu.Lock()
			defer mu.Unlock()
			if x.entries[m.kind][m.key] != nil {
				return
			}
			x.entries[m.kind][m.key] = &entry{text: strings.ToLower(m.text[m.Start:m.End]), candidate: m.candidate}
			if m.kind == nameMark {
				candidates = append(candidates, m.candidate)
			}
			for _, word := range m.words {
				at, bit := x.bitOf(word)
				*at |= bit
			}
		})
	})
	x.finder = names.NewFinder(study, candidates...)
	return x, err
}

func (x *index) bitOf(word names.Key) (at *uint64, bit uint64) {
	return &x.phraseWords[word>>6%names.Key(len(x.phraseWords))], 1 << (word % 64)
}

var tokenBuffers = sync.Pool{New: func() any { return new([]names.Token) }}

// readPage claims the marks that a page has. Several goroutines may call it at once.
func (x *index) readPage(page *post.Page) {
	x.finder.Read(page)
	buffer := tokenBuffers.Get().(*[]names.Token)
	defer tokenBuffers.Put(buffer)
	for i := range page.Posts {
		p := &page.Posts[i]
		listed := x.readAccount(p.Author)
		x.readID(p.ID, listed)
		// A repost's words are its original's author's.
		if p.Repost {
			listed = x.readAccount(p.OriginalAuthor)
			x.readID(p.OriginalID, listed)
		}
		x.readText(buffer, p.Text, names.WriterOf(p), listed)
	}
	for _, reference := range page.References {
		listed := x.readAccount(reference.Author)
		x.readID(reference.ID, listed)
		x.readText(buffer, reference.Text, names.KeyOf(reference.Author.Handle), listed)
		sharer := names.KeyOf(reference.By.Handle)
		x.readText(buffer, reference.Link, sharer, x.organizations[sharer])
	}
}

// readAccount reports whether the account is a listed organization.
func (x *index) readAccount(account post.Author) bool {
	handle := names.KeyOf(account.Handle)
	listed := x.organizations[handle]
	x.entries[mentionMark][handle].claim(listed)
	x.readID(account.ID, listed)
	return listed
}

func (x *index) readID(id uint64, listed bool) {
	if id != 0 && len(x.entries[idMark]) > 0 {
		var digits [20]byte
		x.entries[idMark][names.KeyOf(string(strconv.AppendUint(digits[:0], id, 10)))].claim(listed)
	}
}

func (x *index) readText(buffer *[]names.Token, text string, author names.Key, listed bool) {
	*buffer = names.AppendTokens((*buffer)[:0], text)
	// The words are gathered in place.
	words := (*buffer)[:0]
	for _, token := range *buffer {
		switch {
		case inPhrase(token):
			words = append(words, token)
		case token.Kind == names.Mention:
			x.entries[mentionMark][token.Key].claim(x.organizations[token.Key])
		case token.Kind == names.Link && x.entries[linkMark][token.Key] != nil:
			x.entries[linkMark][token.Key].sharedBy(author)
			x.entries[linkMark][token.Key].claim(listed)
		case token.InLink && token.Kind == names.Number && token.End-token.Start >= 2*shortestID:
			x.entries[idMark][token.Key].claim(listed)
		}
	}
	x.readPhrases(words, listed)
}

// A run of a post's words is a quotation from 8 words, or 20 characters of a script without spaces. A whole post is
// one from three quarters of that.
const (
	wordWeight      = 5
	characterWeight = 2
	quotation       = 40
	wholePost       = 30
)

// readPhrases claims the post's runs of phrases that are all in the index, where they are too long to be chance.
func (x *index) readPhrases(words []names.Token, listed bool) {
	var run []*entry
	endRun := func(end int) {
		quoted := words[end-len(run)-phraseWords+1 : end]
		weight := weightOf(quoted)
		if weight >= quotation || weight >= wholePost && len(quoted) == len(words) {
			for _, e := range run {
				e.claim(listed)
			}
		}
		run = run[:0]
	}
	// known counts the words in a row that some phrase has.
	known := 0
	for i := range words {
		known++
		if at, bit := x.bitOf(words[i].Key); *at&bit == 0 {
			known = 0
		}
		var phrase *entry
		if known >= phraseWords {
			var key names.Key
			for _, word := range words[i+1-phraseWords : i+1] {
				key = key.Then(word.Key)
			}
			phrase = x.entries[phraseMark][key]
		}
		if phrase != nil {
			run = append(run, phrase)
		} else if len(run) > 0 {
			endRun(i)
		}
	}
	if len(run) > 0 {
		endRun(len(words))
	}
}

func weightOf(words []names.Token) int {
	weight := 0
	for _, word := range words {
		if word.Kind == names.Character {
			weight += characterWeight
		} else {
			weight += wordWeight
		}
	}
	return weight
}
